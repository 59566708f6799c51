import type { Dice } from './dice';
import { hashOf, mix } from './hash';
import type { Chooser } from './move-finder';

/** One option of one choice, with what it has brought its seat. */
export class Node {
  visits = 0;
  /** The sum of its rewards. */
  total = 0;
  /** How often it could have been picked. Hands differ between samples, so this is not its parent's visits. */
  available = 0;
  /** An option that has only ever been refused waits until it has been available this often. */
  retryAt = 0;
  /** The options of the move's next choice, by their hashes. */
  next: Map<number, Node> | undefined;
}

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
  private readonly move: (Node | undefined)[] = [];
  private moves = 0;

  constructor(
    private readonly dice: Dice,
    private readonly budget: Budget,
  ) {}

  /** Whether the seat has come to something new in this iteration, after which it plays at random. */
  get isLeft(): boolean {
    return this.moves > 0 && !this.move.at(-1)?.visits;
  }

  /** Starts a move in the situation with this key, and gives its node. */
  enter(key: number): Node | undefined {
    const situation = this.nodeIn(this.situations, mix(key, this.moves++));
    this.move.length = 0;
    this.move.push(situation);
    return situation;
  }

  pick(options: readonly unknown[]): number {
    const parent = this.move.at(-1);
    let index = this.dice.below(options.length);
    let node: Node | undefined;
    if (parent) {
      parent.next ??= new Map();
      const first = index;
      let best = -Infinity;
      for (let i = 0; i < options.length; i++) {
        const at = (first + i) % options.length;
        const option = parent.next.get(keyOf(options[at]));
        const score = option ? scoreOf(option) : this.budget.nodes > 0 ? Infinity : -1;
        if (score <= best) continue;
        best = score;
        index = at;
        node = option;
      }
      node ??= this.nodeIn(parent.next, keyOf(options[index]));
    }
    this.move.push(node);
    if (node) this.path.push(node);
    return index;
  }

  takeBack(): void {
    const node = this.move.pop();
    if (node === undefined) return;
    this.path.pop();
    node.retryAt = 2 * node.available + 8;
  }

  /** Ends the iteration. */
  reward(value: number): void {
    for (const node of this.path) {
      node.visits++;
      node.total += value;
    }
    this.path.length = this.moves = 0;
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
function scoreOf(node: Node): number {
  const available = ++node.available;
  if (node.visits === 0) return available >= node.retryAt ? Infinity : -2;
  return node.total / node.visits + EXPLORATION * Math.sqrt(Math.log(available) / node.visits);
}

/** Picks the option that has been visited most, from a situation on. */
export function mostVisited(situation: Node | undefined): Chooser {
  const move = [situation];
  return {
    pick(options) {
      const nodes = options.map((option) => move.at(-1)?.next?.get(keyOf(option)));
      const merits = nodes.map((node) => (node?.visits ? node.visits + node.total / node.visits / 2 : 0));
      const index = merits.reduce((best, merit, i) => (merit > merits[best]! ? i : best), 0);
      move.push(nodes[index]);
      return index;
    },
    takeBack: () => void move.pop(),
  };
}
