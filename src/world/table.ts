import type { Draft } from 'immer';
import { jsonEqual } from '../base/json';

const PAGE_BITS = 7;
export const PAGE_SIZE = 1 << PAGE_BITS;
const ROW_IN_PAGE = PAGE_SIZE - 1;
/** From this many changed rows, a page is replaced in one patch, which is several times quicker. */
const WHOLE_PAGE = 48;

type Page<T> = readonly (T | null)[];

/** Rows in pages, so that a write copies one page. A page that was never written is null, like an empty row. */
export type Table<T> = readonly (Page<T> | null)[];

export function emptyTable<T>(rows: number): Table<T> {
  return Array.from({ length: Math.ceil(rows / PAGE_SIZE) }, () => null);
}

export function readRow<T>(table: Table<T>, row: number): T | null {
  const page = table[row >> PAGE_BITS];
  return page ? (page[row & ROW_IN_PAGE] as T | null) : null;
}

/**
 * Writes the rows that differ from `base`, and freezes them; whatever a row holds must be frozen already.
 * `open` gives the table's draft, and is not called if no row differs. `prepare` may give an equal value to write
 * in place of a row's new one, and such a row is sure to get a patch of its own.
 */
export function writeRows<T>(
  base: Table<T>,
  rows: ReadonlyMap<number, T | null>,
  open: () => Draft<Table<T>>,
  prepare?: (before: T | null, after: T | null) => T | null,
): void {
  const changed: number[] = [];
  let prepared: Map<number, T | null> | undefined;
  rows.forEach((value, row) => {
    const before = readRow(base, row);
    if (jsonEqual(before, value)) return;
    changed.push(row);
    const other = prepare ? prepare(before, value) : value;
    if (other !== value) prepared = (prepared ?? new Map()).set(row, other);
  });
  if (changed.length === 0) return;
  if (changed.length >= WHOLE_PAGE || changed.some((row) => !base[row >> PAGE_BITS])) changed.sort((a, b) => a - b);

  const draft = open() as ((T | null)[] | null)[];
  for (let first = 0, end = 0; first < changed.length; first = end) {
    const number = changed[first]! >> PAGE_BITS;
    while (end < changed.length && changed[end]! >> PAGE_BITS === number) end++;
    const was = base[number];
    const inPlace = was && (end - first < WHOLE_PAGE || prepared !== undefined);
    const page = inPlace ? draft[number]! : was ? [...was] : Array.from({ length: PAGE_SIZE }, (): T | null => null);
    for (let i = first; i < end; i++) {
      const row = changed[i]!;
      page[row & ROW_IN_PAGE] = Object.freeze(prepared?.get(row) ?? (rows.get(row) as T | null));
    }
    if (inPlace) continue;
    for (let gap = draft.length; gap < number; gap++) draft.push(null);
    draft[number] = Object.freeze(page) as (T | null)[];
  }
}

/** The filled rows from `start` up to `end`, in order. */
export function filledRows<T>(table: Table<T>, start = 0, end = Infinity): number[] {
  const rows: number[] = [];
  for (let number = start >> PAGE_BITS; number < table.length && number * PAGE_SIZE < end; number++) {
    const page = table[number];
    if (!page) continue;
    for (let i = 0, row = number * PAGE_SIZE; i < PAGE_SIZE; i++, row++) {
      if (page[i] !== null && row >= start && row < end) rows.push(row);
    }
  }
  return rows;
}

/** Adds to `rows` those that are not the same value in both tables. Shared pages are skipped, and a table may be absent. */
export function collectChangedRows<T>(
  before: Table<T> | undefined,
  after: Table<T> | undefined,
  rows: Set<number>,
): Set<number> {
  if (before === after) return rows;
  // Spreading first is several times faster than indexing, which V8 does slowly on frozen arrays.
  const was = [...(before ?? [])];
  const is = [...(after ?? [])];
  for (let number = Math.max(was.length, is.length) - 1; number >= 0; number--) {
    if (was[number] === is[number]) continue;
    const a = [...(was[number] ?? [])];
    const b = [...(is[number] ?? [])];
    for (let i = 0; i < PAGE_SIZE; i++) if ((a[i] ?? null) !== (b[i] ?? null)) rows.add(number * PAGE_SIZE + i);
  }
  return rows;
}
