import { expect, test } from 'vitest';
import { bag, createMatch, deck, defineGame, exportSeatReplay, hand, pile, zone } from 'waygate';
import { spawnAll } from '../../support/table';

// Each test is a way in which game engines have been reported to leak.

const named = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}-${i}`);

const game: any = defineGame({
  id: 'leaks',
  version: 1,
  seats: ['north', 'south'],
  containers: {
    deck: deck(),
    bag: bag(),
    fan: zone({ visibleTo: ['north'], orderVisibleTo: 'everyone' }),
    northHand: hand('north'),
    table: pile(),
  },
  seatVars: { plan: '' },
  secrets: { culprit: '' },
  setup(tx) {
    spawnAll(tx, named('secret-card', 30), 'deck');
    spawnAll(tx, named('secret-token', 10), 'bag');
    tx.shuffle('deck');
    tx.draw('deck', 'northHand', 3);
    tx.draw('deck', 'fan', 20);
    tx.setSecret('culprit', tx.random.pick(named('secret-suspect', 6)));
  },
  actions: {
    draw: (tx, from: any) => void tx.draw(from, 'northHand'),
    bury: (tx, id: string) => tx.move(tx.visible(id).id, 'deck'),
    plan: (tx, plan: string) => tx.setSeatVar(tx.seat, 'plan', plan),
  },
});

/** Everything that south is sent while north plays. */
function sentToSouth(seed, play) {
  const match = createMatch(game, { seed, undo: { revealing: true } });
  const deltas: unknown[] = [];
  const { view } = match.subscribe('south', (delta) => deltas.push(delta));
  const north = (type, payload) => expect(match.dispatch({ type, seat: 'north', payload }).ok).toBe(true);
  play(north, match);
  return { match, deltas, text: JSON.stringify([view, deltas]) };
}

/** Plays on two seeds, which hide different things, and returns what south is sent in both. */
function sameOnEverySeed(play) {
  const [first, second] = ['first seed', 'second seed'].map((seed) => sentToSouth(seed, play));
  expect(game.contents(first.match.state, 'deck')).not.toEqual(game.contents(second.match.state, 'deck'));
  expect(first.text).toBe(second.text);
  expect(first.text).not.toContain('secret');
  return first;
}

const held = (match, zoneId = 'northHand') => game.contents(match.state, zoneId);

test('the first view holds no secret of the initial state', () => {
  const { match, text } = sameOnEverySeed(() => {});
  expect(match.state.secrets.culprit).toContain('secret');
  expect(text).toContain('"northHand":{"kind":"zone","count":3');
});

test('undo and redo send counts, and no earlier state', () => {
  const { deltas } = sameOnEverySeed((north, match) => {
    north('draw', 'deck');
    north('bury', held(match)[1]);
    for (const rewind of ['undo', 'undo', 'redo']) expect(match[rewind]('north').ok).toBe(true);
  });
  expect(deltas).toHaveLength(5);
});

test("a seat's log holds no action or payload, and not even the fact of a secret step", () => {
  const { match, deltas } = sameOnEverySeed((north, played) => {
    north('plan', 'secret-plan');
    north('bury', held(played)[0]);
  });
  const log: any = exportSeatReplay(game, match.transcript(), 'south');
  expect(match.transcript()).toContain('secret-plan');
  expect(JSON.stringify(log)).not.toMatch(/secret|bury|seed/);
  expect(log.deltas).toHaveLength(1);
  expect(deltas).toMatchObject([{ sequence: 1 }]);
});

test('neither the seed nor the generator reaches any view', () => {
  const { match } = sentToSouth('tell-tale', (north) => north('draw', 'bag'));
  for (const seat of ['north', 'south', null]) {
    const text = JSON.stringify(exportSeatReplay(game, match.transcript(), seat));
    expect(text).toContain('drawn');
    for (const word of ['tell-tale', match.state.random.key]) {
      expect(text).not.toContain(`${word}`);
    }
  }
});

test('a match without a seed takes 128 new bits', () => {
  const seeds = [0, 1].map(() => JSON.parse(createMatch(game).transcript().split('\n')[0]).seed);
  expect(seeds[0]).toMatch(/^[0-9a-f]{32}$/);
  expect(seeds[0]).not.toBe(seeds[1]);
});

test('a hidden draw cannot be worked out by subtracting from the bag', () => {
  const { match } = sameOnEverySeed((north) => north('draw', 'bag'));
  expect(game.view(match.state, 'south').containers.bag).toEqual({ kind: 'zone', count: 9, entities: {}, order: null });
});

test('a removal from a hidden list does not tell its position by the indexes that it patches', () => {
  const sent = [0, 7, 19].map((position) =>
    sameOnEverySeed((north, match) => north('bury', held(match, 'fan')[position])),
  );
  expect(new Set(sent.map(({ text }) => text)).size).toBe(1);
  expect(sent[0].deltas).toMatchObject([
    {
      patches: [
        { op: 'replace', path: '/containers/deck/count', value: 8 },
        { op: 'replace', path: '/containers/fan/count', value: 19 },
        { op: 'remove', path: '/containers/fan/order/19' },
      ],
    },
  ]);
});
