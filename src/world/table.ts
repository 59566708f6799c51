import type { Draft } from 'immer';
import { jsonEqual } from '../base/json';

const PAGE_BITS = 7;
export const PAGE_SIZE = 1 << PAGE_BITS;
const ROW_IN_PAGE = PAGE_SIZE - 1;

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
 * `open` gives the table's draft, and is not called if no row differs.
 */
export function writeRows<T>(base: Table<T>, rows: ReadonlyMap<number, T | null>, open: () => Draft<Table<T>>): void {
  let draft: ((T | null)[] | null)[] | undefined;
  let page: (T | null)[] = [];
  let pageNumber = -1;
  let added: Map<number, (T | null)[]> | undefined;

  for (const [row, value] of rows) {
    if (jsonEqual(readRow(base, row), value)) continue;
    draft ??= open() as ((T | null)[] | null)[];
    if (row >> PAGE_BITS !== pageNumber) {
      pageNumber = row >> PAGE_BITS;
      if (base[pageNumber]) page = draft[pageNumber]!;
      else {
        added ??= new Map();
        page = added.get(pageNumber) ?? Array.from({ length: PAGE_SIZE }, () => null);
        added.set(pageNumber, page);
      }
    }
    page[row & ROW_IN_PAGE] = Object.freeze(value);
  }

  if (draft === undefined || added === undefined) return;
  for (const [number, rowsOfPage] of added) {
    for (let gap = draft.length; gap < number; gap++) draft.push(null);
    draft[number] = Object.freeze(rowsOfPage) as (T | null)[];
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

/** Adds to `rows` those that are not the same value in both tables. Shared pages are skipped. */
export function collectChangedRows<T>(before: Table<T>, after: Table<T>, rows: Set<number>): Set<number> {
  if (before === after) return rows;
  // Spreading first is several times faster than indexing, which V8 does slowly on frozen arrays.
  const was = [...before];
  const is = [...after];
  for (let number = Math.max(was.length, is.length) - 1; number >= 0; number--) {
    if (was[number] === is[number]) continue;
    const a = [...(was[number] ?? [])];
    const b = [...(is[number] ?? [])];
    for (let i = 0; i < PAGE_SIZE; i++) if ((a[i] ?? null) !== (b[i] ?? null)) rows.add(number * PAGE_SIZE + i);
  }
  return rows;
}
