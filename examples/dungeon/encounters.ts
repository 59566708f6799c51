import type { Cell, LocationRef, SeenOf } from 'waygate';
import { type Floor, heroOf, type Seat, type Tx, world } from './world';

const STRENGTH = { goblin: 3, troll: 5 };
const TREASURE = { coins: 1, hoard: 3 };

/** Treasure counts double in the crypt. */
function loot(tx: Tx, seat: Seat, amount: number): void {
  tx.gain({ treasure: tx.containerOf(heroOf(seat)) === 'crypt' ? 2 * amount : amount }, seat);
}

/** A hero with no health left is out of the game, and its treasure is lost. */
export function hurt(tx: Tx, seat: Seat, damage: number): void {
  const health = Math.max(0, tx.balance('health', seat) - damage);
  tx.setBalance('health', health, seat);
  if (health > 0) return;
  tx.setBalance('treasure', 0, seat);
  tx.remove(heroOf(seat));
  tx.eliminate(seat);
}

/** Draws what waits in a new room. When the deck runs out, the discards are shuffled into it. */
export function meet(tx: Tx & { seat: Seat }, centre: LocationRef<Floor> & { coord: Cell }): void {
  const [card] = tx.draw('encounters', 'discard', 1, { refill: 'discard' });
  const { name } = tx.entity(card!)!;
  if (name === 'trap') hurt(tx, tx.seat, 2);
  if (name === 'coins' || name === 'hoard') loot(tx, tx.seat, TREASURE[name]);
  if (name === 'goblin' || name === 'troll') {
    tx.spawn({ id: tx.newId(`${name}-`), kind: 'monster', name, strength: STRENGTH[name] }, centre);
  }
}

export function monstersBeside(seen: SeenOf<typeof world>, seat: Seat): string[] {
  const hero = heroOf(seat);
  const isMonster = (id: string): boolean => seen.entity(id)!.kind === 'monster';
  return seen.contents(seen.containerOf(hero)!).filter((id) => isMonster(id) && seen.distance(hero, id) === 1);
}

export const fight = world.action
  .choose('monster', (seen) => monstersBeside(seen, seen.seat))
  .run((tx, { monster }) => {
    const { strength = 0 } = tx.visible(monster);
    const roll = tx.random.int(1, 6);
    tx.emit('rolled', roll, 'everyone');
    if (roll >= strength) {
      tx.remove(monster);
      loot(tx, tx.seat, strength);
    } else hurt(tx, tx.seat, 1);
    tx.endTurn();
  });

export const rest = world.action.run((tx) => {
  if (tx.balance('health', tx.seat) < 5) tx.gain({ health: 1 });
  tx.endTurn();
});
