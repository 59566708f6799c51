import { describe, expect, test } from 'vitest';
import { at, board, deck, hand, pile, slots, squareLayout } from 'waygate';
import { z } from 'zod';
import { log, playing } from '../flow/fixture';

const cell = (x) => at('field', [x, 0]);

const skirmish = () =>
  playing({
    turns: true,
    containers: {
      field: board(squareLayout({ width: 7, height: 1 }), { fog: { sight: 3 } }),
      northHand: hand('north'),
      deck: deck(),
      pile: pile(),
      market: slots(['left', 'right']),
    },
    resources: { mana: { start: 1 } },
    setup(tx) {
      tx.spawn({ id: 'knight', owner: 'north' }, cell(0));
      tx.spawn({ id: 'mask', owner: 'east', faceDown: true }, cell(2));
      tx.spawn({ id: 'lurker', owner: 'south' }, cell(6));
      for (const [id, cost] of [
        ['imp', 1],
        ['dragon', 5],
        ['rat', 0],
      ])
        tx.spawn({ id, cost }, 'northHand');
      tx.spawn({ id: 'ace' }, 'deck');
      tx.spawn({ id: 'rope' }, at('market', 'left'));
    },
    actions: (action) => ({
      summon: action
        .choose('id', (seen) => seen.mine('northHand'))
        .choose('to', (seen) => seen.empty('field'))
        .run((tx, { id, to }) => {
          tx.pay({ mana: tx.entity(id).cost });
          tx.move(id, to);
        }),
      discard: action
        .chooseMany('ids', { min: 1, max: 2 }, (seen) => seen.mine('northHand'))
        .choose('to', ['pile', 'deck'])
        .run((tx, { ids, to }) => log(tx, [ids, to])),
      draw: action.when((seen) => seen.count('deck') > 0).run((tx) => void tx.draw('deck', 'northHand')),
      never: action.when(() => false).run(() => {}),
      say: action.input('text', z.string().trim().max(5)).run((tx, { text }) => log(tx, text)),
      resign: action.anyTime().run((tx) => tx.eliminate(tx.seat)),
      pass: (tx) => tx.endTurn(),
    }),
  });

describe('a payload', () => {
  test.each([
    ['an option that is not offered', 'summon', { id: 'ace', to: cell(1) }],
    ['a cell with a face-down piece', 'summon', { id: 'imp', to: cell(2) }],
    ['a missing choice', 'summon', { id: 'imp' }],
    ['another key', 'summon', { id: 'imp', to: cell(1), free: true }],
    ['another key inside an option', 'summon', { id: 'imp', to: { ...cell(1), x: 1 } }],
    ['no payload', 'summon', undefined],
    ['a payload that is no object', 'draw', null],
    ['too few picks', 'discard', { ids: [], to: 'pile' }],
    ['too many picks', 'discard', { ids: ['imp', 'rat', 'dragon'], to: 'pile' }],
    ['a pick made twice', 'discard', { ids: ['imp', 'imp'], to: 'pile' }],
    ['a pick outside a list', 'discard', { ids: 'imp', to: 'pile' }],
    ['an action whose condition fails', 'never', undefined],
  ])('is refused for %s', (_, type, payload) =>
    expect(skirmish().attempt('north', type, payload).code).toBe('not_offered'),
  );

  test('reaches the rule with its picks in the order of the options, and its input parsed', () => {
    const t = skirmish();
    t.act('north', 'discard', { to: 'pile', ids: ['rat', 'imp'] });
    t.act('north', 'say', { text: ' hi ' });
    expect(t.log()).toEqual([[['imp', 'rat'], 'pile'], 'hi']);
    expect(t.attempt('north', 'say', { text: 'far too long' }).code).toBe('invalid_payload');
  });
});

test('moves are those that the choices offer and the rule takes, whatever the fog hides', () => {
  const t = skirmish();
  const moves = t.moves('north');
  const summons = moves
    .filter(({ type }) => type === 'summon')
    .map(({ payload }) => `${payload.id} ${payload.to.coord[0]}`);
  expect(summons).toEqual(['imp', 'rat'].flatMap((id) => [1, 3, 4, 5, 6].map((x) => `${id} ${x}`)));
  expect([...new Set(moves.map(({ type }) => type))]).toEqual(['discard', 'draw', 'summon']);
  expect(moves).toContainEqual({ type: 'draw', seat: 'north' });
  expect(t.moves('east')).toEqual([]);
  expect(t.act('north', 'summon', { id: 'rat', to: cell(6) }).fizzled.code).toBe('destination_blocked');
});

test('game.actions names what a seat can start, with free input and anyTime actions', () => {
  const { game, match } = skirmish();
  expect(game.actions(match.state, 'north').map(({ type }) => type)).toEqual([
    'discard',
    'draw',
    'resign',
    'say',
    'summon',
  ]);
  expect(game.actions(match.state, 'east')).toEqual([{ type: 'resign', anyTime: true }]);
});

