import { deepFreeze, isObject, type Json, type JsonObject, jsonEqual } from '../base/json';
import { keyedState, type Random } from '../base/random';
import type { GameState } from '../game/api/types';
import type { World } from '../world/world';
import type { Script } from './script';
import type { Twin } from './twin';

/** How many of the script's states are searched for another value that a variable really takes. */
const SAMPLES = 16;

/** Twins of state `start`, each with one secret, one variable of another seat or one private balance changed. */
export function valueTwins(script: Script, start: number, random: Random, keep: ReadonlySet<string>): Twin[] {
  const { game, observer, mask } = script.observation;
  const state = script.states[start]!;
  const twins: Twin[] = [];
  const add = (part: string, write: (world: World) => void): void => {
    if (keep.has(part)) return;
    const world = script.observation.world(state);
    write(world);
    twins.push({ part, start, state: world.snapshot() });
  };
  const othersOf = (value: Json, groups: (state: GameState) => JsonObject[], name: string): Json[] => {
    const met = Array.from({ length: SAMPLES }, () => groups(random.pick(script.states))).flat();
    const differs = (other: Json): boolean => !jsonEqual(other, value);
    return [
      ...met
        .map((group) => group[name]!)
        .filter(differs)
        .slice(0, 1),
      nudged(value, random),
    ].filter(differs);
  };

  for (const [name, value] of Object.entries(state.secrets)) {
    for (const other of othersOf(value, ({ secrets }) => [secrets], name)) {
      add(`secrets.${name}`, (world) => world.setField('secrets', { ...state.secrets, [name]: other }));
    }
  }
  for (const [seat, vars] of Object.entries(state.seatVars)) {
    for (const [name, value] of seat === observer ? [] : Object.entries(vars)) {
      for (const other of othersOf(value, ({ seatVars }) => Object.values(seatVars), name)) {
        const seatVars = { ...state.seatVars, [seat]: { ...vars, [name]: other } };
        add(`seatVars.${name}`, (world) => world.setField('seatVars', seatVars));
      }
    }
  }
  for (const { name, resource, viewers, min, max = Infinity } of game.rules.accounts.values()) {
    const balance = state.resources[name]!;
    if (viewers & mask || min === max) continue;
    const resources = { ...state.resources, [name]: balance < max ? balance + 1 : balance - 1 };
    add(`resources.${resource}`, (world) => world.setField('resources', resources));
  }
  return twins;
}

/** A twin with another generator, for one step that draws nothing and so must tell the same. */
export function generatorTwins({ states, moves }: Script, start: number, random: Random): Twin[] {
  const [state, { result }] = [states[start]!, moves[start]!];
  if (!result.ok || result.drewRandom || !('key' in state.random)) return [];
  // The ids from `tx.newId` follow from the key.
  const mayMakeIds = result.fizzled !== undefined || result.state.issued !== state.issued;
  const { key } = mayMakeIds ? state.random : keyedState(`${random.float()}`);
  const other = deepFreeze({ ...state, random: { counter: state.random.counter + 1, key } });
  return [{ part: 'random', start, state: other, isUncounted: true }];
}

/** A value of the same type and size, with every part changed that can be. */
function nudged(value: Json, random: Random): Json {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + (value > 0 ? random.pick([-1, 1]) : 1);
  if (typeof value === 'string') return value.slice(0, -1) + (value.endsWith('x') ? 'y' : 'x');
  if (Array.isArray(value)) return value.map((item) => nudged(item, random));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, nudged(item as Json, random)]));
}
