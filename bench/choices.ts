import { z } from 'zod';
import { at, board, type Cell, defineGame, hand, pile, squareLayout } from '../dist/index.js';
import duel from '../examples/duel/game';
import { heading, ratio, report, time } from './harness';

/** One piece that goes back and forth, by a built action and by one with a schema, beside `size` entities elsewhere. */
function patrol(size: number) {
  const width = Math.max(8, Math.ceil(Math.sqrt(size)));
  const location = z.object({ container: z.literal('field'), coord: z.tuple([z.int(), z.int()]) });
  return defineGame({
    id: 'patrol',
    version: 1,
    seats: ['north', 'south'],
    containers: {
      field: board(squareLayout({ width: 4, height: 4 })),
      wilds: board(squareLayout({ width, height: width })),
      hand: hand('north'),
      pile: pile(),
    },
    setup(tx) {
      const cellOf = (i: number): Cell => [i % width, Math.floor(i / width)];
      for (let i = 0; i < size; i++) tx.spawn({ id: `e${i}`, owner: 'north' }, i % 2 ? 'pile' : at('wilds', cellOf(i)));
      for (const x of [0, 1, 2]) tx.spawn({ id: `guard${x}`, owner: 'north' }, at('field', [x, 0]));
    },
    actions: (action) => ({
      built: action
        .choose('id', (seen) => seen.mine('field'))
        .choose('to', (seen) => seen.empty('field'))
        .run((tx, { id, to }) => tx.move(id, to)),
      checked: {
        payload: z.object({ id: z.string(), to: location }),
        run: (tx, payload) => {
          const { id, to } = payload as { id: string; to: z.infer<typeof location> };
          tx.move(tx.own(id).id, to);
        },
      },
    }),
  });
}

function patroller(game: ReturnType<typeof patrol>, type: 'built' | 'checked'): () => void {
  let state = game.init({ seed: 'bench' });
  let turn = 0;
  return () => {
    const step = game.step(state, {
      type,
      seat: 'north',
      payload: { id: 'guard1', to: at('field', [1, 1 + (turn++ % 2)]) },
    });
    if (!step.ok) throw new Error(step.message);
    state = step.state;
  };
}

function lister(game: ReturnType<typeof patrol>): () => unknown {
  const state = game.init({ seed: 'bench' });
  return () => [...game.moves(state, 'north')];
}

const [small, large] = [patrol(100), patrol(100_000)];

heading('A built action');
const steps = time({
  checked: patroller(small, 'checked'),
  small: patroller(small, 'built'),
  large: patroller(large, 'built'),
});
ratio('two choices / the same action with a schema', steps.small, steps.checked, { atMost: 1.5 });
ratio('  beside 100,000 entities / beside 100', steps.large, steps.small, { atMost: 2 });

heading('Listing moves');
const lists = time({ small: lister(small), large: lister(large) });
ratio('39 moves, beside 100,000 entities / beside 100', lists.large, lists.small, { atMost: 2 });

/** Plays seeded duels up to a position of about 45 moves. */
function midGame() {
  for (let seed = 0; ; seed++) {
    let state = duel.init({ seed: `bench ${seed}` });
    for (let count = 0; state.outcome === null; count++) {
      const seat = duel.waitingOn(state)[0]!;
      const moves = [...duel.moves(state, seat)];
      if (count > 20 && Math.abs(moves.length - 45) <= 2) return { state, seat, moves };
      const step = duel.step(state, moves[(count * 7 + seed) % moves.length]!);
      if (!step.ok) throw new Error(step.message);
      state = step.state;
    }
  }
}

const { state, seat, moves } = midGame();
const listing = time(
  {
    list: () => [...duel.moves(state, seat)],
    play: () => moves.map((move) => duel.step(state, move)),
  },
  { ms: 900 },
);
const step = listing.play / moves.length;
report(
  `all ${moves.length} moves of a duel in mid-game, in steps`,
  listing.list / step,
  '',
  { atMost: 25 },
  `${listing.list.toFixed(0)} µs`,
);
