// Compiled, never run. Each expected error must occur, or the compiler reports the directive.
import { expectTypeOf } from 'vitest';
import {
  type ActionOf,
  at,
  board,
  type Cell,
  createMatch,
  defineGame,
  fields,
  type Game,
  graphLayout,
  hand,
  type Json,
  pile,
  slots,
  squareLayout,
} from 'waygate';
import { z } from 'zod';

type Seat = 'north' | 'south';

export const game = defineGame({
  // The actions stand first, before everything that their types come from.
  actions: (action) => ({
    march: action
      .choose('id', (seen) => seen.mine('field'))
      .choose('to', (seen, { id }) => seen.reach(id, 2))
      .run((tx, { id, to }) => {
        tx.walk(id, to);
        tx.endTurn();
      }),
    discard: action
      .chooseMany('ids', { min: 1, max: 2 }, (seen) => seen.mine(`${seen.seat}Hand`))
      // biome-ignore lint/suspicious/useIterableCallbackReturn: a rule that is an expression must compile
      .run((tx, { ids }) => ids.forEach((id) => tx.move(id, 'pile'))),
    pass: action.run((tx) => tx.endTurn()),

    build: action
      .choose('kind', ['wall', 'tower'])
      .choose('site', (seen, { kind }) => (kind === 'wall' ? seen.empty('field') : []))
      .chooseMany('shelves', { max: (seen, { site }) => site.coord[0] + seen.vars.round }, (seen) => seen.empty('row'))
      .input(
        'name',
        z.string().transform((text) => text.length),
      )
      .run((tx, payload) => {
        expectTypeOf(payload.kind).toEqualTypeOf<'wall' | 'tower'>();
        expectTypeOf(payload.site.coord).toEqualTypeOf<Cell>();
        expectTypeOf(payload.shelves[0]!.coord).toEqualTypeOf<string>();
        expectTypeOf(payload.name).toEqualTypeOf<number>();
        expectTypeOf(tx.seat).toEqualTypeOf<Seat>();
        tx.emit('built', { site: payload.site, by: tx.locationOf('mason') ?? null } satisfies Json);
      }),
    typos: action
      // @ts-expect-error container
      .when((seen) => seen.mine('feild').length > 0)
      // @ts-expect-error a list has no empty places
      .when((seen) => seen.empty('pile').length > 0)
      // @ts-expect-error variable
      .when((seen) => seen.vars.rounds > 0)
      // @ts-expect-error the game has no phases
      .during('play')
      // @ts-expect-error a choice sees only those before it
      .choose('first', (_seen, { second }) => (second ? [1] : [2]))
      .choose('second', [1, 2])
      // @ts-expect-error choice
      .run((tx, { secnod }) => tx.emit('chose', secnod)),

    bare(tx, { id }: { id: string }) {
      tx.move(tx.own(id).id, 'pile');
    },
    checked: {
      payload: z.object({ round: z.number() }),
      run(tx, { round }: { round: number }) {
        tx.setVar('round', round);
        // @ts-expect-error container
        tx.shuffle('plie');
      },
    },
  }),
  id: 'choices',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: {
    field: board(squareLayout({ width: 4, height: 4 })),
    roads: board(graphLayout({ nodes: ['inn'], edges: [] })),
    northHand: hand('north'),
    southHand: hand('south'),
    row: slots(['left', 'right']),
    pile: pile(),
  },
  entity: fields<{ hp: number }>(),
  vars: { round: 1, camp: { x: 0, y: 0 } },
  portals: [
    { id: 'in', from: 'pile', to: 'field', lands: (_, __, to) => to.container === 'field' && to.coord[1] === 0 },
  ],
  afterAction(tx) {
    // A variable is an ordinary value, which may have more fields than are asked for.
    const _column: { x: number } = tx.vars.camp;
  },
});

const state = game.init();
game.step(state, { type: 'march', seat: 'north', payload: { id: 'knight', to: at('field', [2, 0]) } });
game.step(state, { type: 'march', seat: 'north', payload: { id: 'knight', to: at('roads', 'inn') } });
game.step(state, { type: 'discard', seat: 'north', payload: { ids: ['ace'] } });
game.step(state, { type: 'pass', seat: 'north' });
game.step(state, { type: 'bare', seat: 'north', payload: { id: 'ace' } });
game.step(state, { type: 'checked', seat: 'north', payload: { round: 2 } });
game.step(state, {
  type: 'build',
  seat: 'north',
  payload: { kind: 'wall', site: at('field', [0, 0]), shelves: [], name: 'Keep' },
});
// @ts-expect-error choice
game.step(state, { type: 'discard', seat: 'north', payload: { idz: ['ace'] } });
// @ts-expect-error missing choice
game.step(state, { type: 'march', seat: 'north', payload: { id: 'knight' } });
// @ts-expect-error a square board has cells
game.step(state, { type: 'march', seat: 'north', payload: { id: 'knight', to: at('field', 'inn') } });
// @ts-expect-error payload type
game.step(state, { type: 'checked', seat: 'north', payload: { round: '2' } });

for (const move of game.moves(state, 'north')) {
  expectTypeOf(move).toEqualTypeOf<ActionOf<typeof game>>();
  createMatch(game).dispatch(move);
  game.options(state, move);
}
// @ts-expect-error seat
game.moves(state, 'nort');

game.options(state, { type: 'march', seat: 'north' });
const offer = game.options(state, { type: 'march', seat: 'north', payload: { id: 'knight' } });
expectTypeOf(offer!.choice).toEqualTypeOf<'id' | 'to'>();
game.options(state, { type: 'march', seat: 'north', payload: { [offer!.choice]: offer!.options[0] } });
for (const { type } of game.actions(state, 'north')) game.options(state, { type, seat: 'north' });
// @ts-expect-error action
game.options(state, { type: 'marhc', seat: 'north' });
// @ts-expect-error choice
game.options(state, { type: 'march', seat: 'north', payload: { di: 'knight' } });
// @ts-expect-error a choice of another action
game.options(state, { type: 'march', seat: 'north', payload: { ids: [] } });
// @ts-expect-error seat
game.options(state, { type: 'march', seat: 'nort' });

// Code that plays any game takes this one.
game satisfies Game;

// A variable that holds one location can hold another of its kind.
let _stop = at('roads', 'inn');
_stop = at('roads', 'mill');

defineGame({
  id: 'unfinished',
  version: 1,
  seats: ['north'],
  containers: {},
  // @ts-expect-error an action ends with run
  actions: (action) => ({ wait: action.choose('hours', [1, 2]) }),
});
