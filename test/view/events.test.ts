import { expect, test } from 'vitest';
import { at, board, deck, hand, pile, squareLayout, zone } from 'waygate';
import { spawnAll, table } from '../support/table';

const grid = (width) => squareLayout({ width, height: 1 });

test('a chain through a hidden zone shows no form but the first and last', () => {
  const t = table({
    containers: { field: board(grid(3)), limbo: zone() },
    portals: [
      { id: 'in', from: at('field', [1, 0]), to: 'limbo', becomes: { form: 'wraith' } },
      { id: 'out', from: 'limbo', to: at('field', [2, 0]), trigger: 'enter', becomes: { form: 'knight' } },
    ],
    setup: (tx) => tx.spawn({ id: 'hero', form: 'squire' }, at('field', [0, 0])),
  });
  const told = JSON.stringify(
    t.game.delta(
      t.play((tx) => tx.move('hero', at('field', [1, 0]))),
      'south',
    ),
  );
  expect(told).toContain('knight');
  expect(told).not.toContain('wraith');
});

test('a portal is not named where it would tell what passed, or which end of a hidden order it took', () => {
  const toldOf = (id, edgeId, viewer) => {
    const t = table({
      containers: { northHand: hand('north'), field: board(grid(1)), table: pile(), deck: deck() },
      portals: [
        ...['trap', 'beast'].map((kind) => ({
          id: kind,
          from: 'northHand',
          to: at('field', [0, 0]),
          allows: (card) => card.id === kind,
        })),
        ...['top', 'bottom'].map((insert) => ({ id: insert, from: 'table', to: 'deck', insert })),
      ],
      setup(tx) {
        spawnAll(tx, ['trap', 'beast'], 'northHand', { owner: 'north', faceDown: true });
        tx.spawn({ id: 'ace' }, 'table');
      },
    });
    return t.game.delta(
      t.play((tx) => tx.transit([{ id, edgeId }])),
      viewer,
    );
  };
  expect(toldOf('trap', 'trap', 'south')).toEqual(toldOf('beast', 'beast', 'south'));
  expect(toldOf('ace', 'top', 'south')).toEqual(toldOf('ace', 'bottom', 'south'));
  expect(toldOf('trap', 'trap', 'north').events[0].edgeId).toBe('trap');
});

test("a rejection's reason, variables and the author's events go only to those they are for", () => {
  const t = table({
    containers: { field: board(grid(2)), deck: deck() },
    portals: [{ id: 'shut', from: at('field', [1, 0]), to: 'deck', open: () => false }],
    vars: { round: 1 },
    seatVars: { bid: 0 },
    secrets: { code: 0 },
    resources: { gold: { start: 0 } },
    setup: (tx) => tx.spawn({ id: 'pawn' }, at('field', [0, 0])),
  });
  const rejection = (viewer, step) => t.game.delta(step, viewer).events[1];
  const moved = t.play((tx) => tx.move('pawn', at('field', [1, 0])));
  expect(rejection('north', moved).code).toBe('inactive');
  expect(rejection('south', moved)).toEqual({ type: 'rejected', id: 'pawn', code: null, message: null });

  const step = t.play((tx) => {
    tx.setVar('round', 2);
    tx.setSeatVar('north', 'bid', 7);
    tx.setSecret('code', 9);
    tx.gain({ gold: 3 });
    tx.emit('whisper');
  });
  const paths = (viewer) => t.game.delta(step, viewer).patches.map(({ path }) => path);
  expect(paths('north')).toEqual(['/resources/gold/north', '/seatVars/bid', '/vars/round']);
  expect(t.game.delta(step, 'north').events).toEqual([{ type: 'custom', name: 'whisper', data: null }]);
  expect(t.game.delta(step, 'south')).toEqual({
    patches: [{ op: 'replace', path: '/vars/round', value: 2 }],
    events: [],
  });
});
