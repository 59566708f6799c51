import { mistake, quote, requireInteger, requireKnownKeys } from '../../base/errors';
import { deepFreeze, frozenJson, type JsonObject } from '../../base/json';
import { fileUnder } from '../../base/lists';
import { DEFAULT_MAX_PASSES } from '../../portal/plan';
import { parseGarrisonId } from '../../rules/garrison';
import { DEFAULT_MAX_JOBS } from '../../rules/settlement';
import type { ResourceAccount } from '../../world/fixtures';
import type { Garrisons } from '../../world/garrison';
import { MAX_SEATS, Seats } from '../../world/seats';
import type { Container } from '../../world/world';
import type { AnyDefinition } from '../api/definition';
import { checkAdvice } from './advice';
import { accountName, type Catalogue } from './catalogue';
import { entriesOf, listOf, requireName, requireSchema, requireTypes } from './checks';
import { containersOf } from './containers';
import { fingerprintOf } from './fingerprint';
import { compileFlow } from './flow';
import { compileMechanisms } from './mechanisms';
import { Network } from './network';
import { compilePortal } from './portals';
import { checkPresentation } from './presentation';
import type { Rulebook } from './rulebook';

const DEFINITION_KEYS = [
  ...['id', 'version', 'seats', 'turns', 'containers', 'entity', 'vars', 'seatVars', 'secrets', 'resources', 'portals'],
  ...['gates', 'triggers', 'power', 'conveyors', 'arrivals', 'contention', 'maxPasses', 'maxJobs', 'setup', 'actions'],
  ...[
    'firstPhase',
    'phases',
    'afterAction',
    'onFizzle',
    'derive',
    'presentation',
    'bots',
    'minSeats',
    'options',
    'prompts',
  ],
];

/** Checks a whole definition, so that a typo shows at once and not in the middle of a game. */
export function compileRules(definition: AnyDefinition): Rulebook {
  requireKnownKeys(definition, DEFINITION_KEYS, 'defineGame');
  const {
    id,
    version,
    contention = 'all-fail',
    maxPasses = DEFAULT_MAX_PASSES,
    maxJobs = DEFAULT_MAX_JOBS,
  } = definition;
  if (typeof id !== 'string' || id === '') throw mistake(`a game needs a string id, not ${quote(id)}.`);
  requireInteger(version, 0, "a game's version");
  if (contention !== 'all-fail' && contention !== 'priority') {
    throw mistake(`contention is ${quote(contention)}. Use "all-fail" or "priority".`);
  }
  requireTypes(definition, 'function', ['setup', 'derive'], 'the game');
  requireTypes(definition, 'boolean', ['turns'], 'the game');
  requireSchema(definition.entity, '"entity"');
  requireSchema(definition.options, '"options"');
  checkPresentation(definition.presentation);

  const catalogue = compileCatalogue(definition);
  const mechanisms = compileMechanisms(definition, catalogue);
  const accounts = compileAccounts(definition, catalogue);
  const context = { ...catalogue, ...mechanisms };

  const portalIds = new Set<string>();
  const edges = listOf(definition.portals, 'portals').flatMap((portal) => {
    const compiled = compilePortal(portal, context);
    if (portalIds.has(portal.id)) throw mistake(`two portals have the id ${quote(portal.id)}. Give each its own.`);
    portalIds.add(portal.id);
    return compiled;
  });

  return {
    ...context,
    accounts,
    fingerprint: fingerprintOf(definition, context, accounts),
    painters: Object.fromEntries(
      catalogue.specs.map(([, { kind, painter }]) => [kind === 'garrison' ? 'zone' : kind, painter]),
    ),
    network: new Network(catalogue, edges),
    minSeats: definition.minSeats ?? definition.seats.length,
    optionsSchema: definition.options,
    setup: definition.setup,
    derive: definition.derive,
    advice: checkAdvice(definition.bots ?? {}, '"bots"'),
    ...compileFlow(definition),
    start: startOf(definition, accounts),
    contention,
    maxPasses: requireInteger(maxPasses, 1, 'maxPasses'),
    maxJobs: requireInteger(maxJobs, 1, 'maxJobs'),
  };
}

function compileSeats({ seats: names, minSeats = 1 }: AnyDefinition): Seats {
  if (!Array.isArray(names) || names.length === 0 || names.length > MAX_SEATS || new Set(names).size !== names.length) {
    throw mistake(`seats must be a list of 1 to ${MAX_SEATS} distinct names, not ${quote(names)}.`);
  }
  for (const name of names) requireName(name, 'a seat');
  if (requireInteger(minSeats, 1, 'minSeats') > names.length) {
    throw mistake(`minSeats is ${minSeats}, and seats lists only ${names.length}. List the most that can play.`);
  }
  return new Seats(Object.freeze([...names]));
}

