import type { Place } from '../../space/location';
import type { MovementType } from '../../view/types';
import { type Relocation, relocate } from '../../world/lifecycle';
import { NOBODY } from '../../world/seats';
import type { Zone } from '../../world/zone';
import type { Cause } from '../context/cascade';
import type { Play } from '../context/play';
import { requireEntry, requirePlaced } from './entry';
import { movementEvent, sightingOf } from './sightings';
import { write } from './write';

/** An entity that has just been put down, and the event that put it there. */
export interface Landed {
  readonly row: number;
  /** Where it was before it set out, however many portals have taken it on since. */
  readonly from: Place;
  cause: Cause;
}

/** The riders that go wherever a piece goes. Asking is a look at all that it carries. */
export function ridersWith({ world, looks }: Play, row: number): readonly number[] {
  looks.atRiders(row);
  const riders = world.ridersOf(row);
  looks.atPassengers(row);
  for (const rider of riders) looks.atPassengers(rider);
  return riders;
}

/** A move, followed by those of the riders that it takes along. In a zone they are riders no longer. */
export function withRiders(play: Play, move: Relocation): Relocation[] {
  const riders = ridersWith(play, move.row);
  if (riders.length === 0) return [move];
  const position = move.position?.mode === 'slot' ? undefined : move.position;
  return [
    move,
    ...riders.map((row) => ({ ...move, row, position, mount: move.coord === undefined ? undefined : move.row })),
  ];
}

/** Moves entities at once, and tells of it. Nothing fires yet at the places where they land. */
export function carry(
  play: Play,
  moves: readonly Relocation[],
  type: MovementType,
  causes?: readonly Cause[],
): Landed[] {
  const { world, cascade } = play;
  for (const move of moves) requireEntry(play, world.entity(move.row), move);
  const rows = moves.map(({ row }) => row);
  const starts = rows.map((row) => sightingOf(world, row));
  let events: Cause[] = [];

  const change = (): void => {
    requirePlaced(play, relocate(world, moves));
    moves.forEach(({ container }, i) => {
      if (container.kind !== 'board' && starts[i]!.place!.container === container.id) obscureOrder(play, container);
    });
  };
  write(play, rows, change, () => {
    events = rows.map((row, i) =>
      cascade.record(
        movementEvent(type, world.entity(row).id, starts[i]!, sightingOf(world, row)),
        causes?.[i] ?? cascade.cause,
      ),
    );
    return events;
  });
  return rows.map((row, i) => ({ row, from: starts[i]!.place!, cause: events[i]! }));
}

/** After a change of order that others cannot see, they lose track of what had been revealed to them. */
export function obscureOrder({ world, looks }: Play, zone: Zone): void {
  zone.forget(world, NOBODY | looks.actor | zone.orderViewers);
}