describe('options', () => {
  test('lead one choice at a time to a move, with no dead end', () => {
    const t = skirmish();
    expect(t.options('north', 'summon')).toEqual({ choice: 'id', options: ['imp', 'rat'] });
    expect(t.options('north', 'summon', { id: 'imp' }).options).toEqual([1, 3, 4, 5, 6].map(cell));
    expect(t.options('north', 'summon', { id: 'imp', to: cell(1) })).toBeNull();
    expect(t.options('north', 'draw')).toBeNull();
    expect(t.options('north', 'say')).toEqual({ choice: 'text', options: [], input: true });
  });

  test('say when a list of picks may stop', () => {
    const t = skirmish();
    const where = { choice: 'to', options: ['pile', 'deck'] };
    expect(t.options('north', 'discard')).toEqual({ choice: 'ids', options: ['imp', 'dragon', 'rat'], many: true });
    expect(t.options('north', 'discard', { ids: ['rat'] })).toEqual({
      choice: 'ids',
      options: ['imp', 'dragon'],
      many: true,
      canStop: true,
      next: where,
    });
    expect(t.options('north', 'discard', { ids: ['rat', 'imp'] })).toEqual(where);
    expect(t.options('north', 'discard', { ids: ['rat'], to: 'pile' })).toBeNull();
  });

  test.each([
    ['east', 'summon', {}],
    ['north', 'summon', { id: 'ace' }],
    ['north', 'summon', { id: 'dragon', to: cell(1) }],
    ['north', 'summon', 7],
    ['north', 'never', {}],
    ['north', 'pass', {}],
    ['north', 'constructor', {}],
    ['west', 'draw', {}],
  ])('are empty for %s, %s and %j', (seat, type, payload) =>
    expect(skirmish().options(seat, type, payload).options).toEqual([]),
  );
});

describe('five of forty', () => {
  const cards = Array.from({ length: 40 }, (_, i) => i);
  const drafting = (check) => {
    let runs = 0;
    const t = playing({
      actions: (action) => ({
        keep: action.chooseMany('cards', { min: 5, max: 5 }, cards).run((tx, { cards: kept }) => {
          runs++;
          if (!check(kept)) tx.refuse('no', 'Not those.');
        }),
      }),
    });
    return { ...t, runs: () => runs };
  };

  test('are checked, offered and listed without expanding the combinations', () => {
    const t = drafting(() => true);
    t.act('north', 'keep', { cards: [39, 3, 17, 8, 0] });
    expect(t.options('north', 'keep', { cards: [39, 3] }).options).toEqual(
      cards.filter((card) => card !== 39 && card !== 3),
    );
    expect(t.game.moves(t.match.state, 'north').next().value.payload).toEqual({ cards: [0, 1, 2, 3, 4] });
    expect(t.runs()).toBeLessThan(45);
  });

  test('stop with a clear error if the rule refuses nearly all of them', () => {
    expect(() => drafting(() => false).options('north', 'keep')).toThrow(/"keep" has had 100000 payloads tried/);
  });
});

test('seen.mine and seen.empty go by what the seat sees', () => {
  const t = playing({
    containers: {
      northHand: hand('north'),
      table: pile(),
      row: slots(['a', 'b']),
      traps: slots(['x'], { visibleTo: 'nobody' }),
    },
    setup(tx) {
      tx.spawn({ id: 'stolen', owner: 'east' }, 'northHand');
      tx.spawn({ id: 'own', owner: 'north' }, 'table');
      tx.spawn({ id: 'theirs', owner: 'east' }, at('row', 'a'));
      tx.spawn({ id: 'buried', owner: 'north' }, 'traps');
    },
    actions: { tell: (tx) => log(tx, [tx.seen.mine(), tx.seen.empty('row'), tx.seen.empty('traps')]) },
  });
  expect(t.act('north', 'tell').look).toBeNull();
  expect(t.log()).toEqual([[['stolen', 'own'], [at('row', 'b')], [at('traps', 'x')]]]);
});

test.each([
  [(action) => action.choose('a', [1]), /has no rule/],
  [(action) => action.choose('a', [1]).choose('a', [2]), /two choices named "a"/],
  [(action) => action.choose('a', 'abc'), /Give a list/],
  [(action) => action.during('nigth').run(() => {}), /"nigth" is not defined/],
  [
    (action) =>
      action
        .anyTime()
        .prompt()
        .run(() => {}),
    /only when it is asked/,
  ],
])('a mistake in an action is named: %#', (build, message) => {
  expect(() => playing({ actions: (action) => ({ act: build(action) }) })).toThrow(message);
});
