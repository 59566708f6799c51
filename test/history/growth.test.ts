import { expect, test } from 'vitest';
import { applyDelta, at, board, createMatch, defineGame, pile, resumeMatch, squareLayout } from 'waygate';
import { Store } from '../../src/world/store';
import { checkChange } from '../support/check-change';

const note = (n) => ({ n, text: `note number ${n}` });
const scattered = (n) => `k${(n * 7919) % 1000}`;
const crowd = Array.from({ length: 50 }, (_, i) => `c${i}`);
const logs = (tx, id, n) => tx.update(id, (entity) => void entity.log.push(note(n)));

const actions: any = {
  'a list in a piece grows': (tx, n) => logs(tx, 'piece', n),
  'a list in a card grows': (tx, n) => logs(tx, 'card', n),
  'a portal opens': (tx, n) => tx.openPortal({ id: scattered(n), from: at('field', [1, 0]), to: at('field', [2, 0]) }),
  'a key is added': (tx, n) => tx.setVar('keys', { ...tx.vars.keys, [scattered(n)]: note(n) }),
  'a key is removed': (tx, n) => {
    const { [`old${n}`]: _, ...rest } = tx.vars.keys;
    tx.setVar('keys', rest);
  },
  'a queue turns over': (tx, n) => tx.setVar('list', [...tx.vars.list.slice(1), note(-n)]),
  'an item goes in the middle': (tx, n) => tx.setVar('list', tx.vars.list.toSpliced(99, 0, note(-n))),
  'an item leaves the middle': (tx) => tx.setVar('list', tx.vars.list.toSpliced(50, 1)),
  'one of two large items grows': (tx, n) => tx.setVar('pair', [tx.vars.pair[0], [note(n), ...tx.vars.pair[1]]]),
};

const notes = Array.from({ length: 200 }, (_, n) => note(n));
const game: any = defineGame({
  id: 'growth',
  version: 1,
  seats: ['me'],
  containers: { field: board(squareLayout({ width: 3, height: 1 })), pile: pile() },
  vars: {
    keys: Object.fromEntries([['__proto__', 1], ...notes.map((item) => [`old${item.n}`, item])]),
    list: notes,
    pair: [notes, notes],
  },
  setup(tx: any) {
    tx.spawn({ id: 'piece', log: [] }, at('field', [0, 0]));
    for (const id of ['card', ...crowd]) tx.spawn({ id, log: id === 'card' ? [] : notes }, 'pile');
  },
  actions: { ...actions, everyone: (tx) => crowd.forEach((id) => void logs(tx, id, 0)) },
} as any);

test.each(Object.keys(actions))('lines and deltas stay short when %s', (type) => {
  let line = '';
  let deltaLength = 0;
  const match: any = createMatch(game, { onLine: (text) => (line = text) });
  const first = JSON.stringify(match.state);
  let { view } = match.subscribe('me', (delta) => {
    view = applyDelta(view, delta);
    deltaLength = JSON.stringify(delta).length;
  });
  let step: any;
  for (let n = 1; n <= 60; n++) step = match.dispatch({ type, seat: 'me', payload: n });
  expect(Math.max(line.length, deltaLength, JSON.stringify(step.inversePatches).length)).toBeLessThan(400);
  expect(view).toEqual(game.view(match.state, 'me'));
  expect(resumeMatch(game, match.transcript()).state).toEqual(match.state);
  while (match.undo().ok);
  expect(JSON.stringify(match.state)).toBe(first);
});

test('a page full of changed entities gets fine patches too, and they share what did not change', () => {
  const step = game.step(game.init(), { type: 'everyone', seat: 'me' });
  expect(JSON.stringify(step.patches).length).toBeLessThan(crowd.length * 100);
  expect(game.entity(step.state, 'c7').log[5]).toBe(game.entity(step.previous, 'c7').log[5]);
  expect(game.check(step.state)).toBeUndefined();
});

test('a store adds a field or a table that the state lacks, and removes a field', () => {
  const before: any = Object.freeze({ old: 1, cells: [null, null] });
  const store: any = new Store(before);
  expect([store.get('extra', 3), store.filled('extra')]).toEqual([null, []]);
  store.set('extra', 200, 'x');
  store.set('unused', 1, null);
  store.setField('fresh', { a: 1 });
  store.setField('old', undefined);
  store.setField('absent', undefined);
  const change = store.total();
  expect(Object.keys(change.state).sort()).toEqual(['cells', 'extra', 'fresh']);
  expect(store.get('extra', 200)).toBe('x');
  checkChange(before, change);
});

test('a name that comes and goes within a step is in no patch', () => {
  const before = game.init();
  for (let i = 0; i < 200; i++) {
    const store = new Store(before);
    store.setNamed('rowsById', `spark${i}`, 0);
    store.setNamed('rowsById', `spark${i}`, null);
    expect(store.total().patches).toEqual([]);
  }
});
