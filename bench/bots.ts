import type { AnyAction, Cell, Game, Step } from '../src/index';
import { built } from './bots/built';
import { rivals } from './bots/rival';
import { collectGarbage, heading, ratio, report } from './harness';

const { createBot, Dice, Playout, sendable } = built;
const ROUNDS = 7;

/** Microseconds of CPU for each unit of work, in each task's best round. A task gives how many units it has done. */
async function race<Name extends string>(tasks: Record<Name, () => number | Promise<number>>, ms = 150) {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(tasks) as Name[]) {
      const before = process.cpuUsage();
      const used = (): number => process.cpuUsage(before).user + process.cpuUsage(before).system;
      let units = 0;
      while (used() < ms * 1000) units += await tasks[name]();
      best[name] = Math.min(best[name] ?? Infinity, used() / units);
    }
  }
  return best;
}

/** Random games as playouts, which also pick their moves, and the same games through `game.step`, which is told them. */
function stepsOf(game: Game, count: number) {
  const start = game.init({ seed: 'bench' });
  const playAll = (each?: (move: AnyAction, number: number) => void): number => {
    const playout = new Playout(game, new Dice('bench'), start);
    let steps = 0;
    for (let number = 0; number < count; number++) {
      playout.world.undo(0);
      for (let move = playout.step(); move; move = playout.step(), steps++) each?.(move, number);
    }
    return steps;
  };
  const games: AnyAction[][] = Array.from({ length: count }, () => []);
  const steps = playAll((move, number) => games[number]!.push(sendable(move)));
  const replaying =
    <State>(first: State, next: (state: State, move: AnyAction) => State) =>
    (): number => {
      for (const moves of games) if (!moves.reduce(next, first)) throw new Error('a replayed game did not end');
      return steps;
    };
  return {
    playout: () => playAll(),
    step: replaying(start, (state, move) => (game.step(state, move) as Step).state),
    replaying,
  };
}

for (const [name, title] of [
  ['ticTacToe', 'Tic-tac-toe'],
  ['connectFour', 'Connect Four'],
] as const) {
  const game = built[name] as unknown as Game;
  const rival = rivals[name];
  const { playout, step, replaying } = stepsOf(game, 40);
  const reducer = replaying(rival.start, (state, { payload }) => {
    const next = rival.put(state, Object.values(payload as Record<string, { coord: Cell }>)[0]!.coord);
    if (next.G === state.G) throw new Error('boardgame.io refused a move');
    return next;
  });
  const view = game.view(game.init(), game.seats[0]!);
  const t = await race({
    playout,
    step,
    reducer,
    ours: () => (createBot(game, { view, seed: 'bench', iterations: 1000 }).choose() ? 1000 : 0),
    theirs: async () => ((await rival.search(rival.start, 1000, 'bench')) ? 1000 : 0),
  });
  heading(title);
  ratio("an iteration of boardgame.io's MCTSBot / of a bot's search", t.theirs, t.ours, { atLeast: 10 });
  ratio("boardgame.io's reducer / a step of a playout", t.reducer, t.playout, { atLeast: 10 });
  ratio('game.step / a step of a playout', t.step, t.playout, { atLeast: 4 });
}

heading('Larger games');
for (const [name, title, atLeast] of [
  ['gemRun', 'Gem Run', 2],
  ['duel', 'The duel', undefined],
] as const) {
  const { playout, step } = stepsOf(built[name] as unknown as Game, 4);
  const t = await race({ playout, step }, 300);
  ratio(`${title}: game.step / a step of a playout`, t.step, t.playout, atLeast ? { atLeast } : {});
}

heading('Memory in one search of Connect Four');
const megabytes = (): number => {
  collectGarbage();
  return process.memoryUsage().heapUsed / 1e6;
};

const ITERATIONS = Number(process.argv[2] ?? 1_000_000);
const weights: number[] = [];
let iterations = 0;
const { connectFour } = built;
const idle = megabytes();
// With a depth of 1, nearly every iteration is evaluated once for each seat, and that is where it is weighed.
const bot = createBot(connectFour, {
  view: connectFour.view(connectFour.init(), 'red'),
  seed: 'bench',
  iterations: ITERATIONS,
  depth: 1,
  evaluate(_, seat) {
    if (seat === 'red' && ++iterations % (ITERATIONS / 20) === 0) weights.push(megabytes() - idle);
    return 0;
  },
});
bot.choose();
const [halfway, last] = [weights[Math.floor(weights.length / 2)]!, weights.at(-1)!];
report(`heap held near the end of ${ITERATIONS.toLocaleString('en')} iterations`, last, ' MB', { atMost: 100 });
report('the same / halfway', last / halfway, '×', { atMost: 1.1 });
