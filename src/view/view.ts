import { compareText, own, put } from '../base/json';
import type { PlaceIndex } from '../space/place-index';
import {
  hasFlag,
  ON,
  placeWatchers,
  type ResourceAccount,
  SIGNALLED,
  type Switch,
  switchWatchers,
} from '../world/fixtures';
import { isVacant, seatsInPlay } from '../world/seating';
import { type Mask, Seats } from '../world/seats';
import type { Container, Schema, World } from '../world/world';
import { flowOf } from './flow-view';
import type { Painter } from './painter';
import type { ContainerView, FlowView, PortalView, View } from './types';

/** What views need to know of a game. */
export interface ViewRules {
  readonly schema: Schema;
  readonly painters: Partial<Record<Container['kind'], Painter>>;
  readonly accounts: ReadonlyMap<string, ResourceAccount>;
  /** By row. */
  readonly switches: readonly Switch[];
  /** By the key of each place at which one is seen. */
  readonly switchesAt: PlaceIndex<Switch>;
}

/** Lists what a viewer may see. Nothing is copied and then taken away. */
export function buildView(rules: ViewRules, world: World, viewer: Mask): View {
  const containers: Record<string, ContainerView> = {};
  for (const container of [...rules.schema.containers.values(), ...garrisonsInSight(world, viewer)]) {
    if (isVacant(world, container.id)) continue;
    put(containers, container.id, rules.painters[container.kind]!.paint({ world, container }, viewer));
  }
  return {
    ...headerOf(rules, world, viewer),
    containers,
    ...switchesOf(world, rules.switches, viewer),
    ...signalsOf(world, rules.switches, viewer),
    portals: portalsOf(world, viewer),
  };
}

function garrisonsInSight(world: World, viewer: Mask): Container[] {
  return [...world.hosts()]
    .filter((host) => world.knows(viewer, host))
    .flatMap((host) => world.garrisonsOf(host))
    .sort((a, b) => compareText(a.id, b.id));
}

type Header = FlowView & Pick<View, 'seat' | 'turn' | 'outcome' | 'vars' | 'seatVars' | 'resources'>;

export function headerOf({ schema, accounts }: ViewRules, world: World, viewer: Mask): Header {
  const seat = schema.seats.names.find((_, index) => Seats.bitAt(index) === viewer) ?? null;
  const balances = world.field('resources');
  const resources: Record<string, number | Record<string, number>> = {};
  for (const account of accounts.values()) {
    const balance = balances[account.name]!;
    if (account.seat === null) resources[account.resource] = balance;
    else {
      const bySeat = (own(resources, account.resource) ?? {}) as Record<string, number>;
      if (account.viewers & viewer && seatsInPlay(world).includes(account.seat)) bySeat[account.seat] = balance;
      resources[account.resource] = bySeat;
    }
  }
  return {
    seat,
    turn: world.field('turn'),
    ...flowOf(world, seat),
    outcome: world.field('outcome'),
    vars: world.field('vars'),
    seatVars: seat === null ? null : world.field('seatVars')[seat]!,
    resources,
  };
}

export function switchesOf(world: World, switches: Iterable<Switch>, viewer: Mask): Pick<View, 'gates' | 'triggers'> {
  const gates: Record<string, boolean> = {};
  const triggers: Record<string, boolean> = {};
  for (const item of switches) {
    if (switchWatchers(world, item) & viewer)
      put(item.kind === 'gate' ? gates : triggers, item.id, hasFlag(world, item, ON));
  }
  return { gates, triggers };
}

/** Whether an open gate stays open when its plates are left depends on this, so whoever sees the gate is told. */
export function signalsOf(world: World, switches: Iterable<Switch>, viewer: Mask): Pick<View, 'signals'> {
  const held = [...switches].filter(
    (item) => item.mode === 'automatic' && hasFlag(world, item, SIGNALLED) && switchWatchers(world, item) & viewer,
  );
  return held.length === 0 ? {} : { signals: Object.fromEntries(held.map(({ id }) => [id, true as const])) };
}

export function portalsOf(world: World, viewer: Mask, among = world.field('portals')): View['portals'] {
  const portals: Record<string, PortalView> = {};
  for (const { id, from: entrance, to: exit, bidirectional = false, ...rules } of among) {
    const from = placeWatchers(world, entrance) & viewer ? entrance : null;
    const to = placeWatchers(world, exit) & viewer ? exit : null;
    const showsRules = from && to && Object.keys(rules).length > 0;
    if (from || to) put(portals, id, { from, to, bidirectional, ...(showsRules && { rules }) });
  }
  return portals;
}
