import { describe, expect, test } from 'vitest';
import {
  at,
  bag,
  board,
  deck,
  garrison,
  hand,
  inside,
  ownerHand,
  pile,
  queue,
  referee,
  slots,
  squareLayout,
  zone,
} from 'waygate';
import { spawnAll, table } from '../support/table';

const grid = (width, height = 1, isWall?) => squareLayout({ width, height, isWall });
const seen = (t, viewer, container) => t.game.view(t.state, viewer).containers[container];

test('a unit that is recalled to a hidden hand is a departure and a count, in one step', async () => {
  const t = table({
    containers: { field: board(grid(3)), northHand: hand('north') },
    portals: [
      {
        id: 'recall',
        from: at('field', [2, 0]),
        to: ownerHand(),
        becomes: { kind: 'card' },
        transform: (card) => ({ ...card, rune: 'ember' }),
      },
    ],
    setup: (tx) => tx.spawn({ id: 'knight', kind: 'unit', owner: 'north' }, at('field', [0, 0])),
  });
  const first = t.state;
  const steps = [1, 2].map((x) => t.play((tx) => tx.move('knight', at('field', [x, 0]))));
  const streamOf = (seat) =>
    [
      `${seat}, first view`,
      `  ${JSON.stringify(t.game.view(first, seat).containers)}`,
      ...steps.flatMap((step, i) => {
        const { patches, events } = t.game.delta(step, seat);
        return [
          `${seat}, step ${i + 1}`,
          ...patches.map((patch) => `  patch ${JSON.stringify(patch)}`),
          ...events.map((event) => `  event ${JSON.stringify(event)}`),
          `  view  ${JSON.stringify(t.game.view(step.state, seat).containers)}`,
        ];
      }),
    ].join('\n');

  expect(streamOf('south')).not.toMatch(/card|ember/);
  await expect(`${streamOf('south')}\n\n${streamOf('north')}\n`).toMatchFileSnapshot(
    '../../golden/visibility-atomicity.txt',
  );
});

describe('zones', () => {
  const shownBy = (spec) => {
    const t = table({ containers: { it: spec }, setup: (tx) => spawnAll(tx, ['b', 'a'], 'it') });
    return ['north', 'south', null].map((viewer) => {
      const { count, entities, order = null, slots: filled = null } = seen(t, viewer, 'it');
      expect(count).toBe(2);
      const positions = order ?? (filled && Object.values(filled));
      return `${Object.keys(entities).join('')}|${positions?.map((id) => id ?? '?').join('') ?? ''}`;
    });
  };

  test.each([
    ['a deck', deck(), ['|', '|', '|']],
    ['a bag', bag(), ['|', '|', '|']],
    ['a custom zone', zone(), ['|', '|', '|']],
    ['custom slots', zone({ slots: ['x', 'y'] }), ['|', '|', '|']],
    ['a hand', hand('north'), ['ab|ba', '|', '|']],
    ['a pile', pile(), ['ab|ba', 'ab|ba', 'ab|ba']],
    ['a queue', queue(), ['ab|ba', 'ab|ba', 'ab|ba']],
    ['slots', slots(['x', 'y']), ['ab|ba', 'ab|ba', 'ab|ba']],
    ['an open bag', bag({ visibleTo: 'everyone' }), ['ab|', 'ab|', 'ab|']],
    ["a team's zone", zone({ visibleTo: ['north', 'south'], orderVisibleTo: ['south'] }), ['ab|', 'ab|ba', '|']],
    ['a fan of card backs', hand('north', { orderVisibleTo: 'everyone' }), ['ab|ba', '|??', '|??']],
  ])('%s shows north, south and a spectator these identities|order', (_, spec, expected) => {
    expect(shownBy(spec)).toEqual(expected);
  });

  test.each<[string, () => unknown]>([
    ['a hand', () => hand('nroth')],
    ['visibleTo', () => zone({ visibleTo: ['nroth'] })],
    ['visibleTo, without a list', () => zone({ visibleTo: 'north' as any })],
    ['orderVisibleTo', () => pile({ orderVisibleTo: ['nroth'] })],
    ['an option', () => pile({ visbleTo: 'nobody' } as any)],
    ['a garrison', () => garrison({ of: () => true, visibleTo: ['nroth'] })],
    ['a team', () => board(grid(2), { fog: { sight: 1, teams: [['north', 'nroth']] } })],
    ['fog', () => board(grid(2), { fogg: { sight: 1 } } as any)],
  ])('a typo in %s is an error', (_, spec) => {
    expect(() => table({ containers: { it: spec() } })).toThrow(/nroth|visbleTo|fogg|list of seats/);
  });

  test('a mistyped viewer or audience is never everyone', () => {
    const t = table({ containers: { deck: deck() }, setup: (tx) => tx.spawn({ id: 'a' }, 'deck') });
    for (const viewer of ['nroth', undefined, 'referee', 0])
      expect(() => t.game.view(t.state, viewer)).toThrow(/not a seat/);
    expect(t.refusal((tx) => tx.reveal('a', ['nroth']))).toBe('unknown_seat');
    expect(t.refusal((tx) => tx.peek('dekc'))).toBe('unknown_container');
    expect(() => t.attempt((tx) => tx.emit('x', 1, 'all'))).toThrow(/list of seats/);
    expect(Object.keys(seen(t, referee, 'deck').entities)).toEqual(['a']);
  });

  test('a peek shows one seat, until the zone is shuffled or reordered by another', () => {
    const t = table({ containers: { deck: deck() }, setup: (tx) => spawnAll(tx, ['a', 'b', 'c'], 'deck') });
    const known = () => ['north', 'south'].map((seat) => Object.keys(seen(t, seat, 'deck').entities).join(''));
    const step = t.play((tx) => tx.peek('deck', 2));
    expect(t.game.delta(step, 'north').events).toEqual([{ type: 'revealed', entities: [{ id: 'c' }, { id: 'b' }] }]);
    expect(t.game.delta(step, 'south')).toEqual({ patches: [], events: [] });
    t.play((tx) => tx.reveal('a'));
    expect(known()).toEqual(['abc', 'a']);
    t.play((tx) => tx.reorder('deck', ['c', 'b', 'a']));
    expect(known()).toEqual(['abc', '']);
    t.play((tx) => tx.shuffle('deck'));
    expect(known()).toEqual(['', '']);
  });
});

