// How well bots play. It takes minutes: npm run bench -- bots-strength, or tsx bench/bots-strength.ts [games] [name…]
import type { Game } from '../src/index';
import { shareOf } from '../src/testing/playtest/statistics';
import { built } from './bots/built';
import { rivals } from './bots/rival';
import { heading, report } from './harness';

const { createBot, createMatch, createRandomBot } = built;
const [count = '40', ...names] = process.argv.slice(2);
const GAMES = Number(count);
const isWanted = (name: string): boolean => names.length === 0 || names.includes(name);

/** A win is a point and a draw half of one. The interval is Wilson's, at 95%. */
function reportPoints(label: string, points: readonly number[], atLeast?: number): void {
  const { share, low, high } = shareOf(
    points.reduce((sum, point) => sum + point),
    points.length,
  );
  const tally = [1, 0.5, 0].map((point) => points.filter((each) => each === point).length).join('–');
  const interval = `${(100 * low).toFixed(0)}% to ${(100 * high).toFixed(0)}%`;
  report(label, 100 * share, '%', atLeast === undefined ? {} : { atLeast }, `${interval}; won–drawn–lost ${tally}`);
}

const pointsOf = (winners: readonly string[], seat: string): number =>
  winners.length === 1 ? Number(winners[0] === seat) : 0.5;

function againstRandom(game: Game, iterations: number, number: number): number {
  const match = createMatch(game, { seed: `${number}`, seats: 2 });
  const players = game.seats.slice(0, 2).map((seat, i) => {
    const { view } = match.subscribe(seat, (delta) => players[i]!.observe(delta));
    const options = { view, seed: `bot ${number}` };
    return i === number % 2 ? createBot(game, { ...options, iterations }) : createRandomBot(game, options);
  });
  while (match.state.outcome === null) {
    const result = match.dispatch(players[game.seats.indexOf(game.waitingOn(match.state)[0]!)]!.choose()!);
    if (!result.ok) throw new Error(`a bot's move was refused: ${result.message}`);
  }
  return pointsOf(match.state.outcome.winners, game.seats[number % 2]!);
}

heading('Points against the random bot, with seats changed after each game');
for (const [name, iterations, atLeast] of [
  ['ticTacToe', 1000],
  ['connectFour', 200],
  ['draughts', 30],
  ['duel', 30, 90],
  ['dungeon', 50],
  ['gemRun', 60, 90],
] as const) {
  if (!isWanted(name)) continue;
  const game = built[name] as unknown as Game;
  const points = Array.from({ length: GAMES }, (_, number) => againstRandom(game, iterations, number));
  reportPoints(`${game.id}, ${iterations} iterations`, points, atLeast);
}

/** The rival searches a fixed number of iterations, and the bot then gets as long as the rival's last move took. */
async function againstRival(number: number, clocks: { ours: number; theirs: number }): Promise<number> {
  const { connectFour: game } = built;
  const rival = rivals.connectFour;
  const seat = game.seats[number % 2]!;
  let [state, mirror] = [game.init(), rival.start];
  const timed = async <T>(side: keyof typeof clocks, think: () => Promise<T>): Promise<[T, number]> => {
    const start = performance.now();
    const result = await think();
    clocks[side] += performance.now() - start;
    return [result, performance.now() - start];
  };
  const ask = () => timed('theirs', () => rival.search(mirror, 100, `${number} ${state.turn.number}`));
  let ms = number % 2 === 0 ? (await ask())[1] : 0;
  while (state.outcome === null) {
    let coord: readonly [number, number];
    if (state.turn.seat === seat) {
      const bot = createBot(game, { view: game.view(state, seat), seed: `${number}` });
      coord = (await timed('ours', () => bot.think({ ms })))[0]!.payload.to.coord;
    } else [coord, ms] = await ask();
    const step = game.step(state, {
      type: 'drop',
      seat: state.turn.seat,
      payload: { to: { container: 'grid', coord } },
    });
    if (!step.ok) throw new Error(step.message);
    [state, mirror] = [step.state, rival.put(mirror, coord)];
  }
  return pointsOf(state.outcome.winners, seat);
}

if (isWanted('rival')) {
  heading("Points against boardgame.io's MCTSBot, with 100 iterations, at equal thinking time");
  const clocks = { ours: 0, theirs: 0 };
  const points: number[] = [];
  for (let number = 0; number < GAMES; number++) points.push(await againstRival(number, clocks));
  reportPoints('connect-four', points, 80);
  report("the bot's time / the rival's", clocks.ours / clocks.theirs, '×', { atMost: 1.05 });
}
