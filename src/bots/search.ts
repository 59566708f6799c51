import type { BotAdvice } from '../game/api/bots';
import { phaseOf } from '../game/flow/turns';
import type { Game } from '../game/game';
import { remainingSeats } from '../world/seating';
import { Breadth } from './breadth';
import type { Dice } from './dice';
import { type Footsteps, retrace } from './footsteps';
import { type Chooser, type Move, sendable } from './move-finder';
import { discounted, type Node, type PlainMove, type Proof, prove } from './node';
import { Outlook } from './outlook';
import { Playout } from './playout';
import { Rewards } from './rewards';
import { cannotGuess, type Sampler } from './sampler';
import { bestFrom, Tree } from './tree';

/** A move that a search has tried. `value` is its mean reward, from 0 for a loss to 1 for a win. */
export interface Considered<Action> {
  readonly action: Action;
  readonly visits: number;
  readonly value: number;
}

/** Past this many nodes a search makes no more, and only sharpens what it has. */
const MOST_NODES = 200_000;
/** Likewise for the writes that its shortcuts keep. */
const MOST_WRITES = 100_000;
/** Writing a sample costs about as much as playing it out, so each is used this often, with new dice. */
const SAMPLE_USES = 4;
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
  private readonly budget = { nodes: MOST_NODES, writes: MOST_WRITES };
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
  private readonly breadth: Breadth;
  /** The most that any playout has guessed. */
  private mostWays = 0;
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
    this.breadth = new Breadth(dice);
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
    const { playout, line } = this;
    const { world } = playout;
    this.randomMoves = line.length = 0;
    this.breadth.ways = 1;
    const before = this.skipKnownMoves();
    const known = line.length;
    let moves = known;
    let writes: Footsteps['writes'] | undefined;
    if (!this.proof) retrace(before, world);
    while (!this.proof && (moves === known || this.randomMoves < this.depth)) {
      const [mark, random] = [world.settle(), world.field('random')];
      this.isPlain = this.isOpen && world.isInPlainSight && world.field('turn') !== null;
      const move = moves === known ? playout.play(this.mover!.seat, this.mover) : playout.step(this.chooserOf);
      if (move === undefined) break;
      const { move: nodes, last } = this.mover ?? {};
      if (writes && nodes?.[0] && this.isPlain) {
        line[known]!.nodes.at(-1)!.shortcut = { before, writes, seat: move.seat, situation: nodes[0] };
        this.budget.writes -= writes.length;
      }
      if (moves++ === 0 && last?.visits === 0) this.tried.set(last, move);
      if (last && this.isPlain && world.field('random') === random)
        line.push({ seat: move.seat, nodes: nodes as Node[] });
      else line.length = 0;
      // Only the first move that had to be played gets a shortcut. Most of those after it will never come up again.
      const isKept = moves === known + 1 && line.length === moves && this.budget.writes > 0;
      writes = isKept ? world.writesSince(mark) : undefined;
      this.proof = last?.proof;
    }
    this.mostWays = Math.max(this.mostWays, this.breadth.ways);
    if (line.length > 0) this.proof ??= this.rewards.proof();
    if (this.proof) prove(line, this.proof);
    return moves + (this.proof?.moves ?? 0);
  }

  /**
   * Goes down the trees by shortcuts, with no rule run and the world untouched, and gives the footsteps to where it stops.
   * That is at a proof, or in a move that `mover` has begun and that has to be played.
   */
  private skipKnownMoves(): Footsteps | undefined {
    let tree = this.treeOf(this.seat);
    let footsteps: Footsteps | undefined;
    this.root = tree.situation(0);
    tree.enter(this.root, this.isOpen);
    this.proof = undefined;
    for (;;) {
      this.mover = tree;
      const end = tree.pickAhead();
      if (end === undefined) return footsteps;
      this.line.push({ seat: tree.seat, nodes: tree.move as Node[] });
      this.proof = end.proof;
      if (end.proof) return footsteps;
      const shortcut = end.shortcut!;
      footsteps = shortcut;
      tree = this.treeOf(shortcut.seat);
      tree.enter(shortcut.situation, true);
    }
  }

  private readonly chooserOf = (seat: string): Chooser => {
    const tree = this.treeOf(seat);
    this.mover = tree.isLeft && !this.isNearTheEnd ? undefined : tree;
    if (this.mover) tree.enter(tree.situation(this.outlook.keyOf(seat, this.isPlain)), this.isPlain);
    else this.randomMoves++;
    return this.mover ?? this.breadth;
  };

  /** Where nothing is hidden and the rest of the game could fit in the trees, every move is kept, which soon proves the best. */
  private get isNearTheEnd(): boolean {
    const { length } = this.line;
    return this.isOpen && this.mostWays <= this.budget.nodes && length > 0 && length < this.depth;
  }

  private treeOf(seat: string): Tree {
    for (const tree of this.trees) if (tree.seat === seat) return tree;
    this.trees.push(new Tree(seat, this.budget, this.breadth));
    return this.trees.at(-1)!;
  }
}
