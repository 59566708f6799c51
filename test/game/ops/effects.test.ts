import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, createMatch, deck, garrison, hand, pile, slots } from 'waygate';
import { table } from '../../support/table';
import { eventsOf, hall, room, spawning } from './fixture';

describe('a trigger on a zone', () => {
  const shrine = (where) =>
    table({
      containers: { hall: room(), altar: slots(['left', 'right']), hold: garrison({ of: () => false }), heap: pile() },
      triggers: { gift: { at: where, when: ({ id }) => id === 'gem', run: (tx) => tx.emit('blessed') } },
      setup: spawning({ gem: hall(0), rock: hall(1) }),
    });

  test('fires once, for an entity that passes its condition, and everyone sees it', () => {
    const t = shrine('altar');
    expect(
      eventsOf(
        t.play((tx) => tx.move('rock', 'altar')),
        'triggered',
      ),
    ).toEqual([]);
    const step = t.play((tx) => tx.move('gem', 'altar'));
    expect(t.game.delta(step, 'south').events.at(-1)).toEqual({ type: 'triggered', trigger: 'gift' });
    expect(t.game.view(t.state, null).triggers).toEqual({ gift: true });
    expect(
      eventsOf(
        t.play((tx) => tx.move('gem', 'altar')),
        'custom',
      ),
    ).toEqual([]);
  });

  test('may sit on one slot, but not on a position or a garrison', () => {
    const t = shrine(at('altar', 'right'));
    t.play((tx) => tx.move('gem', at('altar', 'left')));
    expect(t.read().hasFired('gift')).toBe(false);
    t.play((tx) => tx.move('gem', at('altar', 'right')));
    expect(t.read().hasFired('gift')).toBe(true);
    expect(() => shrine(at('heap', 0))).toThrow(/Name the zone alone/);
    expect(() => shrine('hold')).toThrow(/is a garrison/);
  });
});

describe('a trigger that watches the state', () => {
  const watching = (triggers, rest = {}) =>
    table({
      containers: { hall: room(), south: hand('south') },
      vars: { score: 0 },
      secrets: { target: 3 },
      setup: spawning({ a: hall(0), king: 'south' }),
      triggers,
      ...rest,
    });
  const scoring = (score) => (tx) => tx.setVar('score', score);

  test('each fires once, in the first step whose rule leaves its condition true, and none is a look', () => {
    const numbers = fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 5 });
    fc.assert(
      fc.property(numbers, numbers, (marks, scores) => {
        const t = watching(
          Object.fromEntries(marks.map((mark, i) => [`t${i}`, { when: (_, { vars }) => vars.score >= mark }])),
        );
        let best = 0;
        for (const score of scores) {
          const step = t.play((tx) => [scoring(9)(tx), scoring(score)(tx)]);
          const due = marks.flatMap((mark, i) => (best < mark && mark <= score ? [`t${i}`] : []));
          expect(eventsOf(step, 'triggered').map(({ trigger }) => trigger)).toEqual(due);
          expect(step.look).toBeNull();
          best = Math.max(best, score);
        }
      }),
      { numRuns: 100 },
    );
  });

  test('one may set off another, and none fires once the game is over', () => {
    const t = watching({
      first: { when: (world) => world.vars.score === 2, run: (tx) => tx.finish({ winners: [] }) },
      second: { when: (_, world) => world.vars.score === 1, run: scoring(2) },
      third: { when: (_, world) => world.vars.score > 0 },
    });
    expect(eventsOf(t.play(scoring(1)), 'triggered').map(({ trigger }) => trigger)).toEqual(['second', 'first']);
  });

  test('one that reads a secret is a look only where it gets that far, and never makes a refusal fizzle', () => {
    const t = watching({ hit: { when: (_, w) => w.vars.score > 1 && w.vars.score === w.secrets.target } });
    expect(t.play(scoring(1)).look).toBeNull();
    expect(t.play(scoring(2)).look).toBe('the secrets');
    expect(t.play((tx) => tx.emit('chat')).look).toBeNull();
    expect(t.attempt((tx) => [scoring(3)(tx), tx.move('a', hall(9))]).ok).toBe(false);
    expect(t.read().hasFired('hit')).toBe(false);
  });

  test('a miss cannot be undone, and a payload cannot hide an entity from it', () => {
    const { game } = watching(
      { fallen: { when: (_, world) => world.entity('king') === undefined } },
      { actions: { say: (tx, _word) => tx.setVar('score', 1) } },
    );
    const match = createMatch(game, { seed: 'a' });
    match.dispatch({ type: 'say', seat: 'north', payload: 'king' });
    expect(game.read(match.state).hasFired('fallen')).toBe(false);
    expect(match.undo('north')).toMatchObject({ ok: false, code: 'irreversible' });
  });

  test('it stays idle in a match of the first edition', () => {
    const { game } = watching({ always: { when: () => true } });
    const hasFired = (edition) => game.read(game.start({ seed: 'a', edition })).hasFired('always');
    expect([hasFired(1), hasFired(2)]).toEqual([false, true]);
  });
});

