import { applyPatches, produce, setAutoFreeze } from 'immer';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { at, board, deck, defineGame, garrison, hand, ownerHand, pile, slots, squareLayout } from 'waygate';
import { z } from 'zod';
import { table } from '../support/table';

const duel = () =>
  table({
    turns: true,
    containers: { field: board(squareLayout({ width: 3, height: 3 })), pile: pile() },
    vars: { log: [], score: { north: 0 } },
    setup: (tx) => tx.spawn({ id: 'knight', owner: 'north', stats: { hp: 3 } }, at('field', [0, 0])),
    actions: {
      pass: (tx) => tx.endTurn(),
      resign: { anyTurn: true, run: (tx) => tx.finish({ winners: ['north'], reason: 'resigned' }) },
      move: (tx, { id, to, edgeId }) => tx.move(tx.own(id).id, to, { edgeId }),
      zod: { payload: z.object({ n: z.number().default(7) }), run: (tx, { n }) => tx.setVar('log', [n]) },
      valibot: { payload: v.object({ n: v.number() }), run() {} },
      slow: { payload: z.number().refine(async () => true), run() {} },
    },
  });

describe('actions from clients', () => {
  const move = (payload) => ({ type: 'move', seat: 'north', payload: { id: 'knight', to: 'pile', ...payload } });
  test.each([
    [null, 'invalid_action'],
    [{ type: 'fly', seat: 'north' }, 'unknown_action'],
    [{ type: 'constructor', seat: 'north' }, 'unknown_action'],
    [{ type: 'pass', seat: 'west' }, 'unknown_seat'],
    [{ type: 'pass' }, 'unknown_seat'],
    [{ type: 'pass', seat: 'south' }, 'out_of_turn'],
    [{ type: 'zod', seat: 'north', payload: { n: 'one' } }, 'invalid_payload'],
    [{ type: 'valibot', seat: 'north' }, 'invalid_payload'],
    [{ type: 'pass', seat: 'north', payload: { n: Number.NaN } }, 'invalid_payload'],
    [{ type: 'pass', seat: 'north', payload: 'x'.repeat(2 << 20) }, 'invalid_payload'],
    [move({ id: 'nobody' }), 'unknown_entity'],
    [move({ id: { id: 'knight' } }), 'unknown_entity'],
    [move({ to: 'attic' }), 'unknown_container'],
    [move({ to: at('field', [9, 9]) }), 'invalid_location'],
    [move({ to: at('field', [0.5, 1]) }), 'invalid_location'],
    [move({ to: at('field', 'b2') }), 'invalid_location'],
    [move({ to: at('pile', [0, 0]) }), 'invalid_location'],
    [move({ to: null }), 'invalid_location'],
    [move({ edgeId: 'stairs' }), 'unknown_edge'],
    [move({ edgeId: 4 }), 'unknown_edge'],
  ])('case %# is refused with a code, and the state is the same object', (action, code) => {
    const { game, state } = duel();
    expect(game.step(state, action)).toEqual({ ok: false, code, message: expect.any(String) });
    expect(game.reducer(state, action)).toBe(state);
  });

  test('a schema names the field, and the rule gets its output', () => {
    const { game, state } = duel();
    expect(game.step(state, { type: 'valibot', seat: 'north', payload: { n: '1' } }).message).toMatch(/^payload\.n: /);
    const step = game.step(state, { type: 'zod', seat: 'north', payload: {}, junk: 1 });
    expect([step.state.vars.log, step.action]).toEqual([[7], { type: 'zod', seat: 'north', payload: {} }]);
    expect(() => game.step(state, { type: 'slow', seat: 'north', payload: 1 })).toThrow('asynchronous');
  });

  test('turns go round, and nothing is taken after the end', () => {
    const { game, state } = duel();
    const passed = ['north', 'south'].reduce((now, seat) => game.reducer(now, { type: 'pass', seat }), state);
    expect(passed.turn).toEqual({ seat: 'north', number: 3 });
    const over = game.reducer(passed, { type: 'resign', seat: 'south' });
    expect(over.outcome).toEqual({ winners: ['north'], reason: 'resigned' });
    expect(game.step(over, { type: 'resign', seat: 'north' }).code).toBe('game_over');
  });

  test("another seat's piece is not yours", () => {
    expect(duel().refusal((tx) => tx.own('knight'), 'south')).toBe('not_yours');
  });
});

test("what is in a seat's hand is its own, whoever owns it", () => {
  const t = table({ containers: { north: hand('north', { visibleTo: 'everyone' }) } });
  t.play((tx) => {
    tx.spawn({ id: 'plain' }, 'north');
    tx.spawn({ id: 'stolen', owner: 'south' }, 'north');
  });
  const refusals = (seat) => ['plain', 'stolen'].map((id) => t.refusal((tx) => tx.own(id), seat));
  expect([refusals('north'), refusals('south')]).toEqual([
    [undefined, undefined],
    ['not_yours', 'not_yours'],
  ]);
});

