import type { Footsteps } from './footsteps';

/** What best play comes to, where it is known. */
export interface Proof {
  readonly rewards: Readonly<Record<string, number>>;
  /** The seat that wins alone, and so has nothing better to look for. */
  readonly winner: string | undefined;
  /** How many moves away the end is. */
  readonly moves: number;
}

/** Where a plain move leads: the seat that moves next, its situation, and the writes that lead there. */
export interface Shortcut extends Footsteps {
  readonly seat: string;
  readonly situation: Node;
}

/** Up to this many, going through a node's options is quicker than a map, and takes far less memory. */
const FEW_OPTIONS = 12;

/** A situation, or one option of one choice in it, with what it has brought its seat. */
export class Node {
  visits = 0;
  /** The sum of its rewards. */
  total = 0;
  /** How often it could have been picked. Hands differ between samples, so this is not its parent's visits. */
  available = 0;
  /** Once it has been refused, and until it is taken, it waits until it has been available this often. */
  retryAt = 0;
  /** The options of the move's next choice that have been tried, and the most that there have been at once. */
  next: Node[] | undefined;
  width = 0;
  /** Where the options are always the same: their keys, which then need not be worked out again. */
  keys: readonly number[] | undefined;
  proof: Proof | undefined;
  shortcut: Shortcut | undefined;
  /** Its mean reward or, if more choices follow, that of the best way to make them. Most ways may well be bad. */
  value = 0;
  /** How many ways to complete the move from here have been tried. */
  ways = 1;
  private byKey: Map<number, Node> | undefined;

  /** `key` is the hash of its situation or option. */
  constructor(readonly key: number) {}

  option(key: number): Node | undefined {
    if (this.byKey) return this.byKey.get(key);
    if (this.next) for (const node of this.next) if (node.key === key) return node;
    return undefined;
  }

  add(option: Node): void {
    if (this.next) this.next.push(option);
    else this.next = [option];
    if (this.byKey) this.byKey.set(option.key, option);
    else if (this.next.length > FEW_OPTIONS) this.byKey = new Map(this.next.map((node) => [node.key, node]));
  }

  /** The nodes that follow it must have had theirs. */
  reward(reward: number): void {
    this.visits++;
    this.total += reward;
    const mean = this.total / this.visits;
    this.value = mean;
    if (this.next === undefined) return;
    this.ways = 0;
    for (const { value, visits, ways } of this.next) {
      if (visits === 0) continue;
      this.ways += ways;
      // One lucky playout is not taken at its word.
      this.value = Math.max(this.value, (value * visits + mean) / (visits + 1));
    }
    this.ways ||= 1;
  }
}

/** Each move before the end draws a reward towards a draw, so that a bot hurries to win and puts off losing. */
const PATIENCE = 0.998;

export function discounted(reward: number, moves: number): number {
  return 0.5 + (reward - 0.5) * PATIENCE ** moves;
}

export function worthOf({ rewards, moves }: Proof, seat: string): number {
  return discounted(rewards[seat]!, moves);
}

/** A move that was made with nothing hidden and no dice: its situation's node, and then those of its choices. */
export interface PlainMove {
  readonly seat: string;
  readonly nodes: readonly Node[];
}

/** Carries the end of a line of plain moves back along it, for as long as no seat has an option that could be better. */
export function prove(line: readonly PlainMove[], end: Proof): void {
  let proof: Proof | undefined = end;
  for (let move = line.length - 1; move >= 0; move--) {
    const { seat, nodes } = line[move]!;
    nodes[nodes.length - 1]!.proof = proof;
    for (let i = nodes.length - 2; i >= 0; i--) {
      proof = proofOf(nodes[i]!, seat);
      if (proof === undefined) return;
      nodes[i]!.proof = proof;
    }
    proof = { rewards: proof.rewards, winner: proof.winner, moves: proof.moves + 1 };
  }
}

function proofOf({ next, width }: Node, seat: string): Proof | undefined {
  let best: Proof | undefined;
  let closed = 0;
  for (const { proof, visits, retryAt } of next!) {
    if (proof || (visits === 0 && retryAt > 0)) closed++;
    if (proof && (best === undefined || worthOf(proof, seat) > worthOf(best, seat))) best = proof;
  }
  return closed >= width || best?.winner === seat ? best : undefined;
}
