import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyDelta, at, bag, board, createMatch, garrison, graphLayout, hand, hexLayout, inside } from 'waygate';
import { BIG, table } from '../../support/table';
import { eventsOf, hall, room, spawning } from './fixture';

const placeText = ({ container, coord }) => (coord === undefined ? container : `${container} ${coord}`);

function traceText(title, { trace }) {
  const lines = trace.map(({ id, wave, cause, job }) => {
    const via = job.edgeId ?? job.effect;
    const way = job.from ? `: ${placeText(job.from)} → ${placeText(job.to)}` : '';
    const what = `${job.id} ${job.type}${via ? ` "${via}"` : ''}${way}`;
    return `#${id}  wave ${wave}  ${cause === null ? 'by the action' : `caused by #${cause} `}  ${what}`;
  });
  return `${title}\n\n${lines.join('\n')}\n`;
}

const factory = {
  containers: { hall: room(), yard: room(), northHand: hand('north') },
  conveyors: { belt: { board: 'hall', cells: [0, 1].map((x) => [x, 0]), directionAt: () => [1, 0] } },
  portals: [
    { id: 'chute', from: hall(2), to: at('yard', [0, 0]) },
    { id: 'crane', from: at('yard', [3, 0]), to: 'northHand', toll: { gold: 1 } },
  ],
  arrivals: [{ id: 'spring', at: at('yard', [0, 0]), run: (tx, { id }) => tx.move(id, at('yard', [3, 0])) }],
  resources: { gold: { start: 2 } },
  setup: spawning({ crate: hall(0) }),
  actions: { start: (tx) => tx.convey('belt') },
};

describe('golden causal traces', () => {
  test('hex board → bag → graph board', async () => {
    const t = table({
      containers: {
        field: board(hexLayout({ radius: 2 })),
        bag: bag(),
        map: board(graphLayout({ nodes: ['harbour'], edges: [] })),
      },
      portals: [
        { id: 'whirlpool', from: at('field', [2, -1]), to: 'bag' },
        { id: 'tide', from: 'bag', to: at('map', 'harbour'), trigger: 'enter' },
      ],
      arrivals: [
        { id: 'soaked', at: 'bag', run() {} },
        { id: 'welcome', at: at('map', 'harbour'), run() {} },
      ],
      setup: spawning({ scout: at('field', [1, 0]) }),
    });
    const step = t.play((tx) => tx.move('scout', at('field', [2, -1])));
    const text = traceText('Hex board → bag → graph board. Only the place of rest sets off its effect.', step);
    await expect(text).toMatchFileSnapshot('../../../golden/cascade-hex-bag-graph.txt');
  });

  test('conveyor → portal → arrival → second portal', async () => {
    const step = table(factory).play((tx) => tx.convey('belt'));
    const text = traceText('Conveyor → portal → arrival → second portal.', step);
    await expect(text).toMatchFileSnapshot('../../../golden/cascade-conveyor.txt');
  });
});

test('a cascade is one step: one delta for each seat, and one undo', () => {
  const { game } = table(factory);
  const match = createMatch(game, { seed: 'cascade' });
  const before = match.state;
  const step = match.dispatch({ type: 'start', seat: 'north' });
  expect(game.contents(match.state, 'northHand')).toEqual(['crate']);
  expect(game.read(match.state).balance('gold', 'north')).toBe(1);
  for (const seat of ['north', 'south', null]) {
    expect(applyDelta(game.view(before, seat), game.delta(step, seat))).toEqual(game.view(step.state, seat));
  }
  expect(match.undo().ok).toBe(true);
  expect(match.state).toEqual(before);
  expect(match.undo().ok).toBe(false);
});

