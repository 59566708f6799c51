import type { Breadth } from './breadth';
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
  /** The indexes that `pickAhead` has picked, and that have yet to be played. */
  private readonly picked: number[] = [];

  constructor(
    readonly seat: string,
    private readonly budget: Budget,
    private readonly breadth: Breadth,
  ) {}

  /** The node that the current move has come to. */
  get last(): Node | undefined {
    return this.move[this.move.length - 1];
  }

  /** Whether the seat has come to something new in this iteration, after which it plays at random. */
  get isLeft(): boolean {
    return this.moves > 0 && !this.last?.visits;
  }

  /** The node of the situation with this key, at the seat's next move. Undefined if there is no room for it. */
  situation(key: number): Node | undefined {
    const whole = mix(key, this.moves);
    const known = this.situations.get(whole);
    const node = known ?? this.newNode(whole);
    if (node !== known) this.situations.set(whole, node!);
    return node;
  }

  /** Starts a move. A situation that `isFixed` always has the same options. */
  enter(situation: Node | undefined, isFixed: boolean): void {
    this.isFixed = isFixed;
    this.moves++;
    this.move = [situation];
  }

  /**
   * Makes the picks of this move for as long as it knows their options. If they come to a move with a shortcut or a proof,
   * it gives that move's last node. Otherwise the move has to be played, and `pick` gives these picks first.
   */
  pickAhead(): Node | undefined {
    const { picked } = this;
    let { last } = this;
    for (; last?.keys; last = this.last) picked.push(this.pickAmong(last, last.keys));
    if (last === undefined || last.next || !(last.shortcut || last.proof)) return undefined;
    while (picked.length > 0) picked.pop();
    return last;
  }

  pick(options: readonly unknown[]): number {
    // Two situations may, very rarely, share a key and differ in their options.
    if (this.picked.length > 0) return this.picked.shift()! % options.length;
    const parent = this.last;
    if (parent) parent.width = Math.max(parent.width, options.length);
    if (parent?.next === undefined) {
      const index = this.breadth.pick(options);
      this.take(parent && this.newOption(parent, keyOf(options[index])));
      return index;
    }
    const keys = this.isFixed && parent.keys?.length === options.length ? parent.keys : options.map(keyOf);
    if (this.isFixed) parent.keys = keys;
    return this.pickAmong(parent, keys);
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
    while (this.picked.length > 0) this.picked.pop();
    this.moves = 0;
  }

  private pickAmong(parent: Node, keys: readonly number[]): number {
    let index = this.breadth.pick(keys);
    let node: Node | undefined;
    let best = -Infinity;
    for (let i = 0, at = index; i < keys.length; i++, at = at + 1 === keys.length ? 0 : at + 1) {
      const option = parent.option(keys[at]!);
      if (parent.proof && !option?.proof) continue;
      const score = option ? scoreOf(option, this.seat) : this.budget.nodes > 0 ? Infinity : -1;
      if (score <= best) continue;
      best = score;
      index = at;
      node = option;
    }
    this.take(node ?? parent.option(keys[index]!) ?? this.newOption(parent, keys[index]!));
    return index;
  }

  private take(node: Node | undefined): void {
    this.move.push(node);
    if (node) this.path.push(node);
  }

  private newOption(parent: Node, key: number): Node | undefined {
    const node = this.newNode(key);
    if (node) parent.add(node);
    return node;
  }

  private newNode(key: number): Node | undefined {
    if (this.budget.nodes === 0) return undefined;
    this.budget.nodes--;
    return new Node(key);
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
      const nodes = options.map((option) => parent?.option(keyOf(option)));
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
  return (node.next && bestOf(node.next.map(bestEndOf))) ?? node;
}

/** The one with the highest value, among those that have been visited nearly as often as any. */
function bestOf(nodes: readonly (Node | undefined)[]): Node | undefined {
  const most = nodes.reduce((visits, node) => Math.max(visits, node?.visits ?? 0), 0);
  let best: Node | undefined;
  for (const node of nodes) if (node && node.visits + 2 >= 0.8 * most && node.value > (best?.value ?? -1)) best = node;
  return best;
}
