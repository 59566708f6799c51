// Compiled, never run. Each expected error must occur, or the compiler reports the directive.
import { expectTypeOf } from 'vitest';
import {
  at,
  board,
  type Cell,
  createMatch,
  deck,
  defineGame,
  fields,
  hand,
  perSeat,
  squareLayout,
  type Turn,
} from 'waygate';
import { z } from 'zod';

type Seat = 'north' | 'south';
const basics = { id: 'flow', version: 1, seats: ['north', 'south'], containers: {} } as const;

export const game = defineGame({
  ...basics,
  containers: { field: board(squareLayout({ width: 4, height: 4 })), hand: perSeat(hand), deck: perSeat(deck()) },
  entity: fields<{ attack: number }>(),
  resources: { mana: { start: 1 }, coins: { start: 1, public: true }, pot: { start: 0, shared: true } },
  options: z.object({ cards: z.number().default(3) }),
  prompts: fields<{ discard: { count: number }; tidy: null }>(),
  firstPhase: 'deploy',
  phases: {
    deploy: { mode: 'together', next: 'bid' },
    bid: { mode: 'sealed', next: 'play', onEnd: (tx, orders) => tx.emit('bid', orders.north?.type ?? null) },
    play: {
      mode: 'turns',
      onTurnStart(tx) {
        expectTypeOf(tx.turn.seat).toEqualTypeOf<Seat>();
        tx.draw(`${tx.seat}Deck`, `${tx.seat}Hand`);
      },
    },
  },
  setup(tx, options) {
    expectTypeOf(options).toEqualTypeOf<{ cards: number }>();
    for (const seat of tx.seats) tx.draw(`${seat}Deck`, `${seat}Hand`, options.cards);
    // @ts-expect-error the key of a perSeat is no container
    tx.shuffle('deck');
  },
  derive: (entity, seen) => (seen.containerOf(entity.id) === 'field' ? { attack: entity.attack + 1 } : undefined),
  actions: (action) => ({
    cast: action.during('play', 'bid').run((tx) => {
      expectTypeOf(tx.turn).toEqualTypeOf<Turn<Seat> | null>();
      expectTypeOf(tx.phase).toEqualTypeOf<'deploy' | 'bid' | 'play' | null>();
      tx.startPhase('deploy');
      tx.ask('south', 'discard', { count: 2 });
      tx.later('tidy');
      tx.finish({ scores: { north: 1, south: 0 } });
      // @ts-expect-error phase
      tx.startPhase('depoly');
      // @ts-expect-error prompt
      tx.ask('south', 'discrad', { count: 2 });
      // @ts-expect-error context
      tx.ask('south', 'discard', { cuont: 2 });
      // @ts-expect-error missing context
      tx.ask('south', 'discard');
      // @ts-expect-error prompt
      tx.later('tdiy');
      // @ts-expect-error seat
      tx.eliminate('suoth');
    }),
    // @ts-expect-error phase
    wait: action.during('paly').run((tx) => tx.done()),
    discard: action
      .prompt<{ count: number }>()
      .chooseMany('ids', { min: (seen) => seen.context.count }, (seen) => seen.mine())
      .run((tx) => expectTypeOf(tx.context.count).toEqualTypeOf<number>()),
    tidy: action.prompt().run((tx) => tx.shuffle('northDeck')),
  }),
});

const state = game.init({ options: {} });
game.init({ options: { cards: 5 } });
// @ts-expect-error option
game.init({ options: { crads: 5 } });

const view = game.view(state, 'north');
expectTypeOf(view.resources.mana.north).toEqualTypeOf<number | undefined>();
expectTypeOf(view.resources.coins.south).toEqualTypeOf<number>();
expectTypeOf(view.resources.pot).toEqualTypeOf<number>();
expectTypeOf(view.derived?.knight?.attack).toEqualTypeOf<number | undefined>();
expectTypeOf(view.phase).toEqualTypeOf<'deploy' | 'bid' | 'play' | null>();
expectTypeOf(view.containers.southHand.count).toEqualTypeOf<number>();
// @ts-expect-error derived field
view.derived?.knight?.atack;
// @ts-expect-error seat
view.resources.mana.nort;

const location = game.locationOf(state, 'knight');
if (location?.container === 'field') expectTypeOf(location.coord).toEqualTypeOf<Cell>();
if (location?.container === 'northDeck') expectTypeOf(location.coord).toEqualTypeOf<number>();

// A seat that is not in play has no balance.
const fewer = defineGame({ ...basics, minSeats: 1, resources: { coins: { start: 1, public: true } }, actions: {} });
expectTypeOf(fewer.view(fewer.init(), null).resources.coins.south).toEqualTypeOf<number | undefined>();

defineGame({
  ...basics,
  firstPhase: 'day',
  phases: { day: { mode: 'turns' }, night: { mode: 'turns' } },
  // @ts-expect-error the first phase starts after the setup
  setup: (tx) => tx.emit('first', tx.turn.seat),
  actions: {
    wait(tx) {
      expectTypeOf(tx.turn).toEqualTypeOf<Turn<Seat>>();
      // Where prompts are not declared, any name and any JSON will do.
      tx.ask('north', 'anything', { to: at('field', [0, 0]) });
    },
  },
});

defineGame({
  ...basics,
  firstPhase: 'day',
  phases: { day: { mode: 'together' } },
  actions: { wait: (tx) => expectTypeOf(tx.turn).toEqualTypeOf<null>() },
});

defineGame({
  ...basics,
  // @ts-expect-error phase
  firstPhase: 'dya',
  phases: {
    // @ts-expect-error phase
    day: { mode: 'turns', next: 'nihgt' },
    night: { mode: 'turns' },
  },
  actions: {},
});

// @ts-expect-error mode
defineGame({ ...basics, phases: { day: { mode: 'truns' } }, actions: {} });
// @ts-expect-error key of a definition
defineGame({ ...basics, portal: [], actions: {} });
// @ts-expect-error key of a resource
defineGame({ ...basics, resources: { coins: { start: 1, pubic: true } }, actions: {} });

// Each declared prompt needs an answer that takes the same context.
const asking = { ...basics, prompts: fields<{ pay: { cost: number } }>() };
defineGame({ ...asking, actions: (action) => ({ pay: action.prompt<{ cost: number }>().run(() => {}) }) });
// @ts-expect-error no answer
defineGame({ ...asking, actions: (action) => ({ pya: action.prompt<{ cost: number }>().run(() => {}) }) });
// @ts-expect-error not a prompt
defineGame({ ...asking, actions: (action) => ({ pay: action.run(() => {}) }) });
// @ts-expect-error it needs more than it is given
defineGame({ ...asking, actions: (action) => ({ pay: action.prompt<{ cost: number; to: Seat }>().run(() => {}) }) });

createMatch(game, { options: { cards: 5 } });
// @ts-expect-error option
createMatch(game, { options: { cards: '5' } });
