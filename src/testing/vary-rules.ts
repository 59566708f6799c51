import { mistake } from '../base/errors';
import { jsonEqual } from '../base/json';
import { keyedState, type Random } from '../base/random';
import type { Transaction } from '../game/api/transaction';
import type { AnyTypes, GameState } from '../game/api/types';
import { Engine } from '../game/engine';
import { readOptions } from '../game/position/opening';
import { NEWEST_EDITION } from '../world/edition';
import { seatsInPlay } from '../world/seating';
import type { Script } from './script';
import type { Twin } from './twin';
import { groupBy, rotated, shapeOf } from './vary-entities';

type SetupTx = Transaction<AnyTypes, null>;

/**
 * Runs `setup` again with its shuffles falling otherwise for the given rows of the first state, and alike for the rest.
 * This is what finds a secret that `setup` itself copies somewhere public.
 */
export function redealt(script: Script, rows: readonly number[], random: Random): Twin[] {
  const { game } = script.observation;
  const { seed, options, position } = script.start;
  if (position !== undefined) return [];
  const world = script.observation.world(script.states[0]!);
  const shapes = new Map(rows.map((row) => [world.entity(row).id, shapeOf(world, row)]));
  const names = new Map<string, string>();

  const shuffle = (tx: SetupTx, zone: string): void => {
    tx.shuffle(zone);
    const order = tx.contents(zone);
    const fresh = order.filter((id) => shapes.has(id) && !names.has(id));
    const swaps = new Map(rotated(groupBy(fresh, (id) => shapes.get(id)!).values(), random));
    for (const [id, other] of swaps) names.set(id, other);
    tx.reorder(
      zone,
      order.map((id) => swaps.get(id) ?? id),
    );
  };
  const setup = (tx: SetupTx, options: unknown): void => {
    const get = (_: SetupTx, key: keyof SetupTx): unknown => {
      const member = key === 'shuffle' ? (zone: string) => shuffle(tx, zone) : tx[key];
      return typeof member === 'function' ? member.bind(tx) : member;
    };
    game.rules.setup?.(new Proxy(tx, { get }), options);
  };

  try {
    const state = new Engine({ ...game.rules, setup }).init({
      seed,
      edition: NEWEST_EDITION,
      seats: world.field('seats'),
      options: readOptions(game.rules, options),
    });
    const part = 'the shuffles of setup';
    return names.size === 0 ? [] : [{ part, start: 0, state, names, varied: new Set(names.keys()), fromSetup: true }];
  } catch {
    // This deal is one that setup does not allow.
    return [];
  }
}

/** The first state after an author's own changes. They draw on `random`, and leave the game's generator alone. */
export function rewritten(script: Script, vary: (tx: Transaction) => void, random: Random): GameState {
  const { game } = script.observation;
  const first = script.states[0]!;
  const world = script.observation.world(first);
  world.setField('random', keyedState(`${random.float()}`));
  const { refusal } = game.engine.runner.run(world, seatsInPlay(world)[0]!, vary).guard;
  if (refusal) throw mistake(`vary.state was refused (${refusal.code}): ${refusal.message}`);
  world.setField('random', first.random);
  const state = world.snapshot();
  return jsonEqual(state, first) ? first : state;
}
