import { isAsk } from './agenda';
import type { Tables } from './tables';
import type { World } from './world';

/** The seats that the match began with. */
export function seatsInPlay(tables: Tables): readonly string[] {
  return tables.field('seats') ?? tables.schema.seats.names;
}

/** Those of them that have not been eliminated. */
export function remainingSeats(tables: Tables): readonly string[] {
  const eliminated = tables.field('eliminated');
  const seats = seatsInPlay(tables);
  return eliminated === undefined ? seats : seats.filter((seat) => !eliminated.includes(seat));
}

/** The seats that the game waits for. */
export function waitingOn(tables: Tables): readonly string[] {
  if (tables.field('outcome') !== null) return [];
  const prompt = tables.field('prompts')?.[0];
  if (isAsk(prompt)) return [prompt.seat];
  const turn = tables.field('turn');
  if (turn !== null) return tables.field('eliminated')?.includes(turn.seat) ? [] : [turn.seat];
  const done = tables.field('done');
  return remainingSeats(tables).filter((seat) => !done?.includes(seat));
}

/** The remaining seat that comes after one, round the table. Undefined if none remains. */
export function seatAfter(tables: Tables, seat: string): string | undefined {
  const seats = seatsInPlay(tables);
  const index = seats.indexOf(seat);
  for (let i = 1; i <= seats.length; i++) {
    const next = seats[(index + i) % seats.length]!;
    if (!tables.field('eliminated')?.includes(next)) return next;
  }
  return undefined;
}

/** A list of seats with one more, in seat order, so that equal situations give equal states. */
export function withSeat(tables: Tables, seats: readonly string[] | undefined, seat: string): string[] {
  return tables.schema.seats.names.filter((other) => other === seat || seats?.includes(other));
}

/** Whether a container is that of a seat that is not in play. To rules and views, there is no such container. */
export function isVacant(world: World, container: string): boolean {
  const seat = world.schema.seatOf?.get(container);
  return seat !== undefined && !seatsInPlay(world).includes(seat);
}
