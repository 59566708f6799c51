import type { GateMode } from '../rules/gates';
import type { Place } from '../space/location';
import { type Mask, NOBODY } from './seats';
import type { World } from './world';

/** A gate or a trigger: one row of the `switches` table. */
export interface Switch {
  readonly id: string;
  readonly kind: 'gate' | 'trigger';
  readonly row: number;
  /** A gate's. */
  readonly mode?: GateMode;
  /** Where it can be seen. With none, everyone sees it. */
  readonly seenAt: readonly Place[];
}

/** A gate is open, or a trigger has fired. */
export const ON = 1;
/** A gate's signal is held by a rule. */
export const SIGNALLED = 2;

export function hasFlag(world: World, { row }: Switch, flag: number): boolean {
  return ((world.get('switches', row) ?? 0) & flag) !== 0;
}

export function setFlag(world: World, { row }: Switch, flag: number, on: boolean): void {
  const flags = world.get('switches', row) ?? 0;
  world.set('switches', row, (on ? flags | flag : flags & ~flag) || null);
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