test('an update may return the new entity, and a rule may not return a refusal', () => {
  const t = duel();
  t.play((tx) => tx.update('knight', (knight) => ({ ...knight, rank: 2 })));
  t.play((tx) => tx.update('knight', (knight) => Object.assign(knight.stats, { id: 'knight' })));
  expect(t.entity('knight')).toEqual({ id: 'knight', owner: 'north', rank: 2, stats: { hp: 3, id: 'knight' } });
  expect(() => t.attempt((tx) => tx.update('knight', { rank: 3 }))).toThrow('needs a function');
  expect(() => t.attempt(() => ({ ok: false, code: 'no' }))).toThrow('Call tx.refuse');
  expect(() => squareLayout({ width: 2, height: 2, isWall: ((x, y) => x === y) as any })).toThrow('with the brackets');
});

describe('one action is one step', () => {
  test('several commits give one patch list, and tx.state is a frozen snapshot each time', () => {
    const t = duel();
    const seen: any[] = [];
    t.play((tx) => {
      for (const x of [1, 2]) {
        tx.move('knight', at('field', [x, 0]));
        seen.push(tx.state);
      }
      tx.move('knight', 'pile');
    });
    expect(seen.map((state) => [Object.isFrozen(state), t.game.locationOf(state, 'knight').coord])).toEqual([
      [true, [1, 0]],
      [true, [2, 0]],
    ]);
  });

  test('a refusal stands even if the rule catches it', () => {
    const rule = (tx) => {
      try {
        tx.move('knight', at('field', [9, 9]));
      } catch {}
    };
    expect(duel().refusal(rule)).toBe('invalid_location');
  });

  test("a rule's own error is thrown, and so is an async rule or a kept tx", () => {
    const t = duel();
    let kept: any;
    t.play((tx) => {
      kept = tx;
    });
    expect(() => kept.remove('knight')).toThrow('step that is over');
    expect(() => t.attempt(async () => {})).toThrow('Rules are synchronous');
    expect(() => t.attempt(() => JSON.parse('{'))).toThrow(SyntaxError);
  });

  test('a step that changes nothing gives the same state', () => {
    const t = duel();
    const step = t.attempt((tx) => tx.update('knight', () => {}));
    expect([step.state === t.state, step.patches]).toEqual([true, []]);
  });

  test('an old snapshot can be stepped again, with the same result', () => {
    const t = duel();
    const rule = (tx) => tx.spawn({ id: `roll${tx.random.int(1, 1000)}` }, 'pile');
    expect(t.attempt(rule).state).toEqual(t.attempt(rule).state);
  });
});

describe('what enters the world', () => {
  test('is copied, so a template is neither frozen nor shared', () => {
    const t = duel();
    const stats = { hp: 1 };
    const coord = [1, 1];
    t.play((tx) => {
      tx.spawn({ id: 'a', stats }, at('field', coord as any));
      tx.update('knight', (knight) => Object.assign(knight, { stats }));
      tx.setVar('score', stats);
    });
    stats.hp = 9;
    coord[0] = 2;
    expect([t.entity('a').stats, t.entity('knight').stats, t.state.vars.score]).toEqual([
      { hp: 1 },
      { hp: 1 },
      { hp: 1 },
    ]);
    expect(t.where('a').coord).toEqual([1, 1]);
  });

  test('must be JSON, keep its id and have a seat for an owner', () => {
    const t = duel();
    expect(() => t.attempt((tx) => tx.spawn({ id: 'a', born: new Date() }, 'pile'))).toThrow('entity.born');
    expect(() => t.attempt((tx) => tx.update('knight', (e) => Object.assign(e, { id: 'b' })))).toThrow(
      'changed the id',
    );
    expect(() => t.attempt((tx) => tx.setVar('scores', 1))).toThrow('"scores" is not defined');
    expect(t.refusal((tx) => tx.spawn({ id: 'a', owner: 'west' }, 'pile'))).toBe('invalid_entity');
    expect(t.refusal((tx) => tx.spawn({ id: 'knight' }, 'pile'))).toBe('duplicate_entity');
  });

  test("must pass the game's entity schema", () => {
    const t = table({ containers: { pile: pile() }, entity: z.object({ hp: z.number() }) });
    expect(t.attempt((tx) => tx.spawn({ id: 'a', hp: 'full' }, 'pile')).message).toContain('entity.hp');
  });

  test('a long variable that grows gives a short patch, and any key inside one is safe', () => {
    const t = duel();
    t.play((tx) => tx.setVar('log', new Array(1000).fill('entry')));
    expect(t.play((tx) => tx.setVar('log', [...tx.vars.log, 'last'])).patches).toHaveLength(1);
    for (const n of [1, 2]) {
      const { patches } = t.attempt((tx) => tx.setVar('score', { constructor: { prototype: n } }));
      t.state = applyPatches(t.state, patches);
    }
    expect(t.state.vars.score).toEqual({ constructor: { prototype: 2 } });
  });

  test("stays frozen when an application turns Immer's auto-freeze off", () => {
    setAutoFreeze(false);
    const { state } = duel().play((tx) => tx.move('knight', 'pile'));
    setAutoFreeze(true);
    const isFrozen = (value) =>
      Object.isFrozen(value) && (typeof value !== 'object' || Object.values(value ?? {}).every(isFrozen));
    expect(isFrozen(state)).toBe(true);
  });
});

