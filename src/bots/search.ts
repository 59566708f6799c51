import type { BotAdvice } from '../game/api/bots';
import { phaseOf } from '../game/flow/turns';
import type { Game } from '../game/game';
import { remainingSeats } from '../world/seating';
import type { Dice } from './dice';
import { type Chooser, type Move, sendable } from './move-finder';
import { discounted, type Node, type PlainMove, type Proof, prove } from './node';
import { Outlook } from './outlook';
import { Playout } from './playout';
import { Rewards } from './rewards';
import { cannotGuess, type Sampler } from './sampler';
import { type Budget, bestFrom, Tree } from './tree';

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
/** The most moves to the end for which a search tries to prove the result. */
const SHORT = 10;
/** Fewer playouts that throw may be down to an unlucky sample or two. */
const FEWEST_FAILURES = 12;
const DEPTH = 100;
const DEPTH_WITH_EVALUATE = 12;

/** Information-set Monte Carlo tree search, for one move of one seat. Each seat has a tree of its own. */
export class Search {
  iterations = 0;
  private readonly playout: Playout;
  private readonly rewards: Rewards;
  private readonly depth: number;
  private readonly trees: Tree[] = [];
  private readonly budget: Budget = { nodes: MOST_NODES };
  /** The seat's own moves, by the node of their last choice. */
  private readonly tried = new Map<Node, Move>();
  private root: Node | undefined;
  private outlook!: Outlook;
  /** The playout's mark for the sample. */
  private start = 0;
  /** Whether the seat has nothing to guess, so that there is one sample, and proofs hold. */
  private readonly isOpen: boolean;
  // Of the current playout: the tree that made its last move, its moves since the last that was not plain, and its end.
  private mover: Tree | undefined;
  private readonly line: PlainMove[] = [];
  private proof: Proof | undefined;
  private randomMoves = 0;
  /** Whether its next move is made by one seat, with nothing hidden from any. */
  private isPlain = false;
  /** The most moves that a playout has had. */
  private longest = 0;
  private failures = 0;
  private failure: unknown;

  constructor(
    private readonly game: Game,
    private readonly seat: string,
    private readonly sampler: Sampler,
    private readonly dice: Dice,
    { evaluate, depth }: BotAdvice,
  ) {
    this.isOpen = sampler.guesses.length === 0;
    this.playout = new Playout(game, dice);
    this.rewards = new Rewards(game.rules, this.playout.world, evaluate);
    this.depth = depth ?? (evaluate ? DEPTH_WITH_EVALUATE : DEPTH);
  }

  iterate(): void {
    const { playout, iterations } = this;
    if (iterations === 0 || (!this.isOpen && iterations % SAMPLE_USES === 0)) this.resample();
    playout.world.undo(this.start);
    playout.reseed();
    this.iterations++;
    let values: number[] | undefined;
    try {
      const moves = this.playOut();
      values = this.trees.map(({ seat }) => discounted(this.proof?.rewards[seat] ?? this.rewards.of(seat), moves));
    } catch (error) {
      // A wrong guess may be a world that the rules were never meant for.
      this.failures++;
      this.failure ??= error;
    }
    for (let i = 0; i < this.trees.length; i++) this.trees[i]!.reward(values?.[i] ?? 0.5);
  }

  /** Makes the choices of the best move. It throws if the rules did in most playouts, since the search then knows nothing. */
  best(): Chooser {
    const { failure: cause, sampler } = this;
    if (this.failures < Math.max(FEWEST_FAILURES, 0.75 * this.iterations)) return bestFrom(this.root, this.seat);
    if (this.isOpen) throw cause;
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
      } else if (remainingSeats(world).every((seat) => world.field('done')?.includes(seat))) {
        // The orders have run, and this prompt comes from them.
        world.setField('orders', undefined);
      }
    }
    this.start = world.settle();
    this.outlook = new Outlook(game.rules, world);
  }

  /** Gives the number of moves, those of a proof included. */
  private playOut(): number {
    const { playout, seat, line } = this;
    const { world } = playout;
    const own = this.treeOf(seat);
    this.root = own.enter(0, this.isOpen);
    this.mover = own;
    this.randomMoves = line.length = 0;
    let moves = 0;
    while (moves === 0 || this.randomMoves < this.depth) {
      const random = world.field('random');
      this.isPlain = this.isOpen && world.isInPlainSight && world.field('turn') !== null;
      const move = moves === 0 ? playout.play(seat, own) : playout.step(this.chooserOf);
      if (move === undefined) break;
      const nodes = this.mover?.move;
      const last = nodes?.[nodes.length - 1];
      if (moves++ === 0 && last?.visits === 0) this.tried.set(last, move);
      if (last && this.isPlain && world.field('random') === random)
        line.push({ seat: move.seat, nodes: nodes as Node[] });
      else line.length = 0;
      this.proof = last?.proof;
      if (this.proof) break;
    }
    this.longest = Math.max(this.longest, moves);
    if (line.length > 0) this.proof ??= this.rewards.proof();
    if (this.proof) prove(line, this.proof);
    return moves + (this.proof?.moves ?? 0);
  }

  private readonly chooserOf = (seat: string): Chooser => {
    const tree = this.treeOf(seat);
    this.mover = tree.isLeft && !this.isNearTheEnd ? undefined : tree;
    if (this.mover) tree.enter(this.outlook.keyOf(seat, this.isPlain), this.isPlain);
    else this.randomMoves++;
    return this.mover ?? this.playout.random;
  };

  /** Where nothing is hidden and playouts are short, all their moves are kept, which soon proves the best. */
  private get isNearTheEnd(): boolean {
    return (
      this.isOpen && this.budget.nodes > 0 && this.line.length > 0 && this.longest <= SHORT && this.line.length < SHORT
    );
  }

  private treeOf(seat: string): Tree {
    for (const tree of this.trees) if (tree.seat === seat) return tree;
    this.trees.push(new Tree(seat, this.dice, this.budget));
    return this.trees.at(-1)!;
  }
}
