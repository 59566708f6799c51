import { mistake, quote } from '../base/errors';
import { isObject } from '../base/json';

/** What lies on a cell of a board. */
export interface Terrain {
  /** Yours to name, such as `'swamp'`. The engine only keeps it. */
  readonly kind?: string;
  /** No piece can stand here. */
  readonly wall?: boolean;
  /** It blocks sight. Default: the same as `wall`. */
  readonly opaque?: boolean;
  /** What a step onto the cell costs in a route. Above 0, and 1 by default. */
  readonly cost?: number;
}

const FIELDS = {
  cost: ['a number above 0', (value: unknown) => Number.isFinite(value) && (value as number) > 0],
  kind: ['a string', (value: unknown) => typeof value === 'string'],
  opaque: ['true or false', (value: unknown) => typeof value === 'boolean'],
  wall: ['true or false', (value: unknown) => typeof value === 'boolean'],
} as const;

export function terrainProblem(value: unknown): string | undefined {
  if (!isObject(value)) return `it is ${quote(value)}, not an object`;
  for (const name of Object.keys(value).sort()) {
    if (!Object.hasOwn(FIELDS, name)) return `it has no field ${quote(name)}, only kind, wall, opaque and cost`;
    const [wanted, isValid] = FIELDS[name as keyof Terrain];
    if (value[name] !== undefined && !isValid(value[name]))
      return `its ${name} is ${quote(value[name])}, not ${wanted}`;
  }
  return undefined;
}

/** A frozen copy of an author's terrain. */
export function readTerrain(value: unknown, what: string): Terrain | null {
  if (value === null) return null;
  const problem = terrainProblem(value);
  if (problem !== undefined) throw mistake(`${what} is not valid: ${problem}.`);
  const fields = Object.keys(FIELDS).map((name) => [name, (value as Terrain)[name as keyof Terrain]]);
  return Object.freeze(Object.fromEntries(fields.filter(([, field]) => field !== undefined)));
}
