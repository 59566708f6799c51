import { describe, expect, test } from 'vitest';
import { at, bag, board, deck, hand, squareLayout } from 'waygate';
import { spawnAll, table } from '../../support/table';

const cell = (x) => at('field', [x, 0]);

const scene = (seed = 'test') =>
  table(
    {
      containers: {
        field: board(squareLayout({ width: 9, height: 1 }), { fog: { sight: 1 } }),
        deck: deck(),
        pool: bag({ visibleTo: ['north'] }),
        southHand: hand('south'),
      },
      seatVars: { plan: 0 },
      resources: { gold: { start: 3 } },
      gates: { near: { mode: 'latching', plates: [cell(0)] }, far: { mode: 'latching', doorway: [cell(5)] } },
      setup(tx) {
        tx.spawn({ id: 'scout', owner: 'north' }, cell(0));
        tx.spawn({ id: 'mask', owner: 'south', faceDown: true }, cell(1));
        tx.spawn({ id: 'troll', owner: 'south' }, cell(8));
        spawnAll(tx, ['ace', 'two'], 'deck');
        spawnAll(tx, ['ruby', 'jade'], 'pool');
      },
    },
    seed,
  );

test.each<[string, unknown[], unknown]>([
  ['entity', ['scout'], { id: 'scout', owner: 'north' }],
  ['entity', ['troll'], undefined],
  ['entity', ['mask'], undefined],
  ['contents', ['field'], ['scout']],
  ['count', ['field'], 2],
  ['occupants', [cell(1)], []],
  ['contents', ['deck'], []],
  ['count', ['deck'], 2],
  ['contents', ['pool'], ['jade', 'ruby']],
  ['containerOf', ['ruby'], 'pool'],
  ['locationOf', ['ruby'], undefined],
  ['distance', ['scout', 'troll'], Infinity],
  ['sees', ['south', 'scout'], false],
  ['seatVars', ['north'], { plan: 0 }],
  ['seatVars', ['south'], {}],
  ['balance', ['gold', 'north'], 3],
  ['balance', ['gold', 'south'], undefined],
  ['isOpen', ['near'], true],
  ['isOpen', ['far'], undefined],
])('tx.seen.%s of %j is %j, and no look', (read, args, value) => {
  expect(scene().play((tx) => void expect(tx.seen[read](...args)).toEqual(value)).look).toBeNull();
});

test('tx.seen follows the writes of its step, and has no state', () => {
  scene().play((tx) => {
    tx.reveal('troll');
    expect(tx.seen.locationOf('troll')).toEqual(cell(8));
    expect(() => tx.seen.state).toThrow('has no state');
  });
});

describe('tx.newId', () => {
  const recruit = (t, seat) => {
    let id: any;
    const step = t.play((tx) => {
      id = tx.newId('u');
      tx.spawn({ id }, 'southHand');
    }, seat);
    return { id, step };
  };

  test("tells nothing of another seat's spawns", () => {
    const [quiet, busy] = [scene(), scene()];
    const theirs = Array.from({ length: 7 }, () => recruit(busy, 'south').id);
    const mine = [0, 1].map(() => recruit(busy, 'north').id);
    expect([0, 1].map(() => recruit(quiet, 'north').id)).toEqual(mine);
    expect(new Set([...mine, ...theirs]).size).toBe(9);
    expect(mine[0]).toMatch(/^u\w{12}$/);
  });

  test('cannot be foreseen without the seed', () => {
    expect(recruit(scene('a'), 'north').id).not.toBe(recruit(scene('b'), 'north').id);
  });

  test("draws nothing and is no look, where an id of the rule's own is one", () => {
    const t = scene();
    const { step } = recruit(t, 'north');
    expect([step.look, step.state.random]).toEqual([null, step.previous.random]);
    expect(t.play((tx) => tx.spawn({ id: 'u8' }, 'southHand')).look).toBe('whether there is an entity "u8"');
    expect(t.play((tx) => tx.openPortal({ id: tx.newId(), from: 'deck', to: 'pool' })).look).toBeNull();
  });
});
