import type { Outcome } from '../../world/state';
import type { PlaytestResults } from './types';

/** A game that came to an end. */
export interface Ended {
  readonly outcome: Outcome;
  readonly steps: number;
}

export function resultsOf(seats: readonly string[], games: readonly Ended[]): PlaytestResults {
  const winsOf = (seat: string): number =>
    games.reduce((sum, { outcome: { winners } }) => sum + (winners.includes(seat) ? 1 / winners.length : 0), 0);
  const lengths = games.map(({ steps }) => steps).sort((a, b) => a - b);
  return {
    seats: seats.length,
    games: games.length,
    wins: Object.fromEntries(seats.map((seat) => [seat, shareOf(winsOf(seat), games.length)])),
    draws: games.filter(({ outcome }) => outcome.winners.length === 0).length,
    length:
      games.length === 0 ? null : { min: lengths[0]!, median: lengths[lengths.length >> 1]!, max: lengths.at(-1)! },
  };
}

const Z_95 = 1.96;

/** A share with Wilson's 95% interval, which stays honest for few games and for shares near 0 or 1. */
export function shareOf(wins: number, games: number): PlaytestResults['wins'][string] {
  if (games === 0) return { share: 0, low: 0, high: 1 };
  const square = Z_95 ** 2;
  const middle = (wins + square / 2) / (games + square);
  const half = (Z_95 * Math.sqrt((wins * (games - wins)) / games + square / 4)) / (games + square);
  return { share: wins / games, low: Math.max(0, middle - half), high: Math.min(1, middle + half) };
}
