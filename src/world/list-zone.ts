import type { LocationCoord } from '../space/location';
import type { Landing } from './holder';
import { NO_ROW } from './state';
import type { Tables } from './tables';
import { EMPTY_HEAD, markOf, Zone } from './zone';

/** An ordered zone, as linked rows. Their keys are in order, which makes a transcript's line quicker to write. */
export class ListZone extends Zone {
  readonly kind = 'zone';

  accepts(coord: LocationCoord): boolean {
    return typeof coord === 'number';
  }

  rows(tables: Tables): number[] {
    const spotOf = tables.reader('spots');
    const rows: number[] = [];
    for (let row = this.head(tables).bottom; row !== NO_ROW; row = spotOf(row)!.above!) rows.push(row);
    return rows;
  }

  rowsAt(tables: Tables, coord: LocationCoord): readonly number[] {
    return typeof coord === 'number' && coord < this.count(tables) ? [this.rowAt(tables, coord)] : [];
  }

  rowAt(tables: Tables, position: number): number {
    const spotOf = tables.reader('spots');
    let { count, bottom, top } = this.head(tables);
    if (position * 2 < count) {
      for (let i = 0; i < position; i++) bottom = spotOf(bottom)!.above!;
      return bottom;
    }
    for (let i = count - 1; i > position; i--) top = spotOf(top)!.below!;
    return top;
  }

  coordOf(tables: Tables, row: number): number {
    const spotOf = tables.reader('spots');
    let { count, bottom, top } = this.head(tables);
    for (let i = 0; ; i++) {
      if (bottom === row) return i;
      if (top === row) return count - 1 - i;
      bottom = spotOf(bottom)!.above!;
      top = spotOf(top)!.below!;
    }
  }

  lift(tables: Tables, row: number): void {
    const { below = NO_ROW, above = NO_ROW } = tables.spot(row);
    const { count, bottom, top, marked } = this.head(tables);
    join(tables, below, above);
    tables.set('zones', this.index, {
      bottom: below === NO_ROW ? above : bottom,
      count: count - 1,
      marked: marked - markOf(tables, row),
      top: above === NO_ROW ? below : top,
    });
  }

  rearrange(tables: Tables, rows: readonly number[]): void {
    let marked = 0;
    rows.forEach((row, i) => {
      if (tables.spot(row).shown !== undefined) tables.markStale(row);
      const spot = { above: rows[i + 1] ?? NO_ROW, below: rows[i - 1] ?? NO_ROW, container: this.id };
      tables.set('spots', row, spot);
      marked += markOf(tables, row, spot);
    });
    const head = { bottom: rows[0]!, count: rows.length, marked, top: rows[rows.length - 1]! };
    tables.set('zones', this.index, rows.length === 0 ? EMPTY_HEAD : head);
  }

  /** Every position is read against the list as it was, so entities that share one keep their order. */
  protected insert(tables: Tables, landings: readonly Landing[]): undefined {
    const count = this.count(tables);
    const anchors = landings.map(({ position }) => {
      const index = position?.mode === 'index' ? position.index : position?.mode === 'bottom' ? 0 : count;
      return index < count ? this.rowAt(tables, index) : NO_ROW;
    });
    landings.forEach(({ row }, i) => {
      this.insertUnder(tables, row, anchors[i]!);
    });
    return undefined;
  }

  private insertUnder(tables: Tables, row: number, above: number): void {
    const { count, bottom, top, marked } = this.head(tables);
    const below = above === NO_ROW ? top : tables.spot(above).below!;
    tables.set('spots', row, { above, below, container: this.id });
    join(tables, below, row);
    join(tables, row, above);
    tables.set('zones', this.index, {
      bottom: below === NO_ROW ? row : bottom,
      count: count + 1,
      marked: marked + markOf(tables, row),
      top: above === NO_ROW ? row : top,
    });
  }
}

/** Makes two rows neighbours. Either may be `NO_ROW`, for an end of the list. */
function join(tables: Tables, below: number, above: number): void {
  if (below !== NO_ROW && tables.spot(below).above !== above)
    tables.set('spots', below, { ...tables.spot(below), above });
  if (above !== NO_ROW && tables.spot(above).below !== below)
    tables.set('spots', above, { ...tables.spot(above), below });
}
