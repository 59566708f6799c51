import fc from 'fast-check';
import { expect, test } from 'vitest';
import { settle } from 'waygate';

/** Runs jobs that cause the jobs listed under their name, and logs them. */
const run = (causes, first, options) =>
  settle(
    [],
    first,
    (log, job, schedule) => {
      for (const next of causes[job] ?? []) schedule(next);
      return [...log, job];
    },
    options,
  );

test('jobs run wave by wave, and each names its cause', () => {
  const { state, trace } = run({ a: ['c', 'd'], b: ['e'], c: ['f'] }, ['a', 'b']);
  expect(state.join('')).toBe('abcdef');
  expect(trace.map(({ wave }) => wave)).toEqual([0, 0, 1, 1, 1, 2]);
  expect(trace.map(({ cause }) => trace[cause]?.job)).toEqual([undefined, undefined, 'a', 'a', 'b', 'c']);
});

test('any tree of jobs is run breadth first, within a limit of exactly its size', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 30 }), (picks) => {
      const causes = {};
      for (const [i, pick] of picks.entries()) causes[pick % (i + 1)] = [...(causes[pick % (i + 1)] ?? []), i + 1];
      const expected = [0];
      for (const job of expected) expected.push(...(causes[job] ?? []));

      const { state, trace } = run(causes, [0], { maxJobs: expected.length });
      expect(state).toEqual(expected);
      for (const { job, wave, cause } of trace.slice(1)) {
        expect(causes[trace[cause].job]).toContain(job);
        expect(wave).toBe(trace[cause].wave + 1);
      }
      expect(run(causes, [0], { maxJobs: expected.length - 1 }).code).toBe('settlement_limit');
    }),
  );
});

test('a cascade at its limit gives no state, and names the loop without what led to it', () => {
  expect(run({ start: ['ping'], ping: ['pong'], pong: ['ping'] }, ['start'], { maxJobs: 9 })).toEqual({
    ok: false,
    code: 'settlement_limit',
    message: 'The cascade did not settle in 9 jobs. It was running: "ping" → "pong".',
    loop: ['ping', 'pong'],
  });
});

test('the whole loop is named, even if a name comes up twice in one lap', () => {
  const lap = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 7 }).map((names) => [...names, 'end']);
  fc.assert(
    fc.property(lap, fc.integer({ min: 40, max: 80 }), (names, maxJobs) => {
      const causes = names.map((_, i) => [(i + 1) % names.length]);
      const { loop } = run(causes, [0], { maxJobs, describe: (job) => names[job] });
      expect(loop).toEqual(names.map((_, i) => (maxJobs + i) % names.length));
    }),
  );
});

test('a runaway that never repeats is reported by its last causes', () => {
  const count = (state, n, schedule) => {
    schedule(n + 1);
    return state;
  };
  const { message, loop } = settle(0, [1], count, { maxJobs: 100 });
  expect(message).toMatch(/running: … → 89 → .* → 100\.$/);
  expect(loop).toHaveLength(100);
  expect(run({}, ['a', 'b'], { maxJobs: 1 }).message).toMatch('its first wave');
});

test('mistakes throw', () => {
  expect(() => run({}, ['a'], { maxJobs: 0 })).toThrow('maxJobs');
  expect(() => run({}, ['a'], { limit: 3 })).toThrow('limit');
  expect(() => run({}, 'abc')).toThrow('a list of jobs');
  expect(() => settle({}, ['a'], () => {})).toThrow('Return the next state');
});
