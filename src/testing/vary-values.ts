import { isObject, type Json, type JsonObject, jsonEqual } from '../base/json';
import type { Random } from '../base/random';
import type { GameState } from '../game/api/types';
import type { World } from '../world/world';
import type { Script } from './script';
import type { Twin } from './twin';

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
    const met = script.states.flatMap(groups).map((group) => group[name]!);
    const others = met.filter((other) => !jsonEqual(other, value));
    return [...(others.length > 0 ? [random.pick(others)] : []), nudged(value, random)].filter(
      (other) => !jsonEqual(other, value),
    );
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

/** A value of the same type and size, with every part changed that can be. */
function nudged(value: Json, random: Random): Json {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + (value > 0 ? random.pick([-1, 1]) : 1);
  if (typeof value === 'string') return value.slice(0, -1) + (value.endsWith('x') ? 'y' : 'x');
  if (Array.isArray(value)) return value.map((item) => nudged(item, random));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, nudged(item as Json, random)]));
}
