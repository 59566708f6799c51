import {
  applyDelta,
  at,
  board,
  createMatch,
  type Delta,
  defineGame,
  liveView,
  recheckStream,
  squareLayout,
} from '../dist/index.js';
import { type Arena, arena, stepper } from './arena';
import { clock, heading, ratio, repeat, stopwatch, time, typical } from './harness';

const ROUNDS = 75;
const BATCH = 200;

/** Undo and recheck use up their input, so each is timed in batches that take turns with a plain step's. */
async function compare(game: Arena, type: 'march' | 'recall'): Promise<void> {
  const action = { type, seat: 'north' } as const;
  const plain = stepper(game, type);
  const lines: string[] = [];
  const match = createMatch(game, { seed: 'bench', keepLines: false, onLine: (line) => lines.push(line) });
  const header = lines[0]!;
  repeat(ROUNDS * BATCH, () => match.dispatch(action));
  const batches = Array.from({ length: ROUNDS }, (_, i) => lines.slice(1 + i * BATCH, 1 + (i + 1) * BATCH).join(''));

  const rounds: number[][] = [];
  function* timed(): Generator<string> {
    yield header;
    for (const batch of batches) {
      const step = clock(plain, BATCH);
      const read = stopwatch();
      yield batch;
      rounds.push([step, read() / BATCH]);
    }
  }
  const verdict = await recheckStream(game, timed());
  if (!('steps' in verdict) || verdict.steps !== ROUNDS * BATCH) throw new Error('The transcript did not hold.');

  const [step, recheck] = typical(rounds);
  ratio('a rechecked step / a plain step', recheck, step, { atMost: 2.5 });

  const recorded = createMatch(game, { seed: 'bench', keepLines: false, onLine: () => {} });
  const takeBack = (): void => {
    if (!recorded.undo().ok) throw new Error('The undo was refused.');
  };
  const tasks = [plain, () => recorded.dispatch(action), takeBack];
  const [stepAgain, dispatch, undo] = typical(
    Array.from({ length: ROUNDS }, () => tasks.map((task) => clock(task, BATCH))),
  );
  ratio('a recorded dispatch / a plain step', dispatch, stepAgain, { atMost: 2.5 });
  ratio('a recorded undo / a plain step', undo, stepAgain, { atMost: 1 });
  ratio('a recorded undo / a recorded dispatch', undo, dispatch, { atMost: 1 });
}

/** A client's work for one piece's move, on a fogged board where every cell is lit by a piece that stands on it. */
function clientOf(pieces: number): { copying: () => unknown; inPlace: () => unknown } {
  const game = defineGame({
    id: 'crowd',
    version: 1,
    seats: ['north'],
    containers: { field: board(squareLayout({ width: 250, height: 210 }), { fog: { sight: 1 } }) },
    setup(tx) {
      for (let i = 0; i < pieces; i++)
        tx.spawn({ id: `p${i}`, owner: 'north' }, at('field', [i % 250, Math.floor(i / 250)]));
      tx.spawn({ id: 'hero', owner: 'north' }, at('field', [5, 205]));
    },
    actions: { move: (tx, x: number) => tx.move('hero', at('field', [x, 205])) },
  });
  const match = createMatch(game);
  const deltas: Delta[] = [];
  let { view } = match.subscribe('north', (delta) => deltas.push(delta));
  for (const payload of [6, 5]) match.dispatch({ type: 'move', seat: 'north', payload });
  const live = liveView(view);
  let [copied, edited] = [0, 0];
  return {
    copying() {
      view = applyDelta(view, deltas[copied++ & 1]!);
    },
    inPlace: () => live.apply(deltas[edited++ & 1]!),
  };
}

heading("One move's delta on a client");
const [few, many] = [clientOf(100), clientOf(50_000)];
const live = time({ few: few.inPlace, many: many.inPlace });
ratio('liveView: at 50,000 pieces and lit cells / at 100', live.many, live.few, { atMost: 2 });
ratio('applyDelta / liveView, at 50,000', time({ copying: many.copying }).copying, live.many);

for (const size of [100, 100_000]) {
  const game = arena(size);
  heading(`History at ${size.toLocaleString('en')} entities: a move through a portal`);
  await compare(game, 'march');
  heading(`History at ${size.toLocaleString('en')} entities: board to hand and back`);
  await compare(game, 'recall');
}
