import type { GateMode } from '../rules/gates';
import type { LocationRef, Place } from '../space/location';
import { editionOf } from './edition';
import type { FoggedCell } from './fog';
import { type Mask, NOBODY } from './seats';
import type { Tables } from './tables';
import type { World } from './world';

/** A gate or a trigger: one row of the `switches` table. */
export interface Switch {
  readonly id: string;
  readonly kind: 'gate' | 'trigger';
  readonly row: number;
  /** A gate's. */
  readonly mode?: GateMode;
  /** A gate's. */
  readonly doorway?: readonly LocationRef[];
  /** Where it can be seen. With none, everyone sees it. */
  readonly seenAt: readonly Place[];
}

/** A gate is open, or a trigger has fired. */
export const ON = 1;
/** A gate's signal is held by a rule. */
export const SIGNALLED = 2;

export function hasFlag(world: Tables, { row }: Switch, flag: number): boolean {
  return ((world.get('switches', row) ?? 0) & flag) !== 0;
}

/** Opening or closing a door changes sight, so visibility must be derived again afterwards. */
export function setFlag(world: World, item: Switch, flag: number, on: boolean): void {
  const was = world.get('switches', item.row) ?? 0;
  const flags = on ? was | flag : was & ~flag;
  const write = (): void => world.set('switches', item.row, flags || null);
  const doorway = (was ^ flags) & ON ? foggedDoorway(world, item) : [];
  if (doorway[0]) doorway[0].fog.changeSight(world, doorway, write);
  else write();
}

/** The cells at which a gate blocks sight while it is closed. */
export function foggedDoorway({ base, schema }: World, { doorway = [] }: Switch): FoggedCell[] {
  if (schema.fogged.length === 0 || !editionOf(base).terrain) return [];
  return doorway.flatMap(({ container, coord }) => {
    const fog = schema.fogged.find(({ id }) => id === container)?.fog;
    return fog ? [{ fog, coord }] : [];
  });
}

export function switchWatchers(world: World, { seenAt }: Switch): Mask {
  return seenAt.reduce(
    (mask, at) => mask | placeWatchers(world, at),
    seenAt.length === 0 ? world.schema.seats.everyone : NOBODY,
  );
}

export function placeWatchers(world: World, { container, coord }: Place): Mask {
  return world.container(container)?.watchers(world, coord) ?? NOBODY;
}

/** One balance of one resource. */
export interface ResourceAccount {
  /** Its key in state. */
  readonly name: string;
  readonly resource: string;
  /** Null for a shared resource. */
  readonly seat: string | null;
  readonly min: number;
  readonly max: number | undefined;
  readonly viewers: Mask;
}
