import { quote } from '../base/errors';
import { isObject, isWhole, type Json } from '../base/json';
import { type Cell, coordKey, isCell, type LocationCoord } from '../space/location';

/** The fields of an entity that the engine reads. All others are yours. */
export interface EntityBase<Seat extends string = string> {
  readonly id: string;
  readonly owner?: Seat | null;
  /** Offsets of the cells that it covers, `[0, 0]` among them. Default: one cell. `[]` takes none. */
  readonly footprint?: readonly Cell[] | null;
  /** Only its owner sees what it is. */
  readonly faceDown?: boolean | null;
  /** How far it sees on a fogged board, in place of the board's range. */
  readonly sight?: number | null;
}

/** An entity of a game that does not declare its fields. */
export interface Entity<Seat extends string = string> extends EntityBase<Seat> {
  readonly [field: string]: Json | undefined;
}

/** The cells that an entity covers when it stands at `coord`. On a graph, any footprint but `[]` is one node. */
export function cellsCovered({ footprint }: EntityBase, coord: LocationCoord): readonly LocationCoord[] {
  if (!footprint) return [coord];
  if (typeof coord !== 'object') return footprint.length === 0 ? [] : [coord];
  return footprint.map((offset): Cell => [coord[0] + offset[0], coord[1] + offset[1]]);
}

/** The cells that a piece is on: those that it covers or, if it takes no room, its anchor. */
export function standsOn(entity: EntityBase, anchor: LocationCoord, riding = false): readonly LocationCoord[] {
  return riding || entity.footprint?.length === 0 ? [anchor] : cellsCovered(entity, anchor);
}

/** What is wrong with the engine's fields in some or all of an entity, if anything. */
export function fieldProblem(fields: unknown, seats: readonly string[]): string | undefined {
  if (!isObject(fields)) return `it is ${quote(fields)}, not an object`;
  const { owner, footprint, faceDown, sight } = fields;
  if (owner != null && !seats.includes(owner as string)) return `its owner ${quote(owner)} is not a seat in play`;
  if (faceDown != null && typeof faceDown !== 'boolean') return 'its faceDown is not true or false';
  if (sight != null && !isWhole(sight)) {
    return 'its sight is not a whole number, 0 or more';
  }
  if (footprint != null && !isFootprint(footprint)) {
    return 'its footprint is not [] or a list of distinct [x, y] offsets with [0, 0] among them';
  }
  return undefined;
}

function isFootprint(value: unknown): boolean {
  if (!Array.isArray(value) || !value.every(isCell)) return false;
  const keys = new Set(value.map(coordKey));
  return keys.size === value.length && (value.length === 0 || keys.has('0,0'));
}