describe('a cascade at its limit', () => {
  const bounce = (id, from, to) => ({ id, at: hall(from), run: (tx, piece) => tx.move(piece.id, hall(to)) });
  const looping = {
    containers: { hall: room() },
    arrivals: [bounce('lead-in', 1, 2), bounce('ping', 2, 3), bounce('pong', 3, 2)],
    setup: spawning({ ball: hall(0) }),
    actions: { serve: (tx) => tx.move('ball', hall(1)) },
  };

  test('changes nothing, and names every effect of the loop', () => {
    const match = createMatch(table(looping).game, { seed: 'loop' });
    const before = match.state;
    const { code, message } = match.dispatch({ type: 'serve', seat: 'north' });
    expect(code).toBe('settlement_limit');
    expect(message).toBe(
      'The cascade did not settle in 10000 jobs. It was running: arrival "pong" → moved → arrival "ping" → moved.',
    );
    expect(match.state).toBe(before);
  });

  test('names the portals of the loop too', () => {
    const portals = [{ id: 'chute', from: hall(3), to: hall(2) }];
    const { message } = table({ ...looping, portals, maxJobs: 20 }).attempt(looping.actions.serve);
    expect(message).toMatch('running: arrival "ping" → moved → portal "chute".');
  });

  test('cannot be caught and half kept', () => {
    const refusal = table({ ...looping, maxJobs: 5 }).refusal((tx) => {
      try {
        tx.move('ball', hall(1));
      } catch {}
    });
    expect(refusal).toBe('settlement_limit');
  });

  test('any map of effects either settles where they lead, or is refused', () => {
    const leads = fc.array(fc.option(fc.nat(5), { freq: 3 }), { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(leads, (next) => {
        const arrivals = next.flatMap((to, x) => (to === null ? [] : [bounce(`at-${x}`, x, to)]));
        const t = table({ ...looping, arrivals, maxJobs: 40, setup: spawning({ ball: hall(0, 1) }) });
        const path = [0];
        while (next[path.at(-1)] !== null && path.length < 20) path.push(next[path.at(-1)]);
        const serve = (tx) => tx.move('ball', hall(0));
        if (path.length < 20) {
          expect(eventsOf(t.play(serve), 'arrived')).toHaveLength(path.length - 1);
          expect(t.where('ball')).toEqual(hall(path.at(-1)));
        } else {
          const named = t.attempt(serve).message.match(/at-\d/g);
          expect(new Set(named)).toEqual(new Set(path.slice(-6).map((x) => `at-${x}`)));
        }
      }),
    );
  });
});

describe('arrival effects', () => {
  const effect = (id, where, more) => ({ id, at: where, run() {}, ...more });
  const ran = (step) => eventsOf(step, 'arrived').map(({ id, effect }) => `${id} ${effect}`);
  const hallWith = (definition, pieces = { a: hall(0) }) =>
    table({ containers: { hall: room() }, setup: spawning(pieces), ...definition });

  test('run after the whole commit, in transit order, then by priority and as authored', () => {
    const seen = [];
    const t = hallWith(
      {
        portals: [0, 1].map((y) => ({ id: `door-${y}`, from: hall(0, y), to: hall(5, y), priority: -y })),
        arrivals: [
          effect('late', 'hall', { priority: 1, run: (tx) => seen.push(tx.distance('a', 'b')) }),
          effect('first', 'hall'),
          effect('second', hall(5)),
        ],
      },
      { a: hall(0), b: hall(0, 1) },
    );
    const step = t.play((tx) => tx.transit([{ id: 'a' }, { id: 'b' }]));
    expect(ran(step)).toEqual(['b first', 'b late', 'a first', 'a second', 'a late']);
    expect(seen).toEqual([1, 1]);
  });

  test('skip a piece that an earlier effect has moved or removed', () => {
    for (const run of [(tx) => tx.remove('a'), (tx) => tx.move('a', hall(4))]) {
      const t = hallWith({ arrivals: [effect('trap', hall(1), { run }), effect('gift', hall(1))] });
      expect(ran(t.play((tx) => tx.move('a', hall(1))))).toEqual(['a trap']);
    }
  });

  test('run at an entrance only when its portal refuses', () => {
    const definition = (open) => ({
      portals: [{ id: 'door', from: hall(1), to: hall(5), open: () => open }],
      arrivals: [effect('porch', hall(1)), effect('beyond', hall(5))],
    });
    expect(ran(hallWith(definition(true)).play((tx) => tx.move('a', hall(1))))).toEqual(['a beyond']);
    expect(ran(hallWith(definition(false)).play((tx) => tx.move('a', hall(1))))).toEqual(['a porch']);
  });

  test('reach any cell of a footprint once, and riders too', () => {
    const arrivals = [effect('corner', hall(4, 1)), effect('anywhere', 'hall', { when: ({ id }) => id === 'a' })];
    const t = hallWith({ arrivals }, { ox: [hall(0), { footprint: BIG }], a: hall(2, 2) });
    t.play((tx) => tx.mount('a', 'ox'));
    expect(ran(t.play((tx) => tx.move('ox', hall(3))))).toEqual(['ox corner', 'a anywhere']);
  });

  test('keep their order between a garrison family and one of its zones', () => {
    const hold = inside('hold', 'ship');
    const t = hallWith(
      {
        containers: { hall: room(), hold: garrison({ of: ({ id }) => id === 'ship' }) },
        arrivals: [effect('any', 'hold'), effect('this', hold), effect('urgent', 'hold', { priority: -1 })],
      },
      { ship: hall(1), a: hall(0) },
    );
    expect(ran(t.play((tx) => tx.move('a', hold)))).toEqual(['a urgent', 'a any', 'a this']);
  });

  test('refuse the whole action when one of their writes is refused', () => {
    const t = hallWith({ arrivals: [effect('pit', hall(1), { run: (tx) => tx.move('a', hall(9)) })] });
    expect(t.refusal((tx) => tx.move('a', hall(1)))).toBe('invalid_location');
  });
});
