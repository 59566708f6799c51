import { printable, quote } from '../../base/errors';
import { isDigest } from '../../base/hash';
import { isObject, isWhole, type JsonObject } from '../../base/json';
import { isPlace } from '../../space/location';
import { editionOf } from '../../world/edition';
import { ON, SIGNALLED } from '../../world/fixtures';
import { checkTables } from '../../world/invariants';
import { Broken, broken, checkShape, hasKeys, isListOf, requireJson } from '../../world/invariants-shape';
import { seatsInPlay } from '../../world/seating';
import type { WorldState } from '../../world/state';
import { World } from '../../world/world';
import { boardKit } from './board-kit';
import { checkFlow } from './check-flow';
import { entityProblem } from './checks';
import { FOREIGN_STATE, isForeign } from './fingerprint';
import { compilePortal } from './portals';
import type { Rulebook } from './rulebook';

/** The first invariant that a value breaks as a state of this game, if any. The value is left as it is. */
export function checkState(rules: Rulebook, state: unknown): string | undefined {
  try {
    if (isObject(state) && isForeign(rules, state)) broken(FOREIGN_STATE);
    checkShape(rules.schema, state, boardKit(rules));
    checkEdition(rules, state);
    checkFlow(rules, state);
    checkVariables(rules, state);
    checkResources(rules, state);
    checkPortals(rules, state.portals);
    const world = new World(rules.schema, state);
    checkSwitches(rules, world);
    checkTables(world, (entity) => entityProblem(rules, entity, seatsInPlay(world)), boardKit(rules));
    return undefined;
  } catch (error) {
    if (error instanceof Broken) return error.problem;
    // A portal that does not compile, or a layout or schema of the author's that cannot cope with a value.
    return printable(`the rules cannot read this state: ${error instanceof Error ? error.message : quote(error)}`);
  }
}

function checkEdition({ schema }: Rulebook, state: WorldState): void {
  const { edition, fingerprint, random, issued = {} } = state;
  if (edition !== (fingerprint === undefined ? undefined : 2)) broken(`the edition cannot be ${quote(edition)}`);
  const isGenerator = editionOf(state).keyedRandom
    ? hasKeys(random, ['key', 'counter']) && isWhole(random.counter) && isDigest(random.key)
    : // Four zeros would give nothing else for ever.
      isListOf(random, (word) => isWhole(word, -(2 ** 31), 2 ** 31 - 1)) && random.length === 4 && random.some(Boolean);
  if (!isGenerator) broken('"random" is not the state of a generator');
  if (!hasKeys(issued, [], ['', ...schema.seats.names]) || !Object.values(issued).every((count) => isWhole(count))) {
    broken('"issued" is not a count for each seat');
  }
}

function requireNames(group: unknown, like: object, what: string): void {
  const names = Object.keys(like);
  if (!hasKeys(group, names)) broken(`${what} must have the names ${quote(names)} and no others`);
}

function checkVariables({ schema, start }: Rulebook, state: WorldState): void {
  const checkGroup = (group: JsonObject, like: JsonObject, what: string): void => {
    requireNames(group, like, what);
    for (const name of Object.keys(like)) requireJson(group[name], `${what}.${name}`);
  };
  checkGroup(state.vars, start.vars, 'vars');
  checkGroup(state.secrets, start.secrets, 'secrets');
  requireNames(state.seatVars, start.seatVars, 'seatVars');
  for (const seat of schema.seats.names) checkGroup(state.seatVars[seat]!, start.seatVars[seat]!, `seatVars.${seat}`);
}

function checkResources({ accounts, start }: Rulebook, { resources }: WorldState): void {
  requireNames(resources, start.resources, 'resources');
  for (const { name, min, max } of accounts.values()) {
    if (!isWhole(resources[name], min, max))
      broken(`the balance of ${quote(name)} cannot be ${quote(resources[name])}`);
  }
}

function checkPortals(rules: Rulebook, portals: WorldState['portals']): void {
  if (!isListOf(portals, isObject)) broken('"portals" is not a list of portals');
  let last: string | undefined;
  for (const portal of portals) {
    const { id, from, to } = portal;
    requireJson(portal, `portal ${quote(id)}`);
    if (typeof id !== 'string' || rules.network.ids.has(id) || (last !== undefined && id <= last)) {
      broken(`portal ${quote(id)} does not have an id of its own, in order`);
    }
    if (!isPlace(from) || !isPlace(to) || 'ownerHand' in from || 'ownerHand' in to) {
      broken(`portal ${quote(id)} does not have a place at each end`);
    }
    compilePortal(portal, rules);
    last = id;
  }
}

function checkSwitches({ switches }: Rulebook, world: World): void {
  for (const row of world.filled('switches')) {
    const kind = switches[row]?.kind;
    const flags = world.get('switches', row)!;
    if (kind === undefined || flags > (kind === 'gate' ? ON | SIGNALLED : ON)) {
      broken(`row ${row} of "switches" cannot be ${flags}`);
    }
  }
}
