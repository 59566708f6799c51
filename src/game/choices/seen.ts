import { mistake, quote } from '../../base/errors';
import type { Json } from '../../base/json';
import type { LocationRef } from '../../space/location';
import { type Mask, SPECTATOR } from '../../world/seats';
import type { Terrain } from '../../world/terrain';
import type { Container, World } from '../../world/world';
import type { Seen } from '../api/reader';
import type { AnyTypes } from '../api/types';
import { boardKit } from '../compile/board-kit';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from '../context/guard';
import { holderOf } from '../context/holder';
import { Reader } from '../context/reader';
import { SeenLookup } from '../context/seen-lookup';
import { reachOf } from '../routes/route';
import type { EmptyCells } from './empty-cells';

/** The reads on what one viewer sees. */
export class SeenReader<Actor extends string | null> extends Reader implements Seen<AnyTypes, Actor> {
  readonly #names: SeenLookup;

  constructor(
    names: SeenLookup,
    readonly seat: Actor,
    readonly context: Json = null,
  ) {
    super(names);
    this.#names = names;
  }

  mine(container?: string): string[] {
    const names = this.#names;
    const { rules, world } = names;
    const hosts = (): number[] => world.byId([...world.hosts()].filter((host) => world.knows(names.viewer, host)));
    const containers =
      container === undefined
        ? [...rules.schema.containers.values(), ...hosts().flatMap((host) => world.garrisonsOf(host))]
        : [names.container(container)];
    const isMine = (row: number): boolean => this.seat !== null && holderOf(rules, world, row) === this.seat;
    // Sorting costs more than choosing, so only the seat's own pieces are sorted.
    const rowsIn = (each: Container): number[] =>
      each.kind === 'board'
        ? world.byId(each.pieces(world).filter((row) => world.knows(names.viewer, row) && isMine(row)))
        : names.rowsIn(each).filter(isMine);
    const ids: string[] = [];
    for (const each of containers) for (const row of rowsIn(each)) ids.push(world.entity(row).id);
    return ids;
  }

  empty<Id extends string>(container: Id): LocationRef<Id>[] {
    const names = this.#names;
    const found = names.container(container);
    if (found.kind === 'zone') throw mistake(`seen.empty takes a board or slots, and ${quote(container)} is a list.`);
    if (found.kind === 'board') return boardKit<EmptyCells>(names.rules)!.emptyCells(names, found) as LocationRef<Id>[];
    const seesSlots = (found.orderViewers & names.viewer) !== 0;
    const slots = found.slots.filter((slot) => !seesSlots || found.room(names.world, slot) > 0);
    return slots.map((coord) => ({ container, coord }));
  }

  reach(id: string, range: number): LocationRef[] {
    return reachOf(this.#names, id, range);
  }

  override terrainAt(at: LocationRef): Terrain | null | undefined {
    const { world, viewer } = this.#names;
    return this.#names.boardOf(at)?.terrain.lastSeen(world, at.coord, viewer);
  }
}

/** What one seat sees, or without a seat what a spectator does. Inside an action, `guard` refuses a bad name. */
export function seenBy<Actor extends string | null>(
  rules: Rulebook,
  world: World,
  seat: Actor,
  context?: Json,
  guard?: Guard,
): Seen<AnyTypes, Actor> {
  const viewer: Mask = seat === null ? SPECTATOR : rules.schema.seats.bitOf(seat);
  return new SeenReader(new SeenLookup(rules, world, viewer, guard), seat, context);
}
