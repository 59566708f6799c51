import type { ListZone } from '../world/list-zone';
import type { Mask } from '../world/seats';
import { NO_ROW } from '../world/state';
import { rowsIn, type Scene } from './painter';
import type { DeltaPatch } from './types';

type ShownOrder = readonly (string | null)[];

/** Positions to remove from the old list, and entries to add at positions of the new one. */
interface OrderEdit {
  readonly removed: number[];
  readonly added: (readonly [position: number, id: string | null])[];
}

/** Past this many touched rows, one walk of the list is cheaper than finding each position. */
const FEW_ROWS = 48;

export function orderOf({ world, container }: Scene, viewer: Mask): ShownOrder {
  return container.rows(world).map((row) => (world.knows(viewer, row) ? world.entity(row).id : null));
}

/**
 * Appends the operations that turn one order into the next. The short cuts give the very operations that comparing
 * the whole lists would, so the choice between them, which may rest on hidden facts, shows nothing.
 */
export function diffOrder(
  before: Scene<ListZone>,
  after: Scene<ListZone>,
  rows: ReadonlySet<number>,
  viewer: Mask,
  path: string,
  patches: DeltaPatch[],
): void {
  let edit: OrderEdit | undefined;
  if (seesNone(before, viewer) && seesNone(after, viewer)) {
    edit = resize(before.container.count(before.world), after.container.count(after.world));
  } else if (rows.size <= FEW_ROWS) edit = comingsAndGoings(before, after, rows, viewer);
  edit ??= compareLists(orderOf(before, viewer), orderOf(after, viewer));

  for (const position of edit.removed.sort((a, b) => b - a))
    patches.push({ op: 'remove', path: `${path}/${position}` });
  for (const [position, value] of edit.added.sort((a, b) => a[0] - b[0])) {
    patches.push({ op: 'add', path: `${path}/${position}`, value });
  }
}

function seesNone({ world, container }: Scene<ListZone>, viewer: Mask): boolean {
  return container.head(world).marked === 0 && !(container.traits.identityViewers & viewer);
}

function resize(from: number, to: number): OrderEdit {
  const range = (start: number, end: number): number[] => Array.from({ length: end - start }, (_, i) => start + i);
  return { removed: range(to, from), added: range(from, to).map((position) => [position, null]) };
}

/** Undefined unless all that came or went are in sight, and those that stayed kept their rows, order and visibility. */
function comingsAndGoings(
  before: Scene<ListZone>,
  after: Scene<ListZone>,
  rows: ReadonlySet<number>,
  viewer: Mask,
): OrderEdit | undefined {
  const were = rowsIn(before, rows);
  const are = rowsIn(after, rows);
  const left = were.filter((row) => !are.includes(row));
  const came = are.filter((row) => !were.includes(row));
  const idOf = ({ world }: Scene, row: number): string | null =>
    world.knows(viewer, row) ? world.entity(row).id : null;
  if (left.some((row) => idOf(before, row) === null) || came.some((row) => idOf(after, row) === null)) return undefined;
  const stayerBelow = ({ world }: Scene, row: number, passing: readonly number[]): number => {
    let below = world.spot(row).below!;
    while (below !== NO_ROW && passing.includes(below)) below = world.spot(below).below!;
    return below;
  };

  for (const row of were) {
    const undisturbed = left.includes(row)
      ? came.every((other) => idOf(after, other) !== idOf(before, row))
      : idOf(before, row) === idOf(after, row) && stayerBelow(before, row, left) === stayerBelow(after, row, came);
    if (!undisturbed) return undefined;
  }
  return {
    removed: left.map((row) => before.container.coordOf(before.world, row)),
    added: came.map((row) => [after.container.coordOf(after.world, row), idOf(after, row)]),
  };
}

/** Keeps the longest run that is in order in both lists. Hidden entries pair up from the bottom. */
function compareLists(before: ShownOrder, after: ShownOrder): OrderEdit {
  const positions = new Map<string, number>();
  const hidden: number[] = [];
  before.forEach((id, position) => {
    if (id === null) hidden.push(position);
    else positions.set(id, position);
  });
  let hiddenSeen = 0;
  const sources = after.map((id) => (id === null ? hidden[hiddenSeen++] : positions.get(id)));
  const kept = longestRise(sources);

  const edit: OrderEdit = { removed: [], added: [] };
  for (let position = 0; position < before.length; position++) if (!kept.has(position)) edit.removed.push(position);
  sources.forEach((source, position) => {
    if (source === undefined || !kept.has(source)) edit.added.push([position, after[position] as string | null]);
  });
  return edit;
}

/** The values of a longest increasing subsequence. */
function longestRise(values: readonly (number | undefined)[]): Set<number> {
  const tails: number[] = [];
  const previous: (number | undefined)[] = [];
  for (const value of values) {
    if (value === undefined) continue;
    let low = 0;
    for (let high = tails.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (tails[middle]! < value) low = middle + 1;
      else high = middle;
    }
    previous[value] = low === 0 ? undefined : tails[low - 1];
    tails[low] = value;
  }
  const rise = new Set<number>();
  for (let value = tails.at(-1); value !== undefined; value = previous[value]) rise.add(value);
  return rise;
}
