// Compiled, never run. Each expected error must occur, or the compiler reports the directive.
import {
  applyDelta,
  at,
  board,
  createMatch,
  deck,
  defineGame,
  fields,
  garrison,
  hand,
  inside,
  ownerHand,
  slots,
  squareLayout,
  zone,
} from 'waygate';
import { z } from 'zod';

const game = defineGame({
  id: 'typed',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: {
    field: board(squareLayout({ width: 4, height: 4 })),
    hand: hand('north'),
    row: slots(['left', 'right']),
    hold: garrison({ of: (entity) => entity.kind === 'boat' }),
  },
  entity: fields<{ kind: 'unit' | 'card' | 'boat'; hp?: number }>(),
  vars: { round: 1 },
  resources: { gold: { start: 1 } },
  gates: { door: { mode: 'latching' } },
  triggers: { lever: { at: at('field', [3, 3]), opens: 'door', run: (tx) => tx.setVar('round', 2) } },
  portals: [
    {
      id: 'recall',
      from: at('field', [0, 0]),
      to: ownerHand(),
      becomes: { kind: 'card' },
      toll: { gold: 1 },
      gate: 'door',
    },
    { id: 'land', from: 'hold', to: (entity) => (entity.kind === 'card' ? 'hand' : inside('hold', 'ferry')) },
  ],
  setup(tx) {
    tx.spawn({ id: 'knight', kind: 'unit', owner: 'north' }, at('field', [1, 0]));
    // @ts-expect-error container
    tx.spawn({ id: 'a', kind: 'unit' }, 'hnad');
    // @ts-expect-error seat
    tx.spawn({ id: 'b', kind: 'unit', owner: 'nort' }, 'hand');
    // @ts-expect-error entity field
    tx.spawn({ id: 'c', kind: 'unit', hq: 1 }, 'hand');
    // @ts-expect-error variable
    tx.setVar('rounds', 1);
    // @ts-expect-error variable's type
    tx.setVar('round', 'one');
  },
  actions: {
    pass(tx) {
      tx.endTurn(tx.seat);
    },
    declared(tx, { id }: { id: string }) {
      tx.update(tx.own(id).id, (piece) => {
        piece.hp = 1;
      });
    },
    checked: {
      payload: z.object({ count: z.number() }),
      run(tx, { count }) {
        tx.pay({ gold: count });
        // @ts-expect-error the payload is the schema's output
        tx.own(count);
      },
    },
  },
});

const state = game.init();
const match = createMatch(game);
match.dispatch({ type: 'pass', seat: 'north' });
match.dispatch({ type: 'declared', seat: 'north', payload: { id: 'knight' } });
game.step(state, { type: 'checked', seat: 'south', payload: { count: 1 } });
// @ts-expect-error action
match.dispatch({ type: 'pas', seat: 'north' });
// @ts-expect-error seat
match.dispatch({ type: 'pass', seat: 'nort' });
// @ts-expect-error payload field
match.dispatch({ type: 'declared', seat: 'north', payload: { di: 'knight' } });
// @ts-expect-error missing payload
game.step(state, { type: 'declared', seat: 'north' });
// @ts-expect-error payload type
game.step(state, { type: 'checked', seat: 'north', payload: { count: '1' } });
// @ts-expect-error container
game.contents(state, 'hnad');
// @ts-expect-error seat
game.view(state, 'nort');

const view = applyDelta(game.view(state, 'north'), { patches: [] });
view.containers.field.pieces.knight?.entity.hp satisfies number | undefined;
view.containers[inside('hold', 'ferry')]?.count satisfies number | undefined;
view.containers.row.slots?.left satisfies string | null | undefined;
view.containers.field.pieces.knight?.at[0] satisfies number | undefined;
view.turn.seat satisfies 'north' | 'south';
const location = game.locationOf(state, 'knight');
if (location?.container === 'field') location.coord satisfies readonly [number, number];
if (location?.container === 'hand') location.coord satisfies number;
// @ts-expect-error a board has no count
view.containers.field.count;
// @ts-expect-error container
view.containers.hnad;

defineGame({
  id: 'seats',
  version: 1,
  seats: ['north'],
  containers: {
    deck: deck(),
    // @ts-expect-error seat
    hand: hand('nort'),
    // @ts-expect-error seat
    vault: zone({ visibleTo: ['nort'] }),
  },
  actions: {},
});

defineGame({
  id: 'portals',
  version: 1,
  seats: ['north'],
  containers: { field: board(squareLayout({ width: 4, height: 4 })), hand: hand('north'), row: deck() },
  entity: fields<{ kind: 'card' }>(),
  resources: { gold: { start: 1 } },
  gates: { door: { mode: 'latching' } },
  portals: [
    { id: 'sound', from: 'hand', to: 'row', becomes: { kind: 'card' }, toll: { gold: 1 }, gate: 'door' },
    // @ts-expect-error container
    { id: 'a', from: 'feild', to: 'hand' },
    // @ts-expect-error container in a location
    { id: 'b', from: 'hand', to: at('feild', [0, 0]) },
    // @ts-expect-error entity field
    { id: 'c', from: 'hand', to: 'row', becomes: { kind: 'crad' } },
    // @ts-expect-error resource
    { id: 'd', from: 'hand', to: 'row', toll: { glod: 1 } },
    // @ts-expect-error gate
    { id: 'e', from: 'hand', to: 'row', gate: 'dor' },
  ],
  actions: {},
});
