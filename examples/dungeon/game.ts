// A dungeon crawl for two to four seats. Play it with: npx waygate play examples/dungeon/game.ts
import { at, defineGame } from 'waygate';
import { fight, hurt, monstersBeside, rest } from './encounters';
import { AROUND, explore, lay, MIDDLE, open, walk } from './map';
import { presentation } from './presentation';
import { type Encounter, heroOf, type Room, type Tx, world } from './world';

const FIRST_ROOMS: Room[] = ['hall', 'crossing', 'vault', 'stairs'];
const LATER_ROOMS: Room[] = [
  'hall',
  'hall',
  'hall',
  'crossing',
  'crossing',
  'crossing',
  'vault',
  'vault',
  'pool',
  'pool',
];
const ENCOUNTERS: Encounter[] = ['coins', 'coins', 'hoard', 'trap', 'goblin', 'troll'];

function countTreasure(tx: Tx, reason: string): void {
  const scores = tx.seats.map((seat) => [seat, tx.balance('treasure', seat)]);
  tx.finish({ scores: Object.fromEntries(scores), reason });
}

export default defineGame(world, {
  id: 'dungeon',
  version: 1,
  presentation,

  setup(tx, { rounds }) {
    tx.setVar('roundsLeft', rounds);
    lay(tx, 'hall', 'halls', MIDDLE);
    tx.seats.forEach((owner, i) => {
      const [dx, dy] = AROUND[i]!;
      tx.spawn({ id: heroOf(owner), kind: 'hero', owner }, at('halls', [MIDDLE[0] + dx, MIDDLE[1] + dy]));
    });
    // The stairs are among the top four tiles, so the way down is found early.
    for (const rooms of [LATER_ROOMS, FIRST_ROOMS]) {
      for (const name of tx.random.shuffle(rooms)) tx.spawn({ id: tx.newId('tile-'), kind: 'tile', name }, 'tiles');
    }
    for (const name of ENCOUNTERS) tx.spawn({ id: tx.newId('card-'), kind: 'encounter', name }, 'encounters');
    tx.shuffle('encounters');
  },

  firstPhase: 'delve',
  phases: {
    delve: {
      mode: 'turns',
      onTurnStart(tx) {
        if (tx.seat === tx.seats[0]) {
          if (tx.vars.roundsLeft === 0) return countTreasure(tx, 'the torches have burnt out');
          tx.setVar('roundsLeft', tx.vars.roundsLeft - 1);
        }
        tx.setVar('hasWalked', false);
        hurt(tx, tx.seat, monstersBeside(tx.seen, tx.seat).length);
        if (tx.seats.length === 1) countTreasure(tx, 'one hero is left');
      },
    },
  },

  actions: { walk, open, explore, fight, rest },
});
