import { mistake } from '../../base/errors';
import { isWhole, readJson } from '../../base/json';
import { BLANK } from '../../world/blank';
import type { Position } from '../api/position';
import { boardKit } from '../compile/board-kit';
import { accountName } from '../compile/catalogue';
import { definedPlace } from '../compile/checks';
import { compilePortal, SPAWNED_KEYS } from '../compile/portals';
import type { Rulebook } from '../compile/rulebook';
import { checkContainers, expectInPlay } from './check-containers';
import { checkProgress } from './check-progress';
import { readSeats } from './opening';
import { expectKeys, expectOneOf, expectThat, fieldsAt, itemsAt, wrong } from './paths';
import type { TerrainPositions } from './terrain';

const KEYS = [
  ...['seats', 'containers', 'vars', 'seatVars', 'secrets', 'resources', 'gates', 'signals', 'triggers', 'portals'],
  ...['turn', 'outcome', 'phase', 'done', 'barred', 'orders', 'prompts', 'eliminated', 'terrain', 'explored'],
];

/** A position holds values of the greatest depth that a state may, a few levels down. */
const LIMITS = { size: Infinity, depth: 70 };

/** A frozen copy of a position, with its keys in order. */
export function frozenPosition(position: unknown): Position {
  const read = readJson(position, 'position', LIMITS);
  if ('problem' in read) throw mistake(`${read.problem}.`);
  return read.value as Position;
}

/** A copy of a position that is fit for `writePosition`. `seats` is for one that does not name its own. */
export function readPosition(rules: Rulebook, given: unknown, givenSeats: unknown): Position {
  const position = frozenPosition(given);
  expectKeys(position, 'position', KEYS);
  if (position.seats !== undefined && givenSeats !== undefined) wrong('seats', 'the position names its own');
  const seats =
    position.seats === undefined
      ? readSeats(rules, givenSeats, 'seats')
      : readSeats(rules, position.seats, 'position.seats');
  checkValues(rules, position, seats);
  checkProgress(rules, position, seats);
  checkFixtures(rules, position, seats);
  checkContainers(rules, position, seats);
  const boards = boardKit<TerrainPositions>(rules);
  if (boards) boards.checkTerrain(rules, position, seats);
  else for (const key of ['terrain', 'explored'] as const) fieldsAt<unknown>(position[key], `position.${key}`, []);
  return { ...position, seats };
}

function checkValues(rules: Rulebook, position: Position, seats: readonly string[]): void {
  const { start, resources, accounts } = rules;
  for (const key of ['vars', 'secrets'] as const) fieldsAt(position[key], `position.${key}`, Object.keys(start[key]));
  for (const [own, path, seat] of fieldsAt(position.seatVars, 'position.seatVars', seats)) {
    expectKeys(own, path, Object.keys(start.seatVars[seat]!));
  }
  for (const [held, path, name] of fieldsAt(position.resources, 'position.resources', resources.keys())) {
    const balances = resources.get(name)
      ? [[held, path] as const]
      : fieldsAt(held as Record<string, number>, path, seats);
    for (const [balance, here, seat] of balances) {
      const { min, max } = accounts.get(accountName(rules, name, seat))!;
      expectThat(
        isWhole(balance, min, max),
        balance,
        here,
        `a whole number from ${min} ${max === undefined ? 'up' : `to ${max}`}`,
      );
    }
  }
}

function checkFixtures(rules: Rulebook, position: Position, seats: readonly string[]): void {
  for (const key of ['gates', 'signals', 'triggers'] as const) {
    const known = (key === 'triggers' ? rules.triggers : rules.gates).keys();
    for (const [on, path] of fieldsAt(position[key], `position.${key}`, known)) expectOneOf(on, path, [true, false]);
  }
  const ids = new Set(rules.network.ids);
  for (const [portal, path] of itemsAt(position.portals, 'position.portals')) {
    expectKeys(portal, path, SPAWNED_KEYS);
    expectThat(typeof portal.id === 'string' && !ids.has(portal.id), portal.id, `${path}.id`, 'an id of its own');
    ids.add(portal.id);
    for (const end of ['from', 'to'] as const) {
      const { container } = definedPlace(rules, portal[end], `${path}.${end}`);
      if (container === BLANK) wrong(`${path}.${end}`, 'this end is a blank');
      expectInPlay(rules, container, `${path}.${end}`, seats);
    }
    try {
      compilePortal(portal, rules);
    } catch (error) {
      wrong(path, (error as Error).message.replace(/^waygate: |\.$/g, ''));
    }
  }
}
