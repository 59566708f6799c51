import { put } from '../../base/json';
import type { Entity } from '../../world/entity';
import { hasFlag, ON, SIGNALLED, type Switch } from '../../world/fixtures';
import { seatsInPlay } from '../../world/seating';
import type { Container, Schema, World } from '../../world/world';
import type { PlacedEntity, Position } from '../api/position';
import { boardKit } from '../compile/board-kit';
import { accountName } from '../compile/catalogue';
import type { Rulebook } from '../compile/rulebook';
import type { TerrainPositions } from './terrain';

/**
 * A world by name. What is empty or switched off is left out. Values are all written, even those that have not changed,
 * since other rules may give them another first value.
 */
export function positionOf(rules: Rulebook, world: World): Position {
  const seats = seatsInPlay(world);
  const bySeat = <T>(valueFor: (seat: string) => T): Record<string, T> =>
    Object.fromEntries(seats.map((seat) => [seat, valueFor(seat)]));
  const flagged = (items: ReadonlyMap<string, Switch>, flag: number): Record<string, boolean> =>
    Object.fromEntries([...items].filter(([, item]) => hasFlag(world, item, flag)).map(([id]) => [id, true]));
  const balances = world.field('resources');
  const seatVars = world.field('seatVars');

  return withoutEmpty({
    seats,
    containers: containersIn(world),
    ...boardKit<TerrainPositions>(rules)?.terrainIn(world),
    vars: world.field('vars'),
    seatVars: withoutEmpty(bySeat((seat) => seatVars[seat]!)),
    secrets: world.field('secrets'),
    resources: Object.fromEntries(
      [...rules.resources].map(([name, isShared]) => [
        name,
        isShared ? balances[name]! : bySeat((seat) => balances[accountName(rules, name, seat)]!),
      ]),
    ),
    turn: world.field('turn'),
    outcome: world.field('outcome'),
    phase: world.field('phase'),
    done: world.field('done'),
    barred: world.field('barred'),
    orders: world.field('orders'),
    prompts: world.field('prompts'),
    eliminated: world.field('eliminated'),
    gates: flagged(rules.gates, ON),
    signals: flagged(rules.gates, SIGNALLED),
    triggers: flagged(rules.triggers, ON),
    portals: world
      .field('portals')
      .map(({ bidirectional, ...rest }) => (bidirectional ? { ...rest, bidirectional } : rest)),
  });
}

/** Drops the fields that are null, `{}` or `[]`. */
function withoutEmpty<T extends object>(fields: T): { [Key in keyof T]?: NonNullable<T[Key]> } {
  const isFilled = (value: unknown): boolean =>
    value != null && (typeof value !== 'object' || Object.keys(value).length > 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => isFilled(value))) as object;
}

function containersIn(world: World): Record<string, PlacedEntity[]> {
  const containers: Record<string, PlacedEntity[]> = {};
  const garrisons = [...world.hosts()].flatMap((host) => world.garrisonsOf(host));
  for (const container of [...world.schema.containers.values(), ...garrisons] as Container[]) {
    const placed = container.rows(world).map((row) => placedEntity(world, row));
    if (placed.length > 0) put(containers, container.id, placed);
  }
  return containers;
}

function placedEntity(world: World, row: number): PlacedEntity {
  const { schema } = world;
  const entity = world.entity(row);
  const { coord, mount, shown = 0 } = world.spot(row);
  const told = seatsInPlay(world).filter((seat) => schema.seats.bitOf(seat) & shown);
  return {
    entity,
    ...(coord !== undefined && { at: coord }),
    ...(mount !== undefined && { mount: world.entity(mount).id }),
    ...(told.length > 0 && { revealedTo: shown === schema.seats.everyone ? 'everyone' : told }),
    ...garrisonsField(schema, entity, (family) => family.zoneOf(world, row) !== undefined),
  };
}

/** Being a host is settled when an entity is spawned, so one that has changed since may have to say what it has. */
export function garrisonsField(
  { families }: Schema,
  entity: Entity,
  has: (family: Schema['families'][number]) => boolean,
): Pick<PlacedEntity, 'garrisons'> | undefined {
  if (families.every((family) => has(family) === Boolean(family.traits.isHost(entity)))) return undefined;
  return { garrisons: families.filter(has).map(({ id }) => id) };
}
