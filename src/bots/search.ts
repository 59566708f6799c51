import type { BotAdvice } from '../game/api/bots';
import { phaseOf } from '../game/flow/turns';
import type { Game } from '../game/game';
import type { Dice } from './dice';
import { type Chooser, type Move, sendable } from './move-finder';
import { Outlook } from './outlook';
import { Playout } from './playout';
import { Rewards } from './rewards';
import { cannotGuess, type Sampler } from './sampler';
import { type Budget, mostVisited, type Node, Tree } from './tree';

/** A move that a search has tried. `value` is its mean reward, from 0 for a loss to 1 for a win. */
export interface Considered<Action> {
  readonly action: Action;
  readonly visits: number;
  readonly value: number;
}

/** Past this many nodes a search makes no more, and only sharpens what it has. */
const MOST_NODES = 200_000;
/** Writing a sample costs about as much as playing it out, so each is used this often, with new dice. */
const SAMPLE_USES = 4;
/** Each move before the end draws a reward towards a draw, so that a bot hurries to win and puts off losing. */
const PATIENCE = 0.998;
const DEPTH = 100;
const DEPTH_WITH_EVALUATE = 12;

/** Information-set Monte Carlo tree search, for one move of one seat. Each seat has a tree of its own. */
export class Search {
  iterations = 0;
  private readonly playout: Playout;
  private readonly rewards: Rewards;
  private readonly depth: number;
  private readonly trees = new Map<string, Tree>();
  private readonly budget: Budget = { nodes: MOST_NODES };
  /** The seat's own moves, by the node of their last choice. */
  private readonly tried = new Map<Node, Move>();
  private root: Node | undefined;
  private outlook!: Outlook;
  /** The playout's mark for the sample. */
  private start = 0;
  private randomMoves = 0;
  private failures = 0;
  private failure: unknown;

  constructor(
    private readonly game: Game,
    private readonly seat: string,
    private readonly sampler: Sampler,
    private readonly dice: Dice,
    { evaluate, depth }: BotAdvice,
  ) {
    this.playout = new Playout(game, dice);
    this.rewards = new Rewards(game.rules, this.playout.world, evaluate);
    this.depth = depth ?? (evaluate ? DEPTH_WITH_EVALUATE : DEPTH);
  }

  iterate(): void {
    const { playout, sampler, iterations } = this;
    if (iterations === 0 || (sampler.guesses.length > 0 && iterations % SAMPLE_USES === 0)) this.resample();
    playout.world.undo(this.start);
    playout.reseed();
    this.iterations++;
    let moves: number | undefined;
    try {
      moves = this.playOut();
    } catch (error) {
      // A wrong guess may be a world that the rules were never meant for.
      this.failures++;
      this.failure ??= error;
    }
    const weight = PATIENCE ** (moves ?? 0);
    for (const [seat, tree] of this.trees)
      tree.reward(moves === undefined ? 0.5 : 0.5 + (this.rewards.of(seat) - 0.5) * weight);
  }

  /** Makes the choices of the best move. It throws if the rules did in most playouts, since the search then knows nothing. */
  best(): Chooser {
    const { failure: cause, sampler } = this;
    if (this.failures * 2 <= this.iterations) return mostVisited(this.root);
    if (sampler.guesses.length === 0) throw cause;
    const what = `${sampler.guesses.join(', ')} well enough, for a rule threw in most of its playouts (${cause})`;
    throw Object.assign(cannotGuess(what), { cause });
  }

  /** Most visited first. A list that was picked in several orders is one move. */
  considered(): Considered<Move>[] {
    const sums = new Map<string, { action: Move; visits: number; total: number }>();
    for (const [node, move] of this.tried) {
      const key = JSON.stringify(move);
      const { visits = 0, total = 0 } = sums.get(key) ?? {};
      sums.set(key, { action: sendable(move), visits: visits + node.visits, total: total + node.total });
    }
    const moves = [...sums.values()].map(({ action, visits, total }) => ({ action, visits, value: total / visits }));
    return moves.sort((a, b) => b.visits - a.visits || b.value - a.value);
  }

  private resample(): void {
    const { game, playout } = this;
    const { world } = playout;
    playout.load(this.sampler.next(this.dice), this.sampler.view);
    if (phaseOf(game.rules, world)?.mode === 'sealed') {
      // Orders that have been given unseen are given again, so that each comes from its own seat's tree.
      const orders = world.field('orders') ?? {};
      if (world.field('prompts') === undefined) {
        const done = world.field('done')?.filter((seat) => Object.hasOwn(orders, seat));
        world.setField('done', done?.length ? done : undefined);
      } else if (world.field('done')?.length === this.sampler.view.seats.length) world.setField('orders', undefined);
    }
    this.start = world.settle();
    this.outlook = new Outlook(game.rules, world);
  }

  /** Gives the number of moves. */
  private playOut(): number {
    const { playout, seat } = this;
    const tree = this.treeOf(seat);
    this.root = tree.enter(0);
    const move = playout.play(seat, tree);
    const node = tree.path.at(-1);
    if (move && node?.visits === 0 && !node.next) this.tried.set(node, move);

    let moves = 1;
    this.randomMoves = 0;
    while (this.randomMoves < this.depth && playout.step(this.chooserOf)) moves++;
    return moves;
  }

  private readonly chooserOf = (seat: string): Chooser => {
    const tree = this.treeOf(seat);
    if (tree.isLeft) {
      this.randomMoves++;
      return this.playout.random;
    }
    tree.enter(this.outlook.keyOf(seat));
    return tree;
  };

  private treeOf(seat: string): Tree {
    if (!this.trees.has(seat)) this.trees.set(seat, new Tree(this.dice, this.budget));
    return this.trees.get(seat)!;
  }
}
