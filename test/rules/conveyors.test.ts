import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runConveyors } from 'waygate';

const ARROWS = { '>': [1, 0], '<': [-1, 0], '^': [0, -1], v: [0, 1], o: [0, 0] };

/** Runs a drawn floor under pieces given as `{ id: [x, y] }`. */
function run(rows, pieces, options, overrides) {
  const count = (state, cell) => Object.values(state).filter((at) => `${at}` === `${cell}`).length;
  const policy = {
    locate: (state, id) => state[id],
    directionAt: (_, [x, y]) => ARROWS[rows[y][x]] ?? null,
    capacityAt: (state, [x, y]) => ((rows[y]?.[x] ?? '#') === '#' ? 0 : 1 - count(state, [x, y])),
    commit: (state, moves) => ({ ...state, ...Object.fromEntries(moves.map(({ id, to }) => [id, to])) }),
    ...overrides,
  };
  return runConveyors(Object.freeze(pieces), Object.keys(pieces), policy, options);
}

test('a queue moves as one, and stops at a wall', () => {
  const { state, passes } = run(['>>>>#'], { a: [0, 0], b: [1, 0] });
  expect(state).toEqual({ a: [2, 0], b: [3, 0] });
  expect(passes.map((moves) => moves.length)).toEqual([2, 2]);
});

test('where belts merge the earlier piece wins, or under all-fail neither', () => {
  const pieces = { a: [2, 0], b: [0, 0] };
  expect(run(['>.<'], pieces).state).toEqual({ a: [1, 0], b: [0, 0] });
  expect(run(['>.<'], pieces, { contention: 'all-fail' }).state).toBe(pieces);
});

test('a full closed loop turns, and ends after one lap', () => {
  const pieces = { a: [0, 0], b: [1, 0], c: [1, 1], d: [0, 1] };
  expect(run(['>v', '^<'], pieces, { passes: 1 }).state).toEqual({ a: [1, 0], b: [1, 1], c: [0, 1], d: [0, 0] });
  expect(run(['>v', '^<'], pieces)).toMatchObject({ state: pieces, passes: { length: 4 } });
});

test('a belt that another piece starts during the run carries its load', () => {
  const directionAt = (state, [x, y]) => (x === 0 && (y === 0 || state.key[0] === 1) ? [1, 0] : null);
  expect(run(['..', '..'], { key: [0, 0], load: [0, 1] }, {}, { directionAt }).state.load).toEqual([1, 1]);
});

test('a direction that leads nowhere is no move', () => {
  expect(run(['o'], { a: [0, 0] }).passes).toEqual([]);
});

test('on any floor, a run ends, follows the arrows and never stacks pieces', () => {
  const row = fc.array(fc.constantFrom(...'><^v>v.'), { minLength: 4, maxLength: 4 });
  const floor = fc.array(row, { minLength: 4, maxLength: 4 });
  const contention = fc.constantFrom('priority', 'all-fail');
  fc.assert(
    fc.property(floor, fc.uniqueArray(fc.nat(15), { maxLength: 14 }), contention, (rows, cells, contention) => {
      const pieces = Object.fromEntries(cells.map((cell) => [`p${cell}`, [cell % 4, cell >> 2]]));
      const { state, passes } = run(rows, pieces, { contention });
      const now = { ...pieces };
      const left = new Set();
      for (const moves of passes) {
        for (const { id, from, to } of moves) {
          const [dx, dy] = ARROWS[rows[from[1]][from[0]]];
          expect([from, to]).toEqual([now[id], [from[0] + dx, from[1] + dy]]);
          expect(left.has(`${id} ${from}`)).toBe(false);
          left.add(`${id} ${from}`);
          now[id] = to;
        }
        expect(new Set(Object.values(now).map(String)).size).toBe(cells.length);
      }
      expect(state).toEqual(now);
      if (contention === 'all-fail') return;
      // Whatever has not had its lap is stopped, or faces the edge or another piece.
      for (const [id, [x, y]] of Object.entries(now)) {
        const [dx, dy] = ARROWS[rows[y][x]] ?? [0, 0];
        const taken = Object.values(now).some((at) => `${at}` === `${[x + dx, y + dy]}`);
        expect(left.has(`${id} ${[x, y]}`) || taken || rows[y + dy]?.[x + dx] === undefined).toBe(true);
      }
    }),
  );
});

test('mistakes throw', () => {
  expect(() => run(['.'], { a: [0, 0] }, {}, { directionAt: () => 'east' })).toThrow('Return [dx, dy]');
  expect(() => run(['.'], { a: [0, 0] }, { passes: 0 })).toThrow('passes');
  expect(() => run(['>.'], { a: [0, 0] }, { contention: 'first' })).toThrow('contention');
});