test('a draft or a stranger in place of a state is a clear mistake', () => {
  const { game, state } = duel();
  expect(() => produce(state, (draft) => void game.step(draft, { type: 'pass', seat: 'north' }))).toThrow(
    'current(draft)',
  );
  expect(() => game.step({}, { type: 'pass', seat: 'north' })).toThrow('game.init()');
});

describe('defineGame names a typo at once', () => {
  const containers = { deck: deck(), field: board(squareLayout({ width: 2, height: 2 })) };
  const portal = (fields) => ({ portals: [{ id: 'p', from: 'deck', to: at('field', [0, 0]), ...fields }] });
  test.each([
    [{ action: {} }, 'no option "action"'],
    [{ seats: ['a', 'a'] }, 'distinct names'],
    [{ seats: ['__proto__'] }, 'cannot be the name of a seat'],
    [{ containers: { h: hand('nort') } }, '"nort", which is not a seat'],
    [{ containers: { d: deck } }, 'container "d" is a function'],
    [{ actions: { a: { rum() {} } } }, 'no option "rum"'],
    [{ vars: { a: undefined } }, 'vars.a is undefined'],
    [{ resources: { gold: { start: -1 } } }, 'min ≤ start'],
    [portal({ from: 'dek' }), 'the container "dek" is not defined'],
    [portal({ to: at('field', [2, 0]) }), 'no such location'],
    [portal({ become: {} }), 'no option "become"'],
    [portal({ becomes: { id: 'x' } }), 'an id cannot change'],
    [portal({ toll: { gold: 1 } }), 'the resource "gold" is not defined'],
    [portal({ gate: 'door' }), 'the gate "door" is not defined'],
    [portal({ to: ownerHand() }), 'needs a hand(seat)'],
    [{ portals: [...portal({}).portals, ...portal({}).portals] }, 'two portals have the id "p"'],
  ])('case %#', (change: any, message) => {
    expect(() => defineGame({ id: 'g', version: 1, seats: ['north'], containers, actions: {}, ...change })).toThrow(
      message,
    );
  });

  test('and init names a refused setup', () => {
    expect(() => table({ containers, setup: (tx) => tx.draw('deck', 'deck') })).toThrow(
      'setup was refused (not_enough)',
    );
  });
});

test('a write that throws fails the step even if the rule catches it', () => {
  const fail = () => JSON.parse('{');
  const t = table({
    containers: { deck: deck(), pile: pile(), hold: garrison({ of: ({ id }) => id === 'odd' && fail() }) },
    portals: [{ id: 'warp', from: 'deck', to: 'deck', transform: fail }],
    arrivals: [{ id: 'trap', at: 'pile', run: fail }],
    setup: (tx) => tx.spawn({ id: 'card' }, 'deck'),
  });
  const writes = [
    (tx) => tx.spawn({ id: 'odd' }, 'deck'),
    (tx) => tx.transit([{ id: 'card', edgeId: 'warp' }]),
    (tx) => tx.move('card', 'pile'),
  ];
  for (const write of writes) {
    const rule = (tx) => {
      try {
        write(tx);
      } catch {}
    };
    expect(() => t.attempt(rule)).toThrow(SyntaxError);
  }
});

test('a slot that shares its name with the hidden top card does not stop a draw', () => {
  const { game, state } = table({
    containers: { deck: deck(), row: slots(['1']) },
    setup: (tx) => tx.spawn({ id: '1' }, 'deck'),
    actions: {
      deal: (tx, slot) =>
        tx.update(tx.draw('deck', at('row', slot))[0], (card) => Object.assign(card, { dealt: true })),
    },
  });
  expect(game.entity(game.reducer(state, { type: 'deal', seat: 'north', payload: '1' }), '1').dealt).toBe(true);
});

test('any payload that is accepted can be kept in an entity', () => {
  const { game, state } = table({
    containers: { pile: pile() },
    actions: { keep: (tx, note) => tx.spawn({ id: 'a', notes: [{ note }] }, 'pile') },
  });
  const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
  const codes = [32, 33].map((depth) => game.step(state, { type: 'keep', seat: 'north', payload: nested(depth) }).code);
  expect(codes).toEqual([undefined, 'invalid_payload']);
});

test('editing an outline or a portal afterwards does not change the game', () => {
  const portal: any = { id: 'p', from: 'deck', to: at('field', [0, 0]) };
  const t = table({
    containers: { deck: deck(), field: board(squareLayout({ width: 1, height: 1 })) },
    gates: { door: { mode: 'latching', plates: [portal.to] } },
    portals: [portal],
    setup: (tx) => tx.spawn({ id: 'card' }, 'deck'),
  });
  t.game.outline().gates[0].plates.pop();
  portal.open = () => false;
  t.play((tx) => tx.transit([{ id: 'card', edgeId: 'p' }]));
  expect(t.read().isOpen('door')).toBe(true);
});
