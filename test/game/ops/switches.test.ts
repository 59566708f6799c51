import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { table } from '../../support/table';
import { eventsOf, hall, room, spawning } from './fixture';

const hallWith = (definition) =>
  table({ containers: { hall: room() }, setup: spawning({ a: hall(0), b: hall(0, 1) }), ...definition });

describe('gates', () => {
  const [PLATE, DOORWAY] = [hall(1), hall(2)];
  const gated = (mode, more) => hallWith({ gates: { door: { mode, plates: [PLATE], doorway: [DOORWAY] } }, ...more });

  test('an automatic gate does not close on an occupant, and closes once it has gone', () => {
    const t = gated('automatic');
    expect(t.refusal((tx) => tx.move('b', DOORWAY))).toBe('destination_blocked');
    t.play((tx) => tx.move('a', PLATE));
    t.play((tx) => tx.move('b', DOORWAY));
    t.play((tx) => tx.move('a', hall(0)));
    expect(t.read().isOpen('door')).toBe(true);
    const { trace } = t.play((tx) => tx.remove('b'));
    expect(trace[1]).toMatchObject({ cause: 0, job: { type: 'gate', gate: 'door', open: false } });
  });

  test('a portal cannot put a piece in a closed doorway, and leaving a plate by portal releases it', () => {
    const portals = [
      { id: 'in', from: hall(0, 1), to: DOORWAY, trigger: 'request' },
      { id: 'out', from: PLATE, to: hall(5), trigger: 'request' },
    ];
    const t = gated('automatic', { portals });
    t.play((tx) => tx.move('a', PLATE));
    t.play((tx) => tx.transit([{ id: 'a', edgeId: 'out' }]));
    expect(t.refusal((tx) => tx.transit([{ id: 'b', edgeId: 'in' }]))).toBe('destination_blocked');
  });

  test('follow a model through any moves and signals', () => {
    const act = fc.oneof(fc.tuple(fc.constantFrom('a', 'b'), fc.nat(3)), fc.boolean());
    const games = { latching: gated('latching'), automatic: gated('automatic') };
    const starts = { latching: games.latching.state, automatic: games.automatic.state };
    fc.assert(
      fc.property(fc.constantFrom('latching', 'automatic'), fc.array(act, { maxLength: 10 }), (mode, acts) => {
        const t = games[mode];
        t.state = starts[mode];
        const xs = { a: 0, b: -1 };
        let [open, signal] = [false, false];
        for (const act of acts) {
          if (typeof act === 'boolean') {
            signal = act;
            t.play((tx) => tx.signal('door', act));
          } else {
            const [id, x] = act;
            const move = (tx) => tx.move(id, hall(x));
            if (xs[id === 'a' ? 'b' : 'a'] === x || (x === 2 && !open)) expect(t.attempt(move).ok).toBe(false);
            else if (t.play(move)) xs[id] = x;
          }
          const taken = (x) => xs.a === x || xs.b === x;
          open = signal || taken(1) || (open && (mode === 'latching' || taken(2)));
          expect(t.read().isOpen('door')).toBe(open);
        }
      }),
      { numRuns: 60 },
    );
  });
});

describe('latched triggers', () => {
  const levered = (more) =>
    hallWith({
      vars: { pulls: 0 },
      gates: { seal: { mode: 'automatic' } },
      triggers: { lever: { at: hall(1), opens: 'seal', run: (tx) => tx.setVar('pulls', tx.vars.pulls + 1), ...more } },
      portals: [{ id: 'door', from: hall(3), to: hall(5), gate: 'seal' }],
    });

  test('a lever opens a portal', () => {
    const t = levered();
    expect(
      eventsOf(
        t.play((tx) => tx.move('b', hall(3))),
        'rejected',
      ),
    ).toMatchObject([{ code: 'inactive' }]);
    const { trace } = t.play((tx) => tx.move('a', hall(1)));
    expect(trace.map(({ cause, job }) => `${cause} ${job.type}`)).toEqual(['null moved', '0 triggered', '1 gate']);
    t.play((tx) => tx.transit([{ id: 'b' }]));
    expect(t.where('b')).toEqual(hall(5));
  });

  test('it fires once, however it is pulled, and no signal lets its gate go', () => {
    const acts = {
      on: (tx) => tx.move('a', hall(1)),
      off: (tx) => tx.move('a', hall(0)),
      fire: (tx) => tx.fire('lever'),
      release: (tx) => tx.signal('seal', false),
    };
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...Object.keys(acts)), { maxLength: 6 }), (names) => {
        const t = levered();
        for (const name of names) t.play(acts[name]);
        const pulled = names.includes('on') || names.includes('fire');
        const world = t.read();
        expect([world.vars.pulls, world.hasFired('lever'), world.isOpen('seal')]).toEqual([+pulled, pulled, pulled]);
      }),
      { numRuns: 60 },
    );
  });

  test('only a piece that passes `when` pulls it', () => {
    const t = levered({ when: ({ id }) => id === 'b' });
    t.play((tx) => tx.move('a', hall(1)));
    expect(t.read().hasFired('lever')).toBe(false);
  });

  test('its rule may refuse the whole action', () => {
    const t = levered({ run: (tx) => tx.refuse('jammed', 'It is stuck.') });
    expect(t.refusal((tx) => tx.move('a', hall(1)))).toBe('jammed');
  });
});

test('every blue portal is open while a blue source has power, and no other', () => {
  const source = (name) => (world) => world.vars.on.includes(name);
  const power = {
    sources: { wheel: source('wheel'), crystal: source('crystal'), furnace: source('furnace') },
    links: [
      ['wheel', 'cable'],
      ['blue', 'cable'],
      ['blue', 'crystal'],
      ['furnace', 'red'],
    ],
  };
  const portals = [
    { id: 'blue-a', from: hall(0), to: hall(4), power: 'blue' },
    { id: 'blue-b', from: hall(0, 1), to: hall(4, 1), power: 'blue' },
    { id: 'red', from: hall(0, 2), to: hall(4, 2), power: 'red' },
  ];
  fc.assert(
    fc.property(fc.subarray(Object.keys(power.sources)), (on) => {
      const setup = spawning({ a: hall(0), b: hall(0, 1), c: hall(0, 2) });
      const t = hallWith({ vars: { on: [] }, power, portals, setup });
      const step = t.play((tx) => {
        tx.setVar('on', on);
        tx.tryTransit(['a', 'b', 'c'].map((id) => ({ id })));
      });
      const blue = on.includes('wheel') || on.includes('crystal') ? ['a', 'b'] : [];
      expect(eventsOf(step, 'transit').map(({ id }) => id)).toEqual(on.includes('furnace') ? [...blue, 'c'] : blue);
    }),
    { numRuns: 30 },
  );
});

test.each([
  [{ gates: { door: { mode: 'swing' } } }, '"latching"'],
  [{ gates: { door: { mode: 'latching', plates: ['hall'] } } }, 'plates of gate "door"'],
  [{ triggers: { lever: { opens: 'dor' } } }, '"dor"'],
  [{ portals: [{ id: 'p', from: hall(1), to: hall(2), power: 'green' }] }, '"green"'],
  [{ power: { sources: { sun: true } } }, 'sun'],
  [{ arrivals: [{ id: 'trap', at: hall(9), run() {} }] }, 'arrival "trap"'],
  [{ conveyors: { belt: { board: 'hall', cells: [], directionAt: () => null } } }, 'no cells'],
])('a mistake in a mechanism throws at defineGame: %j', (definition, message) => {
  expect(() => hallWith(definition)).toThrow(message);
});
