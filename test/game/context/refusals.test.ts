import { describe, expect, test } from 'vitest';
import { at, board, deck, defineGame, garrison, hand, inside, pile, squareLayout } from 'waygate';
import { z } from 'zod';

const HIDDEN = ['top', 'held', 'lurker', 'masked', 'ship', 'crew'];

/** South cannot see any of `HIDDEN`. With `prefix`, they go by other ids, so those ids name nothing. */
function gameWith(action, prefix = ''): any {
  return defineGame({
    id: 'refusals',
    version: 1,
    seats: ['north', 'south'],
    containers: {
      field: board(squareLayout({ width: 8, height: 2 }), { fog: { sight: 2 } }),
      deck: deck(),
      northHand: hand('north'),
      table: pile(),
      hold: garrison({ of: (entity) => entity.host === true }),
    },
    portals: [
      { id: 'recall', from: 'field', to: 'table' },
      { id: 'embark', from: 'field', to: 'hold' },
    ],
    vars: { note: null },
    setup(tx) {
      tx.spawn({ id: 'mine', owner: 'south' }, at('field', [0, 0]));
      tx.spawn({ id: 'theirs', owner: 'north' }, at('field', [2, 0]));
      tx.spawn({ id: `${prefix}top` }, 'deck');
      tx.spawn({ id: `${prefix}held`, owner: 'north' }, 'northHand');
      tx.spawn({ id: `${prefix}lurker`, owner: 'north' }, at('field', [7, 0]));
      tx.spawn({ id: `${prefix}masked`, owner: 'north', faceDown: true }, at('field', [0, 1]));
      tx.spawn({ id: `${prefix}ship`, owner: 'north', host: true }, at('field', [6, 0]));
      tx.spawn({ id: `${prefix}crew`, owner: 'north' }, inside('hold', `${prefix}ship`));
    },
    actions: { act: action },
  } as any);
}

function answer(game, payload) {
  const step = game.step(game.init({ seed: 's' }), { type: 'act', seat: 'south', payload });
  return JSON.stringify(step.ok ? game.delta(step, 'south') : step);
}

function expectNoOracle(action, payloadOf = (id): unknown => id) {
  const [real, other] = [gameWith(action), gameWith(action, 'other ')];
  for (const id of HIDDEN) expect(answer(real, payloadOf(id)), id).toBe(answer(other, payloadOf(id)));
}

const report = (read) => (tx, payload) => tx.emit('read', read(tx, payload) ?? null);

