import type { Cell } from 'waygate';

export const SEATS = ['north', 'south'] as const;
export type Seat = (typeof SEATS)[number];

export interface Piece {
  id: string;
  kind: 'raider' | 'horse' | 'gem';
  /** Gems have no owner. */
  owner?: Seat;
  form?: 'card' | 'unit';
  footprint?: readonly Cell[] | null;
  worth?: number;
}

export const AS_CARD = { form: 'card', footprint: null } as const;
export const AS_RAIDER = { form: 'unit' } as const;
export const AS_HORSE = {
  form: 'unit',
  footprint: [
    [0, 0],
    [-1, 0],
  ],
} as const;

/** Six each of opals, rubies and diamonds, worth 1, 2 and 3. */
export const GEMS = ['opal', 'ruby', 'diamond'].flatMap((name, rank) =>
  [1, 2, 3, 4, 5, 6].map((n): Piece => ({ id: `${name}-${n}`, kind: 'gem', worth: rank + 1 })),
);

export const raiderOf = (seat: Seat): string => `${seat}-raider`;
export const horseOf = (seat: Seat): string => `${seat}-horse`;

export const is = (kind: Piece['kind']) => (piece: Piece) => piece.kind === kind;

/** A raider takes as many steps as the die shows, and a horse twice as many. */
export function paceOf(piece: Piece, die: number): number {
  return piece.kind === 'horse' ? 2 * die : die;
}

export function worthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { worth = 0 }) => sum + worth, 0);
}