describe('where an arriving piece came from', () => {
  const origins = (rest, seen: unknown[] = []) => ({
    seen,
    t: table({
      containers: { hall: room(), deck: deck() },
      arrivals: [
        {
          id: 'note',
          at: 'hall',
          when: (_entity, _world, from) => seen.push(from) > 0,
          run: (_tx, _entity, from) => void expect(from).toEqual(seen.at(-1)),
        },
      ],
      setup: spawning({ a: hall(0) }),
      ...rest,
    }),
  });

  test('is where it last rested, whatever portals and belts took it on', () => {
    const move = fc.tuple(fc.nat(5), fc.nat(2)).map(
      ([x, y]) =>
        (tx) =>
          tx.move('a', hall(x, y)),
    );
    const others = fc.constantFrom(
      (tx) => tx.convey('belt'),
      (tx) => tx.move('a', 'deck'),
      (tx) => tx.moveAll([{ id: 'a', to: hall(1, 1) }]),
      (tx) => tx.tryTransit([{ id: 'a', edgeId: 'call' }]),
    );
    fc.assert(
      fc.property(fc.array(fc.oneof(move, others), { maxLength: 8 }), (rules) => {
        const { t, seen } = origins({
          portals: [
            { id: 'hop', from: hall(1, 1), to: hall(0) },
            { id: 'call', from: 'deck', to: hall(1, 1) },
          ],
          conveyors: { belt: { board: 'hall', cells: [0, 1, 2].map((x) => [x, 0]), directionAt: () => [1, 0] } },
        });
        for (const rule of rules) {
          const was = t.where('a');
          seen.length = 0;
          const step = t.play(rule);
          const arrives = t.where('a').container === 'hall' && step.events.some(({ type }) => type !== 'rejected');
          expect(seen).toEqual(arrives ? [was.container === 'deck' ? { container: 'deck' } : was] : []);
        }
      }),
      { numRuns: 60 },
    );
  });
});

describe('lands, in its own words', () => {
  const TOO_FAR = { code: 'too_far', message: 'Deploy on your home row.' };
  const camp = (lands, options = {}) =>
    table({
      turns: true,
      containers: { hall: room(), hand: hand('north'), deck: deck(), rack: slots(['x', 'y']) },
      portals: [{ id: 'deploy', from: ['hand', 'deck'], to: 'hall', lands, ...options }],
      setup: spawning({ a: 'hand', b: 'deck' }),
    });
  const homeRow = (_entity, _world, { coord }) => coord[1] === 0 || TOO_FAR;

  test('are those of the refusal, the report and the event', () => {
    fc.assert(
      fc.property(fc.nat(5), fc.nat(2), (x, y) => {
        const t = camp(homeRow);
        const requests = [{ id: 'a', edgeId: 'deploy', to: hall(x, y) }];
        expect(t.attempt((tx) => tx.transit(requests))).toMatchObject(y ? { ok: false, ...TOO_FAR } : { ok: true });
        const step = t.play((tx) =>
          expect(tx.tryTransit(requests).rejected).toEqual(y ? [{ id: 'a', ...TOO_FAR }] : []),
        );
        if (y) expect(t.game.delta(step, 'north').events).toEqual([{ type: 'rejected', id: 'a', ...TOO_FAR }]);
        if (y) expect(t.game.delta(step, 'south').events).toEqual([]);
      }),
      { numRuns: 20 },
    );
  });

  test("are kept in a fizzle, as any author's are", () => {
    const step = camp(homeRow).attempt((tx) => tx.transit([{ id: tx.pick('deck'), edgeId: 'deploy', to: hall(0, 1) }]));
    expect(step.fizzled).toEqual(TOO_FAR);
  });

  test('rule a slot out, and must be whole', () => {
    const t = camp((_entity, _world, { coord }) => coord === 'y' || TOO_FAR, { to: 'rack' });
    t.play((tx) => tx.transit([{ id: 'a', edgeId: 'deploy' }]));
    expect(t.where('a')).toEqual(at('rack', 'y'));
    const half = camp(() => ({ code: 'no' }), { to: hall(0) });
    expect(() => half.attempt((tx) => tx.transit([{ id: 'a', edgeId: 'deploy' }]))).toThrow(/a code and a message/);
  });
});
