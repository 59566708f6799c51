import type { Dice } from './dice';
import { hashOf, mix } from './hash';
import type { Chooser } from './move-finder';
import { Node, worthOf } from './node';

/** How much a search favours options that it knows little of. Rewards run from 0 to 1. */
const EXPLORATION = 0.7;

/** How many nodes the trees of one search may still make. */
export interface Budget {
  nodes: number;
}

/** One seat's statistics, by what it has seen, and its way through them in the current iteration. */
export class Tree implements Chooser {
  /** The picks of this iteration. */
  readonly path: Node[] = [];
  private readonly situations = new Map<number, Node>();
  /** The start of the current move, and its picks so far. Undefined where there was no room for a node. */
  move: (Node | undefined)[] = [];
  private moves = 0;
  private isFixed = false;

  constructor(
    readonly seat: string,
    private readonly dice: Dice,
    private readonly budget: Budget,
  ) {}

  /** Whether the seat has come to something new in this iteration, after which it plays at random. */
  get isLeft(): boolean {
    return this.moves > 0 && !this.move[this.move.length - 1]?.visits;
  }

  /** Starts a move in the situation with this key, and gives its node. One that `isFixed` always has the same options. */
  enter(key: number, isFixed: boolean): Node | undefined {
    this.isFixed = isFixed;
    const situation = this.nodeIn(this.situations, mix(key, this.moves++));
    this.move = [situation];
    return situation;
  }

  pick(options: readonly unknown[]): number {
    const parent = this.move[this.move.length - 1];
    let index = this.dice.below(options.length);
    let node: Node | undefined;
    if (parent) {
      parent.next ??= new Map();
      parent.width = Math.max(parent.width, options.length);
      const keys = this.isFixed && parent.keys?.length === options.length ? parent.keys : options.map(keyOf);
      if (this.isFixed) parent.keys = keys;
      const first = index;
      let best = -Infinity;
      for (let i = 0, at = first; i < options.length; i++, at = at + 1 === options.length ? 0 : at + 1) {
        const option = parent.next.get(keys[at]!);
        if (parent.proof && !option?.proof) continue;
        const score = option ? scoreOf(option, this.seat) : this.budget.nodes > 0 ? Infinity : -1;
        if (score <= best) continue;
        best = score;
        index = at;
        node = option;
      }
      node ??= this.nodeIn(parent.next, keys[index]!);
    }
    this.move.push(node);
    if (node) this.path.push(node);
    return index;
  }

  takeBack(): void {
    // What is left of a choice depends on which options have been tried.
    this.isFixed = false;
    const node = this.move.pop();
    if (node === undefined) return;
    this.path.pop();
    node.retryAt = 2 * node.available + 8;
  }

  /** Ends the iteration. */
  reward(value: number): void {
    while (this.path.length > 0) this.path.pop()!.reward(value);
    this.moves = 0;
  }

  private nodeIn(nodes: Map<number, Node>, key: number): Node | undefined {
    let node = nodes.get(key);
    if (node === undefined && this.budget.nodes > 0) {
      this.budget.nodes--;
      node = new Node();
      nodes.set(key, node);
    }
    return node;
  }
}

/** Small enough for an engine to keep as an integer. */
const keyOf = (option: unknown): number => hashOf(option) >> 1;

/** The upper confidence bound. It also counts the node as available. */
function scoreOf(node: Node, seat: string): number {
  const available = ++node.available;
  if (node.proof) return worthOf(node.proof, seat);
  if (node.visits === 0) return available >= node.retryAt ? Infinity : -2;
  return node.value + EXPLORATION * Math.sqrt((Math.log(available) * node.ways) / node.visits);
}

/** From a situation on, makes the choices of the move that has done best, or of one that is proved to be better. */
export function bestFrom(situation: Node | undefined, seat: string): Chooser {
  const move = [situation];
  return {
    pick(options) {
      const parent = move.at(-1);
      const nodes = options.map((option) => parent?.next?.get(keyOf(option)));
      const ends = nodes.map(bestEndOf);
      const end = bestOf(ends);
      const worths = nodes.map((node) => (node?.proof ? worthOf(node.proof, seat) : -1));
      const proved = worths.reduce((most, worth) => Math.max(most, worth));
      const isProofBetter = proved >= 0 && (parent!.proof || end === undefined || proved >= end.value);
      const index = isProofBetter ? worths.indexOf(proved) : ends.indexOf(end);
      move.push(nodes[index]);
      return index;
    },
    takeBack: () => void move.pop(),
  };
}

/** The last choice of the best move through a node, among those that have been tried and not proved. */
function bestEndOf(node: Node | undefined): Node | undefined {
  if (!node?.visits || node.proof) return undefined;
  return (node.next && bestOf([...node.next.values()].map(bestEndOf))) ?? node;
}

/** The one with the highest value, among those that have been visited nearly as often as any. */
function bestOf(nodes: readonly (Node | undefined)[]): Node | undefined {
  const most = nodes.reduce((visits, node) => Math.max(visits, node?.visits ?? 0), 0);
  let best: Node | undefined;
  for (const node of nodes) if (node && node.visits + 2 >= 0.8 * most && node.value > (best?.value ?? -1)) best = node;
  return best;
}
