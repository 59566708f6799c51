import type { PlaytestFault, PlaytestOptions, PlaytestReport, PlaytestResults } from '../testing/playtest/types';

/** A fault whose `transcript` and `page` are the paths of files. */
export type SavedFault = PlaytestFault & { readonly page: string | null };

/** How much of a stack is shown. The author's own code is at its top. */
const FRAMES = 3;

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** A playtest's report, as lines for a terminal. */
export function describeReport(
  report: PlaytestReport,
  faults: readonly SavedFault[],
  { bots }: PlaytestOptions,
): string[] {
  const { games, steps, neverLegal, refusals, unlisted, cutShort, fizzles, results } = report;
  const lines = [
    `Played ${counted(games, 'game')} ${bots ? 'with bots' : 'at random'}, ${counted(steps, 'step')} in all.`,
  ];
  for (const each of results) if (each.length) lines.push('', ...describeResults(each, Boolean(bots)));

  const notes = [
    ...(neverLegal.length > 0 ? [`Never legal: ${neverLegal.join(', ')}.`] : []),
    ...refusals.map((refusal) => `  ${refusal}`),
    ...(unlisted.length > 0 ? [`Not played, having no list of choices: ${unlisted.join(', ')}.`] : []),
    ...(cutShort > 0 ? [`${counted(cutShort, 'game')} stopped where only one of those could have gone on.`] : []),
    ...fizzles.map(
      ({ action, code, look, count }) =>
        `${action} fizzled ${counted(count, 'time')} as ${code}, after a look at ${look}.`,
    ),
  ];
  if (notes.length > 0) lines.push('', ...notes);
  for (const fault of faults) lines.push('', ...describeFault(fault));
  return [...lines, '', faults.length === 0 ? 'No fault was found.' : `Found ${counted(faults.length, 'fault')}.`];
}

/** Wins at random say little about fairness, so they are shown only for bots. */
function describeResults({ seats, games, wins, draws, length }: PlaytestResults, showsWins: boolean): string[] {
  const { min, median, max } = length!;
  const steps = min === max ? counted(min, 'step') : `${min} to ${max} steps (median ${median})`;
  const heading = `${counted(seats, 'seat')}: ${counted(games, 'game')} ended, after ${steps}.`;
  if (!showsWins) return [heading];
  const width = Math.max(...Object.keys(wins).map((seat) => seat.length), 'nobody'.length);
  const row = (name: string, share: number): string => `  ${name.padEnd(width)}  wins ${percent(share).padStart(4)}`;
  return [
    heading,
    ...Object.entries(wins).map(
      ([seat, { share, low, high }]) => `${row(seat, share)}  (95% interval: ${percent(low)} to ${percent(high)})`,
    ),
    ...(draws > 0 ? [row('nobody', draws / games)] : []),
  ];
}

function describeFault(fault: SavedFault): string[] {
  const { kind, message, reasons = [], stack = '', actions, seats, transcript, page } = fault;
  const frames = stack.split('\n').filter((line) => /^\s+at /.test(line) && !/node_modules|node:/.test(line));
  return [
    `Fault (${kind}): ${message}`,
    ...reasons.map((reason) => `  ${reason}`),
    ...frames.slice(0, FRAMES).map((frame) => `  ${frame.trim()}`),
    ...(transcript ? [`  After ${counted(actions.length, 'step')} with ${counted(seats, 'seat')}: ${transcript}`] : []),
    ...(page ? [`  Replay: ${page}`] : []),
  ];
}
