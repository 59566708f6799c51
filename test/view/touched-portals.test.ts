import { expect, test } from 'vitest';
import { applyDelta, at, board, defineGame, garrison, hand, inside, pile, squareLayout } from 'waygate';

const corridor = squareLayout({ width: 9, height: 1 });

test.each([
  ['a library layout', corridor],
  ['a hand-written layout', { ...corridor }],
])('deltas follow the ends of spawned portals into sight and out of it, on %s', (_, layout) => {
  const game = defineGame({
    id: 'ends',
    version: 1,
    seats: ['north', 'south'],
    containers: {
      field: board(layout, { fog: { sight: 1 } }),
      hand: hand('south'),
      pile: pile(),
      hold: garrison({ of: ({ id }) => id === 'cart' }),
    },
    setup(tx) {
      tx.spawn({ id: 'scout', owner: 'north' }, at('field', [0, 0]));
      tx.spawn({ id: 'cart', owner: 'south' }, 'hand');
      tx.openPortal({ id: 'well', from: at('field', [3, 0]), to: at('field', [7, 0]), trigger: 'request' });
      tx.openPortal({ id: 'hatch', from: inside('hold', 'cart'), to: at('field', [5, 0]) });
    },
    actions: { move: { namesHidden: true, run: (tx, { id, to }) => tx.move(id, to) } },
  });
  const moves = [
    ...[2, 3, 6, 8, 0].map((x) => ['north', 'scout', at('field', [x, 0])]),
    ['south', 'cart', 'pile'],
    ['south', 'cart', 'hand'],
  ];
  let state = game.init({ seed: 'ends' });
  let view = game.view(state, 'north');
  const shown = moves.map(([seat, id, to]) => {
    const step = game.step(state, { type: 'move', seat, payload: { id, to } });
    state = step.state;
    view = applyDelta(view, game.delta(step, 'north'));
    expect(view).toEqual(game.view(state, 'north'));
    return Object.keys(view.portals).sort();
  });
  expect(shown).toEqual([['well'], ['well'], ['hatch', 'well'], ['well'], [], ['hatch'], []]);
});
