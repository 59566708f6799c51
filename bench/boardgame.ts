import { createRequire } from 'node:module';
import { createMatch } from '../dist/index.js';
import { arena, stepper } from './arena';
import { collectGarbage, heading, ratio, report, time } from './harness';

// boardgame.io reads this as it loads, and skips its development checks.
process.env.NODE_ENV = 'production';
const { CreateGameReducer, InitializeGame, ProcessGameConfig, getFilterPlayerView } = createRequire(import.meta.url)(
  'boardgame.io/internal',
);

const [FIELD, CAVE, HIDDEN] = [0, 1, 2];

/** The arena in boardgame.io's faster layout: flat arrays of numbers. Its move checks only that the exit is free. */
interface Flat {
  container: number[];
  cell: number[];
  kind: number[];
  owner: number[];
  occupant: number[];
}

function rival(size: number, undo: boolean) {
  // Its JSON diff is quadratic in how far into an array a change lies, so the moving piece gets the first indexes.
  const cave = 1;
  const column = (value: (i: number) => number, length = size): number[] => Array.from({ length }, (_, i) => value(i));
  const game = ProcessGameConfig({
    disableUndo: !undo,
    deltaState: true,
    setup: (): Flat => ({
      container: column((i) => (i > size - 10 ? HIDDEN : FIELD)),
      cell: column((i) => (i === 0 ? 0 : i + 1)),
      kind: column(() => 0),
      owner: column((i) => i % 2),
      occupant: column((i) => (i === 0 ? 0 : i === cave || i > size ? -1 : i - 1), size + 64),
    }),
    moves: {
      climb({ G }: { G: Flat }) {
        const from = G.cell[0]!;
        const to = from === 0 ? cave : 0;
        if (G.occupant[to] !== -1) return 'INVALID_MOVE';
        G.occupant[from] = -1;
        G.occupant[to] = 0;
        G.cell[0] = to;
        G.container[0] = to === 0 ? FIELD : CAVE;
        return undefined;
      },
    },
    playerView: ({ G, playerID }: { G: Flat; playerID: string }) => ({
      ...G,
      kind: G.kind.map((kind, i) => (G.container[i] === HIDDEN && G.owner[i] !== Number(playerID) ? -1 : kind)),
    }),
  });
  const reducer = CreateGameReducer({ game });
  const filter = getFilterPlayerView(game);
  const action = { type: 'MAKE_MOVE', payload: { type: 'climb', args: [], playerID: '0' } };
  let state = InitializeGame({ game, numPlayers: 2 });

  const move = (): unknown => {
    const before = state;
    state = reducer(state, action);
    if (state.G.cell[0] === before.G.cell[0]) throw new Error('boardgame.io refused the move');
    return before;
  };
  const moveWithDeltas = (): void => {
    const before = move();
    for (const player of ['0', '1']) filter(player, { type: 'patch', args: ['match', 0, before, state] });
  };
  return { move, moveWithDeltas };
}

const CLIMB = { type: 'climb', seat: 'north' } as const;

heading('boardgame.io / waygate (its undo stack is off while it is timed)');
for (const [size, atLeast] of [
  [50, 5],
  [1000, 25],
  [10_000, 200],
] as const) {
  const t = time({ theirs: rival(size, false).move, ours: stepper(arena(size), 'climb') }, { ms: 1200 });
  ratio(`one portal step, ${size.toLocaleString('en')} entities`, t.theirs, t.ours, { atLeast });
}

let deltas = 0;
const served = createMatch(arena(1000), { seed: 'bench' });
for (const seat of ['north', 'south'] as const) served.subscribe(seat, () => deltas++);
const t = time({ theirs: rival(1000, false).moveWithDeltas, ours: () => served.dispatch(CLIMB) }, { ms: 1200 });
if (deltas === 0) throw new Error('no delta was sent');
ratio('a recorded step with deltas for two seats, 1,000 entities', t.theirs, t.ours, { atLeast: 10 });

function bytesKeptPerStep(step: () => unknown, steps: number): number {
  const used = (): number => {
    collectGarbage();
    return process.memoryUsage().heapUsed;
  };
  for (let i = 0; i < 20; i++) step();
  const before = used();
  for (let i = 0; i < steps; i++) step();
  const kept = used() - before;
  // One more use, so that the history is alive while it is weighed.
  step();
  return kept / steps;
}

const STEPS = 500;
const undoable = createMatch(arena(10_000), { seed: 'bench' });
const ours = bytesKeptPerStep(() => undoable.dispatch(CLIMB), STEPS);
const theirs = bytesKeptPerStep(rival(10_000, true).move, STEPS);
for (let i = 0; i < STEPS; i++) if (!undoable.undo('north').ok) throw new Error('a weighed step could not be undone');
const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
report(
  'memory per undoable step, 10,000 entities',
  theirs / ours,
  '×',
  { atLeast: 10 },
  `${kilobytes(theirs)} / ${kilobytes(ours)}`,
);