function compileCatalogue(definition: AnyDefinition): Catalogue {
  const seats = compileSeats(definition);
  const parts = new Map<string, Container | Garrisons>();
  const containers = new Map<string, Container>();
  const families: Garrisons[] = [];
  const hands = new Map<string, string[]>();
  let cellCount = 0;
  let zoneCount = 0;
  const reserveCells = (count: number): number => {
    cellCount += count;
    return cellCount - count;
  };

  const specs = containersOf(definition);
  const seatOf = definition.minSeats === undefined ? undefined : new Map<string, string>();
  for (const [id, spec] of specs) {
    if (typeof spec?.build !== 'function')
      throw mistake(`container ${quote(id)} is ${quote(spec)}. Use board(layout), deck() or the like.`);
    if (spec.handOf !== undefined) {
      seats.require(spec.handOf, `the hand ${quote(id)}`);
      fileUnder(hands, spec.handOf, id);
    }
    const seat = spec.seat ?? spec.handOf;
    if (seat !== undefined) seatOf?.set(id, seat);
    const part = spec.build({
      id,
      seats,
      reserveCells,
      reserveZone: () => zoneCount++,
      reserveFamily: () => families.length,
    });
    parts.set(id, part);
    if (part.kind === 'garrison') families.push(part);
    else containers.set(id, part);
  }
  for (const [id, { kind }] of parts) {
    const prefix = parseGarrisonId(id)?.family;
    if (prefix !== undefined && (kind === 'garrison' || parts.get(prefix)?.kind === 'garrison')) {
      throw mistake(`the name ${quote(id)} would read as a garrison and its host. Take out the "/".`);
    }
  }

  const resources = new Map(
    entriesOf(definition.resources, 'resources').map(([name, rule]) => [name, rule?.shared === true]),
  );
  const boards = [...containers.values()].filter((container) => container.kind === 'board');
  const fogged = boards.filter(({ fog }) => fog);
  const schema = {
    seats,
    containers,
    families,
    boards,
    fogged,
    seatOf,
    cellCount,
    zoneCount,
    familyCount: families.length,
  };
  const kit = specs.find(([, spec]) => spec.kit)?.[1].kit;
  return { schema, parts, specs, kit, hands, resources, entitySchema: definition.entity };
}

function compileAccounts(definition: AnyDefinition, catalogue: Catalogue): Map<string, ResourceAccount> {
  const { seats } = catalogue.schema;
  const accounts = new Map<string, ResourceAccount>();
  for (const [resource, rule] of entriesOf(definition.resources, 'resources')) {
    const what = `resource ${quote(resource)}`;
    requireName(resource, 'a resource');
    if (resource.includes('/')) throw mistake(`the name of ${what} has a "/". Take it out.`);
    if (typeof rule === 'number') throw mistake(`${what} is a number. Write { start: ${rule} }.`);
    requireKnownKeys(rule, ['start', 'min', 'max', 'shared', 'public'], what);
    requireTypes(rule, 'boolean', ['shared', 'public'], what);
    const { start, min = 0, max } = rule;
    if (![start, min, max ?? 0].every(Number.isSafeInteger) || start < min || start > (max ?? start)) {
      throw mistake(`${what} needs whole numbers with min ≤ start ≤ max.`);
    }
    for (const seat of rule.shared ? [null] : seats.names) {
      const name = accountName(catalogue, resource, seat);
      const viewers = rule.shared || rule.public ? seats.everyone : seats.only(seat);
      accounts.set(name, { name, resource, seat, min, max, viewers });
    }
  }
  return accounts;
}

function startOf(definition: AnyDefinition, accounts: ReadonlyMap<string, ResourceAccount>): Rulebook['start'] {
  const variables = (key: 'vars' | 'seatVars' | 'secrets'): JsonObject => {
    for (const [name] of entriesOf(definition[key], key)) requireName(name, 'a variable');
    return frozenJson(definition[key] ?? {}, key);
  };
  const { seats, resources, turns } = definition;
  return deepFreeze({
    turn: turns ? { number: 1, seat: seats[0]! } : null,
    outcome: null,
    vars: variables('vars'),
    seatVars: Object.fromEntries(seats.map((seat) => [seat, variables('seatVars')])),
    secrets: variables('secrets'),
    resources: Object.fromEntries([...accounts].map(([name, { resource }]) => [name, resources![resource]!.start + 0])),
  });
}