describe('a hidden id gets the answer of one that does not exist', () => {
  test.each<[string, (tx, id) => unknown]>([
    ['own', (tx, id) => tx.own(id)],
    ['visible', (tx, id) => tx.visible(id)],
    ['entity', (tx, id) => tx.entity(id)],
    ['locationOf', (tx, id) => tx.locationOf(id)],
    ['containerOf', (tx, id) => tx.containerOf(id)],
    ['mountOf', (tx, id) => tx.mountOf(id)],
    ['distance', (tx, id) => `${tx.distance('mine', id)} ${tx.distance(id, 'mine')}`],
    ['sees', (tx, id) => tx.sees('north', id)],
    ['remove', (tx, id) => tx.remove(id)],
    ['update', (tx, id) => tx.update(id, () => {})],
    ['move', (tx, id) => tx.move(id, 'table')],
    ['mount, as rider', (tx, id) => tx.mount(id, 'mine')],
    ['mount, as mount', (tx, id) => tx.mount('mine', id)],
    ['transit', (tx, id) => tx.transit([{ id, edgeId: 'recall' }])],
    ['tryTransit', (tx, id) => tx.tryTransit([{ id, edgeId: 'recall' }])],
    ['route', (tx, id) => tx.route(id, 'table')],
    ['follow', (tx, id) => tx.follow(id, { kind: 'portal', edgeId: 'recall' })],
    ['reorder', (tx, id) => tx.reorder('deck', [id])],
    ['reveal', (tx, id) => tx.reveal(id)],
  ])('in tx.%s', (_, call) => expectNoOracle(report(call)));

  test.each<[string, (tx, zone) => unknown]>([
    ['contents', (tx, zone) => tx.contents(zone)],
    ['count', (tx, zone) => tx.count(zone)],
    ['occupants', (tx, zone) => tx.occupants(at(zone, 0))],
    ['spawn', (tx, zone) => tx.spawn({ id: 'new' }, zone)],
    ['move', (tx, zone) => tx.move('mine', zone)],
    ['transit', (tx, to) => tx.transit([{ id: 'mine', edgeId: 'embark', to }])],
    ['route', (tx, zone) => tx.route('mine', zone)],
    ['draw, from it', (tx, zone) => tx.draw(zone, 'table')],
    ['draw, to it', (tx, zone) => tx.draw('deck', zone)],
    ['pick', (tx, zone) => tx.pick(zone)],
    ['peek', (tx, zone) => tx.peek(zone)],
    ['shuffle', (tx, zone) => tx.shuffle(zone)],
    ['openPortal', (tx, to) => tx.openPortal({ id: 'new', from: 'table', to })],
  ])('as the host of a garrison in tx.%s', (_, call) => {
    expectNoOracle(report(call), (id) => inside('hold', id));
    expectNoOracle(report((tx, id) => call(tx, inside('hold', id))));
  });

  test('wherever the payload holds it', () => {
    const moveAll = (tx, ids) => {
      for (const id of ids) tx.move(id, 'table');
    };
    expectNoOracle(
      (tx, { a }) => moveAll(tx, a[0].b),
      (id) => ({ a: [{ b: ['mine', id] }] }),
    );
    expectNoOracle(
      report((tx, orders) => [0, 1].map(() => Object.keys(orders).map((id) => tx.containerOf(id) ?? null))),
      (id) => ({ [id]: 1 }),
    );
    expectNoOracle({ payload: z.array(z.string()).transform((ids) => new Set(ids)), run: moveAll }, (id) => [id]);
    expectNoOracle({ payload: z.string().trim(), run: (tx, id) => tx.move(id, 'table') }, (id) => ` ${id}`);
  });

  test('after a check of its format by hand', () => {
    expectNoOracle((tx, id) => (/^[a-z]+$/.test(id) ? tx.move(id, 'table') : tx.refuse('bad_id', 'Bad id.')));
  });

  test('when the rule builds the id and asks tx.own or tx.visible', () => {
    expectNoOracle(
      (tx, id) => tx.own(id.toLowerCase()),
      (id) => id.toUpperCase(),
    );
    expectNoOracle(
      (tx, id) => tx.visible(id.toLowerCase()),
      (id) => id.toUpperCase(),
    );
  });

  test('in reads through the game inside an action', () => {
    const [real, other] = ['', 'other '].map((prefix) => {
      const game = gameWith(
        report((tx, id) => game.locationOf(tx.state, id)),
        prefix,
      );
      return game;
    });
    for (const id of HIDDEN) expect(answer(real, id)).toBe(answer(other, id));
  });
});

describe('a guess in a payload is no oracle', () => {
  const burn = (tx) => tx.move(tx.pick('deck'), 'northHand');

  test('when the rule ignores it, and handles that very entity', () => {
    expectNoOracle(burn, (id) => ({ junk: id, [id]: [inside('hold', id)] }));
    expect(answer(gameWith(burn), { junk: 'top' })).toContain('"type":"moved"');
  });

  test('when the rule looks it up, and then handles that very entity', () => {
    const rule = (tx, { id }) => {
      tx.emit('found', tx.entity(id) ?? null);
      burn(tx);
    };
    expectNoOracle(rule, (id) => ({ id }));
    expectNoOracle(rule, (id) => ({ id: `${id}\uffff0`, junk: id }));
  });

  test('when the rule stores it', () => {
    expectNoOracle((tx, text) => tx.setVar('note', text));
    expect(
      answer(
        gameWith((tx, text) => tx.setVar('note', text)),
        'top',
      ),
    ).toContain('"value":"top"');
  });
});

test('a hidden piece is not moved by a rule that first finds it in a list', () => {
  const game = gameWith((tx, id) => tx.contents('field').includes(id) && tx.move(id, 'table'));
  expect(answer(game, 'lurker')).toContain('fizzled');
});

test('tx.own accepts my piece, and tells a visible piece of another seat from an unknown one', () => {
  const game = gameWith(report((tx, id) => tx.own(id).id));
  expect(answer(game, 'mine')).toContain('"data":"mine"');
  expect(answer(game, 'theirs')).toContain('not_yours');
  expect(answer(game, 'lurker')).toContain('unknown_entity');
});

test('an action with namesHidden may name what its seat cannot see', () => {
  const game = gameWith({ namesHidden: true, run: (tx, id) => tx.move(id, 'table') });
  expect(answer(game, 'top')).toContain('"id":"top"');
});

test("a refusal about a hidden entity of the rule's own choice does not name it", () => {
  const game = gameWith((tx) => tx.transit([{ id: tx.pick('deck'), edgeId: 'recall' }]));
  expect(JSON.parse(answer(game, null))).toEqual({
    patches: [],
    events: [
      {
        type: 'fizzled',
        code: 'fizzled',
        message: 'The action failed after it had depended on something hidden.',
      },
    ],
  });
});
