import { jsonEqual } from './json';

/** A stretch of an old list that gives way to a stretch of a new one. */
interface Gap {
  readonly from: number;
  readonly removed: number;
  readonly to: number;
  readonly added: number;
}

type List = readonly unknown[];

/** The search for what two lists have in common gives up after this many insertions and removals. */
const MOST_SHIFTS = 1024;
/** It also gives up after this many comparisons for each item, so that it takes linear time. */
const EFFORT = 16;

/** The stretches in which two lists of JSON values differ, in order. Between them, the items are equal. */
export function align(before: List, after: List): Gap[] {
  let [start, oldEnd, newEnd] = [0, before.length, after.length];
  while (start < oldEnd && start < newEnd && jsonEqual(before[start], after[start])) start++;
  while (oldEnd > start && newEnd > start && jsonEqual(before[oldEnd - 1], after[newEnd - 1])) {
    oldEnd--;
    newEnd--;
  }
  const middle = [{ from: start, removed: oldEnd - start, to: start, added: newEnd - start }];
  if (oldEnd === start || newEnd === start) return middle;

  const [was, is] = [before.slice(start, oldEnd), after.slice(start, newEnd)];
  const rounds = searchShifts(was, is);
  if (rounds === undefined) return middle;
  // In a grid, many rows are equal. Rows that changed in place must not be taken for rows that moved.
  const inPlace =
    was.length === is.length && was.filter((item, i) => !jsonEqual(item, is[i])).length < rounds.length - 1;
  return inPlace ? middle : gapsOf(rounds, start);
}

/**
 * Myers's search for the fewest insertions and removals. `rounds[d][i]` is how far into `before` one can get with `d` of
 * them, of which `i` are removals. The last round stops at the entry that reaches the end of both lists.
 */
function searchShifts(before: List, after: List): number[][] | undefined {
  const rounds: number[][] = [];
  let effort = EFFORT * (before.length + after.length);
  for (let shifts = 0; shifts <= MOST_SHIFTS && effort > 0; shifts++) {
    const last = rounds.at(-1);
    const round: number[] = [];
    rounds.push(round);
    for (let removals = 0; removals <= shifts; removals++, effort--) {
      let x = last === undefined ? 0 : endsInRemoval(last, removals) ? last[removals - 1]! + 1 : last[removals]!;
      let y = x + shifts - 2 * removals;
      for (; x < before.length && y < after.length && jsonEqual(before[x], after[y]); x++, y++) effort--;
      round.push(x);
      if (x === before.length && y === after.length) return rounds;
    }
  }
  return undefined;
}

function endsInRemoval(last: readonly number[], removals: number): boolean {
  return removals === last.length || (removals > 0 && last[removals - 1]! >= last[removals]!);
}

/** Walks the search back from its end, and joins the insertions and removals that touch. */
function gapsOf(rounds: readonly number[][], offset: number): Gap[] {
  const gaps: Gap[] = [];
  let removals = rounds.at(-1)!.length - 1;
  for (let shifts = rounds.length - 2; shifts >= 0; shifts--) {
    const removed = endsInRemoval(rounds[shifts]!, removals) ? 1 : 0;
    removals -= removed;
    const from = offset + rounds[shifts]![removals]!;
    const next = gaps.at(-1)?.from === from + removed ? gaps.pop() : undefined;
    const to = from + shifts - 2 * removals;
    gaps.push({ from, removed: removed + (next?.removed ?? 0), to, added: 1 - removed + (next?.added ?? 0) });
  }
  return gaps.reverse();
}
