import type { LocationRef } from '../../space/location';
import type { Outcome } from '../../world/state';
import type { AnyTypes, GameState, GameTypes, Located } from './types';

/** Reads of a game's world. They see everything, hidden or not. */
export interface WorldReader<T extends GameTypes = AnyTypes> {
  /** A frozen snapshot. The other reads are cheaper, since they need none. */
  readonly state: GameState<T>;
  readonly vars: Readonly<T['vars']>;
  readonly secrets: Readonly<T['secrets']>;
  readonly turn: T['turn'];
  readonly outcome: Outcome<T['seat']> | null;
  seatVars(seat: T['seat']): Readonly<T['seatVars']>;
  entity(id: string): T['entity'] | undefined;
  /** In an ordered zone, the coord is the position from the bottom, which is counted on demand. */
  locationOf(id: string): Located<T> | undefined;
  containerOf(id: string): T['container'] | undefined;
  /** A zone's ids from the bottom up, or a board's in code-unit order. */
  contents(container: T['container']): string[];
  count(container: T['container']): number;
  /** The ids on a cell, riders and parts of footprints included, or in a slot or position. */
  occupants(at: LocationRef<T['container']>): string[];
  /** The id of the piece that this one rides. */
  mountOf(id: string): string | undefined;
  /** The steps between two entities' anchors, walls aside. Infinity unless they are on one board. */
  distance(id: string, otherId: string): number;
  /** Whether a seat sees what an entity is. */
  sees(seat: T['seat'], id: string): boolean;
  /** Leave out the seat for a shared resource. */
  balance(resource: T['resource'], seat?: T['seat']): number;
  isOpen(gate: T['gate']): boolean;
  hasFired(trigger: T['trigger']): boolean;
  isPowered(node: string): boolean;
}
