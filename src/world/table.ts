import { jsonEqual } from '../base/json';
import { type FineWrites, isWorthComparing } from './fine-writes';

const PAGE_BITS = 7;
export const PAGE_SIZE = 1 << PAGE_BITS;
const ROW_IN_PAGE = PAGE_SIZE - 1;
/** From this many changed rows, a page is replaced in one patch, which is quicker. */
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
 * The table `name` with these rows written, or `base` itself if none differs. It freezes the rows; whatever they hold
 * must be frozen already. A row of more than `small` characters of JSON gets patches inside it.
 */
export function withRows<T>(
  base: Table<T>,
  rows: ReadonlyMap<number, T | null>,
  fine: FineWrites,
  name: string,
  small: number,
): Table<T> {
  const changed: number[] = [];
  rows.forEach((value, row) => {
    if (!jsonEqual(readRow(base, row), value)) changed.push(row);
  });
  if (changed.length === 0) return base;
  // Sorting brings the rows of a page together, which two are already.
  if (changed.length > 2) changed.sort((a, b) => a - b);

  const table = [...base];
  for (let first = 0, end = 0; first < changed.length; first = end) {
    const number = changed[first]! >> PAGE_BITS;
    while (end < changed.length && changed[end]! >> PAGE_BITS === number) end++;
    while (table.length < number) fine.note([name, table.push(null) - 1], undefined, null);
    const was = table[number];
    const hasLargeRow = (): boolean =>
      changed.slice(first, end).some((row) => isWorthComparing(readRow(base, row), rows.get(row), small));
    const isByRow = was && (end - first < WHOLE_PAGE || hasLargeRow());
    const page = was ? [...was] : Array.from({ length: PAGE_SIZE }, (): T | null => null);
    for (let i = first; i < end; i++) {
      const index = changed[i]! & ROW_IN_PAGE;
      const value = Object.freeze(rows.get(changed[i]!) as T | null);
      page[index] = isByRow ? fine.replace([name, number, index], page[index] as T | null, value, small) : value;
    }
    table[number] = Object.freeze(page);
    if (!isByRow) fine.note([name, number], was, page);
  }
  return Object.freeze(table);
}

/** The filled rows from `start` up to `end`, in order. */
export function filledRows<T>(table: Table<T>, start = 0, end = Infinity): number[] {
  const rows: number[] = [];
  for (let number = start >> PAGE_BITS; number < table.length && number * PAGE_SIZE < end; number++) {
    if (!table[number]) continue;
    // V8 indexes a frozen array slowly, and a copy quickly.
    const page = [...table[number]!];
    const first = number * PAGE_SIZE;
    for (let i = Math.max(0, start - first), last = Math.min(PAGE_SIZE, end - first); i < last; i++) {
      if (page[i] !== null) rows.push(first + i);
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
