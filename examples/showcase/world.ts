import { at, bag, board, defineWorld, fields, garrison, hand, perSeat, type TypesOf } from 'waygate';
import { cellar, field, roads, vault } from './map';
import { is, type Piece, SEATS } from './pieces';

export const PACK_SIZE = 2;

export const world = defineWorld({
  seats: SEATS,
  turns: true,
  entity: fields<Piece>(),
  vars: { die: 3 },
  resources: { coins: { start: 3, public: true } },
  containers: {
    field: board(field),
    roads: board(roads, { capacity: 3 }),
    cellar: board(cellar.layout, { fog: { sight: 2 } }),
    vault: board(vault.layout, { fog: { sight: 2 } }),
    bag: bag(),
    hand: perSeat(hand),
    pack: garrison({ of: is('raider'), capacity: PACK_SIZE }),
  },
  gates: { portcullis: { mode: 'latching', doorway: [at('cellar', cellar.the('+'))] } },
  triggers: ['lever'],
  conveyors: ['belt'],
});

export type Types = TypesOf<typeof world>;
