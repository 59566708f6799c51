import type { LocationCoord } from '../space/location';
import type { Landing } from './container';
import { NO_ROW } from './state';
import type { World } from './world';
import { EMPTY_HEAD, markOf, Zone } from './zone';

/** An ordered zone, as linked rows. */
export class ListZone extends Zone {
  readonly kind = 'zone';

  accepts(coord: LocationCoord): boolean {
    return typeof coord === 'number';
  }

  rows(world: World): number[] {
    const spotOf = world.reader('spots');
    const rows: number[] = [];
    for (let row = this.head(world).bottom; row !== NO_ROW; row = spotOf(row)!.above!) rows.push(row);
    return rows;
  }

  rowsAt(world: World, coord: LocationCoord): readonly number[] {
    return typeof coord === 'number' && coord < this.count(world) ? [this.rowAt(world, coord)] : [];
  }

  rowAt(world: World, position: number): number {
    const spotOf = world.reader('spots');
    let { count, bottom, top } = this.head(world);
    if (position * 2 < count) {
      for (let i = 0; i < position; i++) bottom = spotOf(bottom)!.above!;
      return bottom;
    }
    for (let i = count - 1; i > position; i--) top = spotOf(top)!.below!;
    return top;
  }

  coordOf(world: World, row: number): number {
    const spotOf = world.reader('spots');
    let { count, bottom, top } = this.head(world);
    for (let i = 0; ; i++) {
      if (bottom === row) return i;
      if (top === row) return count - 1 - i;
      bottom = spotOf(bottom)!.above!;
      top = spotOf(top)!.below!;
    }
  }

  lift(world: World, row: number): void {
    const { below = NO_ROW, above = NO_ROW } = world.spot(row);
    const { count, bottom, top, marked } = this.head(world);
    join(world, below, above);
    world.set('zones', this.index, {
      count: count - 1,
      bottom: below === NO_ROW ? above : bottom,
      top: above === NO_ROW ? below : top,
      marked: marked - markOf(world, row),
    });
  }

  rearrange(world: World, rows: readonly number[]): void {
    let marked = 0;
    rows.forEach((row, i) => {
      if (world.spot(row).shown !== undefined) world.markStale(row);
      const spot = { container: this.id, below: rows[i - 1] ?? NO_ROW, above: rows[i + 1] ?? NO_ROW };
      world.set('spots', row, spot);
      marked += markOf(world, row, spot);
    });
    const head = { count: rows.length, bottom: rows[0]!, top: rows[rows.length - 1]!, marked };
    world.set('zones', this.index, rows.length === 0 ? EMPTY_HEAD : head);
  }

  /** Every position is read against the list as it was, so entities that share one keep their order. */
  protected insert(world: World, landings: readonly Landing[]): undefined {
    const count = this.count(world);
    const anchors = landings.map(({ position }) => {
      const index = position?.mode === 'index' ? position.index : position?.mode === 'bottom' ? 0 : count;
      return index < count ? this.rowAt(world, index) : NO_ROW;
    });
    landings.forEach(({ row }, i) => {
      this.insertUnder(world, row, anchors[i]!);
    });
    return undefined;
  }

  private insertUnder(world: World, row: number, above: number): void {
    const { count, bottom, top, marked } = this.head(world);
    const below = above === NO_ROW ? top : world.spot(above).below!;
    world.set('spots', row, { container: this.id, below, above });
    join(world, below, row);
    join(world, row, above);
    world.set('zones', this.index, {
      count: count + 1,
      bottom: below === NO_ROW ? row : bottom,
      top: above === NO_ROW ? row : top,
      marked: marked + markOf(world, row),
    });
  }
}

/** Makes two rows neighbours. Either may be `NO_ROW`, for an end of the list. */
function join(world: World, below: number, above: number): void {
  if (below !== NO_ROW && world.spot(below).above !== above) world.set('spots', below, { ...world.spot(below), above });
  if (above !== NO_ROW && world.spot(above).below !== below) world.set('spots', above, { ...world.spot(above), below });
}
