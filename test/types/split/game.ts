import { expectTypeOf } from 'vitest';
import {
  at,
  createMatch,
  defineGame,
  type GameView,
  type TransactionOf,
  type TypesOf,
  type WorldReader,
} from 'waygate';
import { z } from 'zod';
import { heal, pray, rest } from './actions';
import { nextRound, world, wounded } from './world';

export const game = defineGame(world, {
  id: 'split',
  version: 1,
  // One helper serves every kind of rule.
  setup: (tx) => nextRound(tx),
  firstPhase: 'deploy',
  phases: {
    deploy: { mode: 'together', next: 'play', onEnd: (tx) => nextRound(tx) },
    play: { mode: 'turns', onStart: nextRound, onTurnStart: nextRound },
  },
  triggers: { lever: { at: at('field', [3, 3]), opens: 'door', run: nextRound } },
  arrivals: [{ id: 'step', at: 'field', run: nextRound }],
  afterAction: nextRound,
  onFizzle: nextRound,
  derive: ({ id }, seen) => ({ wounded: wounded(seen).includes(id) }),
  actions: {
    heal,
    rest,
    pray,
    skip: {
      payload: z.object({ to: z.number() }),
      run: (tx, { to }) => tx.setVar('round', to + wounded(tx.seen).length),
    },
  },
});

export const match = createMatch(game);
match.dispatch({ type: 'heal', seat: 'north', payload: { id: 'knight' } });
match.dispatch({ type: 'pray', seat: 'north', payload: { amount: 1 } });
// @ts-expect-error choice
match.dispatch({ type: 'heal', seat: 'north', payload: { di: 'knight' } });
// @ts-expect-error action
match.dispatch({ type: 'rset', seat: 'north' });

const view = game.view(game.init(), 'north');
expectTypeOf(view.derived?.knight?.wounded).toEqualTypeOf<boolean | undefined>();
expectTypeOf(view.resources.pot).toEqualTypeOf<number>();

// What is typed from the game fits what is typed from its world.
export const again = (tx: TransactionOf<typeof game>) => nextRound(tx);

const rules = { id: 'split', version: 1, actions: { heal } };
// @ts-expect-error a phase is missing
defineGame(world, { ...rules, phases: { play: { mode: 'turns' } } });
// @ts-expect-error the seats are the world's
defineGame(world, { ...rules, seats: ['east'] });
// @ts-expect-error a prompt has no answer
defineGame(world, { ...rules, actions: { rest } });
game.read(game.init()) satisfies WorldReader<TypesOf<typeof world>>;
view satisfies GameView<TypesOf<typeof world>>;
