import fc from 'fast-check';
import { expect, test } from 'vitest';
import { at, board, graphLayout, pile } from 'waygate';
import { BIG, table } from '../../support/table';
import { eventsOf, hall, room, spawning } from './fixture';

const ARROWS = { '>': [1, 0], '<': [-1, 0], '^': [0, -1], v: [0, 1] };

function floor(rows, pieces, more) {
  const cells = rows.flatMap((row, y) => [...row].flatMap((mark, x) => (ARROWS[mark] ? [[x, y]] : [])));
  return table({
    containers: { hall: room(rows[0].length, rows.length), bin: pile({ capacity: 2 }) },
    conveyors: { belt: { board: 'hall', cells, directionAt: ([x, y]) => ARROWS[rows[y][x]] } },
    setup: spawning(pieces),
    ...more,
  });
}
const convey = (tx) => tx.convey('belt');

test('a belt pushes crates into a portal until its exit is full', () => {
  const portals = [{ id: 'chute', from: hall(4), to: 'bin' }];
  const t = floor(['>>>>.'], { a: hall(0), b: hall(1), c: hall(2), d: hall(3) }, { portals });
  const step = t.play(convey);
  expect(t.contents('bin')).toEqual(['d', 'c']);
  expect([t.where('a'), t.where('b')]).toEqual([hall(3), hall(4)]);
  expect(eventsOf(step, 'rejected')).toMatchObject([{ id: 'b', code: 'destination_blocked' }]);
});

test('a loop that is closed by a portal ends after one lap', () => {
  const t = floor(['>>.'], { a: hall(0) }, { portals: [{ id: 'back', from: hall(2), to: hall(0) }] });
  expect(t.play(convey).events.map(({ type }) => type)).toEqual(['conveyed', 'conveyed', 'transit']);
});

test('a large piece moves over its own cells with its rider, until a corner is blocked', () => {
  const t = floor(['>>>>>.', '......'], { ox: [hall(0), { footprint: BIG }], a: hall(5), rock: hall(4, 1) });
  t.play((tx) => tx.mount('a', 'ox'));
  t.play(convey);
  expect([t.where('ox'), t.where('a'), t.read().mountOf('a')]).toEqual([hall(2), hall(2), 'ox']);
});

test('a closed gate stops a crate until another is carried onto its plate', () => {
  const gates = { door: { mode: 'automatic', doorway: [hall(1)], plates: [hall(3, 1)] } };
  const t = floor(['>>>.', '>>>.'], { a: hall(0), b: hall(0, 1) }, { gates });
  t.play((tx) => tx.convey('belt', { passes: 2 }));
  expect(t.where('a')).toEqual(hall(0));
  t.play(convey);
  expect(t.where('a')).toEqual(hall(3));
});

test('effects and levers are set off only where a piece comes to rest', () => {
  const arrivals = [1, 2].map((x) => ({ id: `at-${x}`, at: hall(x), run() {} }));
  const t = floor(['>>.'], { a: hall(0) }, { arrivals, triggers: { lever: { at: hall(1) } } });
  expect(eventsOf(t.play(convey), 'arrived')).toMatchObject([{ effect: 'at-2' }]);
  expect(t.read().hasFired('lever')).toBe(false);
});

test('a belt of any length runs to its end', () => {
  const t = floor([`${'>'.repeat(1200)}.`], { a: hall(0) });
  t.play(convey);
  expect(t.where('a')).toEqual(hall(1200));
});

test('a river on a graph', () => {
  const next = { spring: 'ford', ford: 'sea' };
  const t = table({
    containers: { map: board(graphLayout({ nodes: ['spring', 'ford', 'sea'], edges: [] })) },
    conveyors: { belt: { board: 'map', cells: Object.keys(next), directionAt: (node) => next[node] } },
    setup: spawning({ raft: at('map', 'spring') }),
  });
  t.play(convey);
  expect(t.where('raft')).toEqual(at('map', 'sea'));
});

test('any floor with portals and fog is run in one sound step that loses nothing', () => {
  const row = fc.array(fc.constantFrom(...'><^v>v.'), { minLength: 3, maxLength: 3 }).map((marks) => marks.join(''));
  const cell = (n) => hall(n % 4, n >> 2);
  const ends = fc.tuple(fc.nat(11), fc.nat(11), fc.nat(11));
  const layout = fc.array(row, { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(layout, fc.uniqueArray(fc.nat(11), { maxLength: 10 }), ends, (rows, cells, [chute, from, to]) => {
      const t = floor(
        rows.map((marks) => `>${marks}`),
        Object.fromEntries(cells.map((n) => [`p${n}`, [cell(n), { owner: n % 2 ? 'north' : 'south' }]])),
        {
          containers: { hall: room(4, 3, { fog: { sight: 1 } }), bin: pile({ capacity: 2 }) },
          portals: [
            { id: 'chute', from: cell(chute), to: 'bin' },
            { id: 'warp', from: cell(from), to: cell(to === from ? (to + 1) % 12 : to) },
          ],
        },
      );
      const { trace } = t.play(convey);
      expect([...t.contents('hall'), ...t.contents('bin')].sort()).toEqual(cells.map((n) => `p${n}`).sort());
      for (const { cause, job } of trace) if (cause !== null) expect(trace[cause].job.id).toBe(job.id);
    }),
    { numRuns: 100 },
  );
});
