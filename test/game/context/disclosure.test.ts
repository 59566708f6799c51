import { describe, expect, test } from 'vitest';
import { at, board, deck, garrison, hand, inside, pile, squareLayout } from 'waygate';
import { spawnAll, table } from '../../support/table';

const cell = (x) => at('field', [x, 0]);

const scene = () =>
  table({
    containers: {
      field: board(squareLayout({ width: 9, height: 1 }), { fog: { sight: 1 } }),
      deck: deck(),
      list: deck({ visibleTo: ['north'], orderVisibleTo: 'nobody' }),
      north: hand('north'),
      south: hand('south'),
      pile: pile(),
      hold: garrison({ of: ({ id }) => id === 'flagship', capacity: 0 }),
    },
    seatVars: { plan: 0 },
    secrets: { answer: 1 },
    resources: { gold: { start: 1 } },
    setup(tx) {
      tx.spawn({ id: 'scout', owner: 'north' }, cell(0));
      tx.spawn({ id: 'flagship', owner: 'south', faceDown: true }, cell(8));
      for (const zone of ['deck', 'list', 'north', 'south']) spawnAll(tx, [`${zone}1`, `${zone}2`], zone);
    },
    actions: { guess: { namesHidden: true, run() {} } },
  });

describe('a step looks if it', () => {
  test.each([
    ['draws a hidden card', (tx) => tx.draw('deck', 'north')],
    ['draws from known cards in a hidden order', (tx) => tx.draw('list', 'north')],
    ['shows another seat a card that the actor has not seen', (tx) => tx.move('deck1', 'south')],
    ['peeks', (tx) => tx.peek('deck')],
    ['reveals', (tx) => tx.reveal('south1')],
    ['lights a cell', (tx) => tx.move('scout', cell(1))],
    ['brings a face-down piece out of the fog', (tx) => tx.move('flagship', cell(1))],
    ['reads a secret', (tx) => tx.secrets],
    ["reads another seat's variables", (tx) => tx.seatVars('south')],
    ["reads another seat's private balance", (tx) => tx.balance('gold', 'south')],
    ['reads a hidden entity', (tx) => tx.entity('south1')],
    ['says so', (tx) => tx.preventUndo()],
  ])('%s', (_, rule) => {
    expect(scene().play((tx) => void rule(tx)).look).not.toBeNull();
  });

  test('may name hidden entities', () => {
    const { game, state } = scene();
    expect(game.step(state, { type: 'guess', seat: 'north' }).look).not.toBeNull();
  });
});

test('a step looks if it shows another seat a host whose passengers the actor has not seen', () => {
  const { play } = table({
    containers: { north: hand('north'), hold: garrison({ of: ({ id }) => id === 'box', visibleTo: ['south'] }) },
    setup: (tx) => void [tx.spawn({ id: 'box' }, 'north'), tx.spawn({ id: 'gift' }, inside('hold', 'box'))],
  });
  expect(play((tx) => tx.reveal('box', ['south'])).look).not.toBeNull();
});

test.each([
  ['plays its own card', (tx) => tx.move('north1', 'pile')],
  [
    'reads what is its own, and counts',
    (tx) => [tx.seatVars('north'), tx.balance('gold', 'north'), tx.entity('scout'), tx.count('deck')],
  ],
  ["writes another seat's variable", (tx) => tx.setSeatVar('south', 'plan', 1)],
])('a step that only %s makes no look', (_, rule) => {
  expect(scene().play((tx) => void rule(tx)).look).toBeNull();
});

test.each([
  [inside('hold', 'flagship'), 'flagship'],
  [cell(8), '8'],
])('a rejection at the hidden exit %j does not name it', (to, secret) => {
  const t = scene();
  t.play((tx) => tx.openPortal({ id: 'rift', from: cell(0), to }), 'south');
  const step = t.attempt((tx) => tx.tryTransit([{ id: 'scout' }]));
  const told = [t.game.delta(step, 'north').events[0], t.attempt((tx) => tx.transit([{ id: 'scout' }])).fizzled];
  expect(told.map(({ code }) => code)).toEqual(['destination_blocked', 'fizzled']);
  expect(JSON.stringify(told)).not.toContain(secret);
  expect(step.events[0].detail).toContain(secret);
});
