import { quote } from '../../base/errors';
import { compareText, deepFreeze, overlaid, pathStep, sortedEntries } from '../../base/json';
import { keyedState, type RandomState } from '../../base/random';
import type { View } from '../../view/types';
import { ON, SIGNALLED, type Switch, setFlag } from '../../world/fixtures';
import type { Landing } from '../../world/holder';
import { createEntity } from '../../world/lifecycle';
import { remainingSeats } from '../../world/seating';
import { emptyWorld, type Fields, type StoredPortal, type WorldState } from '../../world/state';
import { rederiveVisibility } from '../../world/visibility';
import { World } from '../../world/world';
import type { PlacedEntity, Position } from '../api/position';
import { boardKit } from '../compile/board-kit';
import { accountName } from '../compile/catalogue';
import { asPlace } from '../compile/checks';
import type { Rulebook } from '../compile/rulebook';
import { storedSeats } from './opening';
import { wrong } from './paths';
import type { TerrainPositions } from './terrain';

const emptyStates = new WeakMap<Rulebook, WorldState>();

/** A world of the newest edition with nothing in it, for `writePosition`. */
export function emptyWorldOf(rules: Rulebook, random?: RandomState): World {
  const { schema, start, fingerprint } = rules;
  let empty = emptyStates.get(rules);
  if (empty === undefined) {
    const fields = { ...start, random: keyedState(''), edition: 2 as const, fingerprint };
    empty = deepFreeze(emptyWorld(fields, schema.cellCount, schema.fogged.length > 0));
    emptyStates.set(rules, empty);
  }
  const world = new World(schema, empty);
  if (random) world.setField('random', random);
  return world;
}

/**
 * Writes a position into an empty world, and runs no rule and no producer. The position is trusted, and parts of it are
 * frozen and kept. Only an entity that finds no room throws. `view` is the one that the position was sketched from, if any.
 */
export function writePosition(rules: Rulebook, world: World, position: Position, view?: View): void {
  const boards = boardKit<TerrainPositions>(rules);
  writeValues(rules, world, position);
  writeProgress(rules, world, position);
  writeFixtures(rules, world, position);
  boards?.writeTerrain(world, position);
  writeEntities(world, position);
  if (view) boards?.matchSight(world, view);
  boards?.writeExplored(world, position);
  rederiveVisibility(world);
  world.newSight = undefined;
}

function writeValues(rules: Rulebook, world: World, { vars, secrets, seatVars, resources }: Position): void {
  const { start } = rules;
  if (vars) world.setField('vars', overlaid(start.vars, deepFreeze(vars)));
  if (secrets) world.setField('secrets', overlaid(start.secrets, deepFreeze(secrets)));
  const bySeat = { ...start.seatVars };
  for (const [seat, own] of sortedEntries(seatVars)) bySeat[seat] = overlaid(bySeat[seat]!, deepFreeze(own!));
  world.setField('seatVars', bySeat);

  const balances = { ...start.resources };
  for (const [name, held] of sortedEntries(resources)) {
    if (typeof held === 'number') balances[name] = held;
    else for (const [seat, balance] of sortedEntries(held)) balances[accountName(rules, name, seat)] = balance!;
  }
  world.setField('resources', balances);
}

/** A game of plain turns counts as one phase of turns. A setup that ends the game starts no phase. */
export function phaseIn(rules: Rulebook, { phase, outcome }: Position): { name?: string; mode?: string } {
  const name = phase ?? (outcome ? undefined : rules.firstPhase);
  return { name, mode: rules.start.turn ? 'turns' : rules.phases.get(name!)?.mode };
}

function writeProgress(rules: Rulebook, world: World, position: Position): void {
  const { seats = rules.schema.seats.names, eliminated = [], done = [], orders = {}, prompts = [], turn } = position;
  const { name, mode } = phaseIn(rules, position);
  const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  world.setField('seats', storedSeats(rules, seats));
  world.setField('eliminated', unlessEmpty(seats.filter((seat) => eliminated.includes(seat))));
  world.setField('phase', name);
  const first = remainingSeats(world)[0] ?? seats[0]!;
  world.setField('turn', mode === 'turns' ? { number: 1, seat: first, ...turn } : null);
  world.setField('done', unlessEmpty(seats.filter((seat) => done.includes(seat) || Object.hasOwn(orders, seat))));
  world.setField('barred', position.barred);
  world.setField('orders', Object.keys(orders).length > 0 ? (orders as Fields['orders']) : undefined);
  world.setField(
    'prompts',
    unlessEmpty(prompts.map((errand) => ('hook' in errand ? errand : { context: null, ...errand }))),
  );
  world.setField('outcome', position.outcome ?? null);
}

function writeFixtures(rules: Rulebook, world: World, { gates, signals, triggers, portals = [] }: Position): void {
  const switchOn = (flags: Position['gates'], items: ReadonlyMap<string, Switch>, flag: number): void => {
    for (const [id, on] of sortedEntries(flags)) if (on) setFlag(world, items.get(id)!, flag, true);
  };
  switchOn(gates, rules.gates, ON);
  switchOn(signals, rules.gates, SIGNALLED);
  switchOn(triggers, rules.triggers, ON);
  const stored = portals.map((portal) => ({ ...portal, from: asPlace(portal.from), to: asPlace(portal.to) }));
  world.setField('portals', stored.sort((a, b) => compareText(a.id, b.id)) as StoredPortal[]);
}

/** All get their rows first, so that a rider may come before its mount and a garrison before its host. */
function writeEntities(world: World, { containers }: Position): void {
  const lists = sortedEntries(containers) as [string, readonly PlacedEntity[]][];
  const rows = lists.map(([, list]) =>
    list.map(({ entity, garrisons }) => createEntity(world, deepFreeze(entity), garrisons)),
  );
  lists.forEach(([id, list], index) => {
    const container = world.container(id)!;
    list.forEach(({ entity, at, mount, revealedTo }, i) => {
      const row = rows[index]![i]!;
      const landing: Landing =
        container.kind === 'board'
          ? { row, coord: deepFreeze(at), mount: mount === undefined ? undefined : world.rowOf(mount)! }
          : { row, position: at === undefined ? undefined : { mode: 'slot', slot: at as string } };
      const refused = container.admit(world, [landing]);
      if (refused) {
        wrong(
          `position.containers${pathStep(id)}[${i}]`,
          `${quote(entity.id)} does not fit. ${refused.message.slice(0, -1)}`,
        );
      }
      if (revealedTo) container.amend(world, row, entity, world.schema.seats.maskOf(revealedTo, 'revealedTo'));
    });
  });
}
