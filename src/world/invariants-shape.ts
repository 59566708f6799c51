import { quote } from '../base/errors';
import { isObject, isWhole, readJson } from '../base/json';
import { isCoord } from '../space/location';
import { EXPLORED } from './memory';
import { NOBODY } from './seats';
import { NO_ROW, OPTIONAL_TABLES, type TableName, type WorldState } from './state';
import { PAGE_SIZE } from './table';
import type { terrainProblem } from './terrain';
import { TRIE_DEPTH, TRIE_WIDTH } from './trie';
import type { Schema } from './world';

/** Ends a check at the first invariant that does not hold. */
export class Broken {
  constructor(readonly problem: string) {}
}

export function broken(problem: string): never {
  throw new Broken(problem);
}

/** Whether a value is an object with all of `keys`, and no others but the `optional` ones. */
export function hasKeys(
  value: unknown,
  keys: readonly string[],
  optional: readonly string[] = [],
): value is Readonly<Record<string, unknown>> {
  if (!isObject(value)) return false;
  const allowed = new Set([...keys, ...optional]);
  return keys.every((key) => Object.hasOwn(value, key)) && Object.keys(value).every((key) => allowed.has(key));
}

/** Unlike `every`, this does not skip holes. */
export function isListOf<T>(value: unknown, test: (item: unknown) => item is T): value is readonly T[];
export function isListOf(value: unknown, test: (item: unknown) => boolean): value is readonly unknown[];
export function isListOf(value: unknown, test: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.findIndex((item) => !test(item)) < 0;
}

export function requireJson(value: unknown, name: string): void {
  const read = readJson(value, name);
  if ('problem' in read) broken(read.problem);
}

const FIELDS = ['used', 'random', 'turn', 'outcome', 'vars', 'seatVars', 'secrets', 'resources', 'portals'];
const OPTIONAL_FIELDS = [
  'edition',
  'fingerprint',
  'issued',
  'farthestSight',
  'seats',
  'eliminated',
  'phase',
  'done',
  'orders',
  'barred',
  'prompts',
];

/** Every key that a state may have. The first is one that all have. */
export function possibleKeys(schema: Schema): string[] {
  const tables = tableRules(schema, { rows: 0, freeRows: 0, namedCells: 0 });
  return [...FIELDS, ...OPTIONAL_FIELDS, ...Object.keys(tables), 'rowsById', 'cellsByKey'];
}

/** Without a board it is missing, and a later check refuses any terrain. */
export interface TerrainShapes {
  readonly terrainProblem: typeof terrainProblem;
}

/** Checks that the tables and tries can be read, and that each row has its table's type. */
export function checkShape(
  schema: Schema,
  state: unknown,
  kit: TerrainShapes | undefined,
): asserts state is WorldState {
  if (!isObject(state)) broken(`the state is ${quote(state)}, not an object`);
  const { used } = state;
  if (!hasKeys(used, ['rows', 'freeRows', 'namedCells']) || !Object.values(used).every((count) => isWhole(count))) {
    broken('"used" is not three counts: rows, freeRows and namedCells');
  }
  const tables = tableRules(schema, used as WorldState['used'], kit);
  const keys = [...FIELDS, ...Object.keys(tables), 'rowsById', 'cellsByKey'];
  const isOptional = (key: string): boolean => (OPTIONAL_TABLES as readonly string[]).includes(key);
  const odd =
    keys.find((key) => !Object.hasOwn(state, key) && !isOptional(key)) ??
    Object.keys(state).find((key) => !keys.includes(key) && !OPTIONAL_FIELDS.includes(key));
  if (odd !== undefined) broken(`the state has ${keys.includes(odd) ? 'no' : 'an unknown'} field ${quote(odd)}`);

  if ('farthestSight' in state && !isWhole(state.farthestSight)) broken('"farthestSight" is not a range');
  for (const [name, rule] of Object.entries(tables)) if (name in state) checkTable(name, state[name], rule);
  for (const name of ['rowsById', 'cellsByKey']) {
    if (!Array.isArray(state[name]) || !isTrieNode(state[name], 0)) broken(`${quote(name)} is not a trie`);
  }
}