describe('boards', () => {
  const fogged = () =>
    table({
      seats: ['north', 'south', 'east'],
      containers: {
        field: board(
          grid(7, 2, ([x, y]) => x === 1 && y === 1),
          { fog: { sight: 2, teams: [['north', 'east']] } },
        ),
        hold: garrison({ of: ({ id }) => id === 'ship' }),
      },
      setup(tx) {
        tx.spawn({ id: 'scout', owner: 'north' }, at('field', [0, 1]));
        tx.spawn({ id: 'ship', owner: 'south', sight: 0 }, at('field', [6, 0]));
        tx.spawn({ id: 'crew', owner: 'south' }, inside('hold', 'ship'));
      },
    });

  test('a team sees within range and line of sight, and a spectator sees nothing', () => {
    const t = fogged();
    t.play((tx) => tx.move('ship', at('field', [2, 1])));
    expect(Object.keys(seen(t, 'north', 'field').pieces)).toEqual(['scout']);
    expect(Object.keys(seen(t, 'north', 'field').lit)).not.toContain('2,1');
    expect(seen(t, 'east', 'field')).toEqual(seen(t, 'north', 'field'));
    expect(seen(t, null, 'field')).toEqual({ kind: 'board', pieces: {}, faceDown: {}, lit: {} });
  });

  test('a move is told from the edge of sight, and a garrison comes and goes with its host', () => {
    const t = fogged();
    const told = (x) =>
      t.game.delta(
        t.play((tx) => tx.move('ship', at('field', [x, 0])), 'south'),
        'north',
      );
    t.play((tx) => tx.move('scout', at('field', [0, 0])));
    expect(told(5)).toEqual({ patches: [], events: [] });
    expect(told(2).events).toEqual([{ type: 'moved', id: 'ship', from: null, to: at('field', [2, 0]), edgeId: null }]);
    expect(seen(t, 'north', 'hold/ship')).toEqual({ kind: 'zone', count: 1, entities: {}, order: null });
    expect(told(4).events).toEqual([{ type: 'moved', id: 'ship', from: at('field', [2, 0]), to: null, edgeId: null }]);
    expect(seen(t, 'north', 'hold/ship')).toBeUndefined();
  });

  test('a face-down piece shows its place and owner, and no id', () => {
    const t = table({
      containers: { field: board(grid(3)) },
      setup: (tx) => tx.spawn({ id: 'bomb', owner: 'north', faceDown: true }, at('field', [0, 0])),
    });
    const delta = t.game.delta(
      t.play((tx) => tx.move('bomb', at('field', [1, 0]))),
      'south',
    );
    expect(JSON.stringify(delta)).not.toContain('bomb');
    expect(seen(t, 'south', 'field').faceDown).toEqual({ '1,0': [{ at: [1, 0], cells: [[1, 0]], owner: 'north' }] });
    expect(Object.keys(seen(t, 'north', 'field').pieces)).toEqual(['bomb']);
  });

  test("a route is found on one seat's knowledge, and on the acting seat's inside an action", () => {
    const t = fogged();
    t.play((tx) => {
      tx.move('scout', at('field', [2, 0]));
      tx.move('ship', at('field', [5, 0]));
    });
    const goal = at('field', [6, 0]);
    const supposed = t.game.route(t.state, 'scout', goal, { seat: 'north' });
    expect(supposed.map(({ to }) => to.coord)).toEqual([3, 4, 5, 6].map((x) => [x, 0]));
    expect(t.game.route(t.state, 'scout', goal)).toHaveLength(6);
    expect(t.game.route(t.state, 'ship', goal, { seat: 'north' })).toBeNull();
    let inside: unknown;
    t.play((tx) => {
      inside = [tx.route('scout', goal), t.game.route(tx.state, 'scout', goal)];
    });
    expect(inside).toEqual([supposed, supposed]);
  });
});
