import {
  board,
  deck,
  defineWorld,
  fields,
  hand,
  perSeat,
  pile,
  type SeenOf,
  squareLayout,
  type TransactionOf,
} from 'waygate';
import type { Kind } from './cards';

export type Seat = 'north' | 'south';

export interface Card {
  id: string;
  kind: Kind;
  owner: Seat;
  wounds: number;
  /** What a unit has done this turn. A card has no stance. */
  stance: 'ready' | 'moved' | 'spent' | null;
}

/** A spell on the stack, and the unit or spell that it is aimed at. */
export interface Casting {
  spell: string;
  target: string | null;
}

export const world = defineWorld({
  seats: ['north', 'south'],
  entity: fields<Card>(),
  containers: {
    field: board(squareLayout({ width: 5, height: 4, diagonals: true })),
    deck: perSeat(deck()),
    hand: perSeat(hand),
    stack: pile(),
    graveyard: pile(),
  },
  resources: { mana: { start: 0, public: true } },
  phases: ['mulligan', 'battle'],
  prompts: fields<{ respond: string; resolve: Casting; keep: readonly string[] }>(),
});

export type Tx = TransactionOf<typeof world>;
export type Reads = Pick<SeenOf<typeof world>, 'entity' | 'contents' | 'distance'>;

export const foeOf = (seat: Seat): Seat => (seat === 'north' ? 'south' : 'north');

export const cardsIn = (reads: Reads, container: 'field' | `${Seat}Hand`): Card[] =>
  reads.contents(container).map((id) => reads.entity(id)!);

export const idsOf = (cards: readonly Card[]): string[] => cards.map(({ id }) => id);