type TableRule = readonly [rows: number, isRow: (value: unknown) => boolean];

function tableRules(schema: Schema, used: WorldState['used'], kit?: TerrainShapes): Record<TableName, TableRule> {
  const { seats, cellCount, zoneCount, families } = schema;
  const isRow = (value: unknown): boolean => isWhole(value, 0, used.rows - 1);
  const isLink = (value: unknown): boolean => value === NO_ROW || isRow(value);
  const isMask = (value: unknown): boolean => isWhole(value, NOBODY, seats.everyone) && (value & NOBODY) !== 0;
  const spotFields = new Map<string, (value: unknown) => boolean>([
    ['container', (value) => typeof value === 'string'],
    ['coord', isCoord],
    ['mount', isRow],
    ['below', isLink],
    ['above', isLink],
    ['shown', (value) => isMask(value) && value !== NOBODY],
  ]);
  const isTerrain = (value: unknown): boolean => kit?.terrainProblem(value) === undefined;
  const isMemory = (value: unknown): boolean =>
    Array.isArray(value) && value.length === 2 && isWhole(value[0]) && (value[1] === null || isTerrain(value[1]));
  const cells = cellCount + used.namedCells;

  return {
    entities: [used.rows, (row) => isObject(row) && typeof row.id === 'string'],
    spots: [
      used.rows,
      (row) => isObject(row) && 'container' in row && Object.keys(row).every((key) => spotFields.get(key)?.(row[key])),
    ],
    visibility: [used.rows, (row) => isListOf(row, isMask) && row.length === 2],
    freeRows: [used.freeRows, isRow],
    cells: [cells, (row) => isListOf(row, (entry) => isWhole(entry, -used.rows, used.rows - 1)) && row.length > 0],
    sight: [cells, (row) => isListOf(row, (count) => isWhole(count, EXPLORED)) && row.length === seats.names.length],
    terrain: [cells, isTerrain],
    remembered: [cells, (row) => isListOf(row, isMemory) && row.length > 0],
    namedCells: [
      used.namedCells,
      (row) => Array.isArray(row) && row.length === 2 && typeof row[0] === 'string' && isCoord(row[1]),
    ],
    zones: [
      zoneCount + used.rows * families.length,
      (row) =>
        hasKeys(row, ['count', 'bottom', 'top', 'marked']) &&
        isWhole(row.count) &&
        isWhole(row.marked) &&
        isLink(row.bottom) &&
        isLink(row.top),
    ],
    switches: [Infinity, (row) => isWhole(row, 1)],
  };
}

function checkTable(name: string, table: unknown, [rows, isRow]: TableRule): void {
  if (!isListOf(table, (page) => page === null || (Array.isArray(page) && page.length === PAGE_SIZE))) {
    broken(`${quote(name)} is not a list of pages of ${PAGE_SIZE} rows`);
  }
  (table as readonly (unknown[] | null)[]).forEach((page, number) => {
    const fault = page?.findIndex((row, i) => row !== null && (number * PAGE_SIZE + i >= rows || !isRow(row))) ?? -1;
    if (fault >= 0) broken(`row ${number * PAGE_SIZE + fault} of ${quote(name)} cannot be ${quote(page?.[fault])}`);
  });
}

/** Only the deepest buckets may be long: elsewhere one would make every lookup slow. */
function isTrieNode(node: unknown, depth: number): boolean {
  if (Array.isArray(node)) {
    return (
      depth < TRIE_DEPTH &&
      node.length === TRIE_WIDTH &&
      isListOf(node, (child) => child === null || isTrieNode(child, depth + 1))
    );
  }
  return (
    hasKeys(node, ['names', 'rows']) &&
    isListOf(node.names, (name) => typeof name === 'string') &&
    isListOf(node.rows, (row) => isWhole(row)) &&
    node.names.length === node.rows.length &&
    (depth === TRIE_DEPTH || node.names.length <= TRIE_WIDTH)
  );
}
