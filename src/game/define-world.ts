import { mistake, quote, requireKnownKeys } from '../base/errors';
import { isObject } from '../base/json';
import type { ActionBuilder } from './api/choices';
import type { WorldDefinition } from './api/definition';
import type { GameWorld } from './api/game-world';
import type { InferFrom, InferredTypes, Settled } from './api/inferred-types';
import type { GameTypes } from './api/types';
import { action } from './choices/builder';
import { entriesOf, listOf } from './compile/checks';

/** These hold rules, so a world gives only their names. */
interface Names<T extends GameTypes> {
  readonly phases?: readonly T['phase'][];
  readonly triggers?: readonly T['trigger'][];
  readonly conveyors?: readonly T['conveyor'][];
}

const WORLD_KEYS = [
  ...['seats', 'minSeats', 'options', 'turns', 'containers', 'entity'],
  ...['vars', 'seatVars', 'secrets', 'resources', 'gates', 'prompts'],
];

/**
 * Declares what a game is made of before its rules, so that actions and helpers in any file can be typed from it.
 * `defineGame(world, rules)` then makes the game, and checks both halves.
 */
export function defineWorld<World, T extends GameTypes = InferredTypes<World>>(
  definition: WorldDefinition<Settled<T>> & Names<Settled<T>> & InferFrom<World, World>,
): GameWorld<Settled<T>>;
export function defineWorld(definition: WorldDefinition): GameWorld {
  requireKnownKeys(definition, [...WORLD_KEYS, 'phases', 'triggers', 'conveyors'], 'defineWorld');
  return Object.freeze({ seats: definition.seats, action: action as unknown as ActionBuilder, definition });
}

/** The definition that the arguments of `defineGame` add up to. A world and its rules must agree on every name. */
export function wholeDefinition(first: object, rules: unknown): object {
  const world = (first as Partial<GameWorld> | undefined)?.definition;
  if (world === undefined && rules === undefined) return first;
  if (world === undefined) throw mistake('with two arguments, defineGame first takes what defineWorld gave.');
  if (!isObject(rules)) throw mistake(`defineGame(world, rules) needs an object of rules, not ${quote(rules)}.`);
  const misplaced = WORLD_KEYS.find((key) => key in rules);
  if (misplaced) throw mistake(`${quote(misplaced)} is part of the world. Give it to defineWorld.`);

  const { phases, triggers, conveyors, ...parts }: Names<GameTypes> = world;
  for (const [key, names] of Object.entries({ phases, triggers, conveyors })) {
    const named = [...listOf(names, `${key} of a world`)].sort();
    const defined = entriesOf(rules[key] as Record<string, unknown> | undefined, key).map(([name]) => name);
    if (named.length !== defined.length || named.some((name, i) => name !== defined[i])) {
      throw mistake(
        `the world names the ${key} ${quote(named)}, but the rules define ${quote(defined)}. Make them agree.`,
      );
    }
  }
  return { ...parts, ...rules };
}
