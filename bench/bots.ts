import type { AnyAction, Cell, Game, GameState, Step } from '../src/index';
import { built } from './bots/built';
import { rivals } from './bots/rival';
import { collectGarbage, heading, ratio, report, type Target, time } from './harness';

const { createBot, Dice, Playout, sendable } = built;
const SEARCHED = 1000;

const cellOf = ({ payload }: AnyAction): Cell => Object.values(payload as Record<string, { coord: Cell }>)[0]!.coord;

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
    (): void => {
      for (const moves of games) if (!moves.reduce(next, first)) throw new Error('a replayed game did not end');
    };
  return {
    steps,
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
  const { steps, playout, step, replaying } = stepsOf(game, 40);
  const reducer = replaying(rival.start, (state, move) => {
    const next = rival.put(state, cellOf(move));
    if (next.G === state.G) throw new Error('boardgame.io refused a move');
    return next;
  });
  heading(title);
  const t = time({ playout, step, reducer }, { ms: 1000 });
  ratio("boardgame.io's reducer / a step of a playout", t.reducer / steps, t.playout / steps, { atLeast: 10 });
  ratio('game.step / a step of a playout', t.step / steps, t.playout / steps, { atLeast: 4 });

  const race = (label: string, state: GameState, mirror: typeof rival.start, target?: Target): void => {
    const view = game.view(state, state.turn!.seat);
    const { ours, theirs } = time(
      {
        ours: () => createBot(game, { view, seed: 'bench', iterations: SEARCHED }).choose(),
        theirs: () => rival.play(mirror, SEARCHED, 'bench'),
      },
      { ms: 3000 },
    );
    ratio(label, theirs / SEARCHED, ours / SEARCHED, target);
  };
  const start = game.init();
  race("an iteration of boardgame.io's MCTSBot / of a bot's search", start, rival.start, { atLeast: 10 });
  const [opening] = game.moves(start, game.seats[0]!);
  race('the same after one move', (game.step(start, opening!) as Step).state, rival.put(rival.start, cellOf(opening!)));
}

heading('Larger games');
const outOfReach =
  "both sides run the game's rules and seen.reach, and the rules alone cost more than all that a playout saves.";
for (const [name, title, target] of [
  ['gemRun', 'Gem Run', { atLeast: 2, outOfReach }],
  ['duel', 'The duel', undefined],
] as const) {
  const { steps, playout, step } = stepsOf(built[name] as unknown as Game, 4);
  const t = time({ playout, step }, { ms: 1500 });
  ratio(`${title}: game.step / a step of a playout`, t.step / steps, t.playout / steps, target);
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
