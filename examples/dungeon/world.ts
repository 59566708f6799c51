import { board, deck, defineWorld, fields, pile, squareLayout, type TransactionOf } from 'waygate';
import { z } from 'zod';

const SEATS = ['red', 'blue', 'green', 'purple'] as const;

export type Floor = 'halls' | 'crypt';
export type Monster = 'goblin' | 'troll';
export type Room = 'hall' | 'crossing' | 'vault' | 'pool' | 'stairs';
export type Encounter = Monster | 'coins' | 'hoard' | 'trap';

export interface Piece {
  kind: 'hero' | 'monster' | 'tile' | 'encounter';
  name?: Room | Encounter;
  /** What a die must show to slay a monster. */
  strength?: number;
}

/** Three tiles by three, of solid rock until they are laid. The party shares what it sees. */
const floor = board(squareLayout({ width: 9, height: 9 }), {
  terrain: { kind: 'rock', wall: true },
  fog: { sight: 3, teams: [SEATS] },
});

export const world = defineWorld({
  seats: SEATS,
  minSeats: 2,
  options: z.object({ rounds: z.int().min(1).max(30).default(10) }),
  entity: fields<Piece>(),
  containers: { halls: floor, crypt: floor, tiles: deck(), laid: pile(), encounters: deck(), discard: pile() },
  vars: { roundsLeft: 0, hasWalked: false },
  resources: { health: { start: 5, max: 5, public: true }, treasure: { start: 0, public: true } },
  phases: ['delve'],
});

export type Tx = TransactionOf<typeof world>;
export type Seat = (typeof SEATS)[number];

export const heroOf = (seat: Seat): string => `${seat}-hero`;
