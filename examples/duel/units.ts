import { CARDS, isUnit, UNITS } from './cards';
import { type Card, cardsIn, foeOf, idsOf, type Reads, type Tx, world } from './world';

export const HOME_ROW = { north: 0, south: 3 };

const statsOf = ({ kind }: Card) => UNITS[kind as keyof typeof UNITS];

const nextTo = (reads: Reads, id: string): Card[] =>
  cardsIn(reads, 'field').filter((other) => reads.distance(id, other.id) === 1);

/** A captain's aura counts. */
export function attackOf(reads: Reads, unit: Card): number {
  const captains = cardsIn(reads, 'field').filter(({ kind, owner }) => kind === 'captain' && owner === unit.owner);
  return statsOf(unit).attack + captains.filter(({ id }) => reads.distance(id, unit.id) === 1).length;
}

export const healthOf = (unit: Card): number => statsOf(unit).health - unit.wounds;

export function wound(tx: Tx, id: string, damage: number): void {
  tx.update(id, (unit) => ({ ...unit, wounds: unit.wounds + damage }));
}

/** The dead go to the graveyard, and a sapper may take others with it. A seat whose hero has fallen loses. */
export function buryTheDead(tx: Tx): void {
  const dead = cardsIn(tx, 'field').filter((unit) => healthOf(unit) <= 0);
  const body = dead.find(({ kind }) => kind !== 'hero');
  if (body) {
    if (body.kind === 'sapper') for (const { id } of nextTo(tx, body.id)) wound(tx, id, 2);
    tx.move(body.id, 'graveyard');
    buryTheDead(tx);
  } else if (dead.length === 1) tx.finish({ winners: [foeOf(dead[0]!.owner)], reason: 'the other hero has fallen' });
  else if (dead.length === 2) tx.finish({ winners: [], reason: 'both heroes have fallen' });
}

const inBattle = world.action.during('battle');

export const summon = inBattle
  .choose('card', (seen) => idsOf(cardsIn(seen, `${seen.seat}Hand`).filter(({ kind }) => isUnit(kind))))
  .choose('to', (seen) => seen.empty('field').filter(({ coord }) => coord[1] === HOME_ROW[seen.seat]))
  .run((tx, { card, to }) => {
    tx.pay({ mana: CARDS[tx.own(card).kind].cost });
    tx.transit([{ id: card, edgeId: 'summon', to }]);
  });

export const march = inBattle
  .choose('unit', (seen) => seen.mine('field').filter((id) => seen.entity(id)!.stance === 'ready'))
  .choose('to', (seen, { unit }) => {
    // A route could take the portal back to hand too, but that is for a gust alone.
    const pace = seen.entity(unit)!.kind === 'hero' ? 1 : 2;
    return seen.reach(unit, pace).filter(({ container }) => container === 'field');
  })
  .run((tx, { unit, to }) => {
    tx.walk(unit, to);
    tx.update(unit, (card) => ({ ...card, stance: 'moved' }));
  });

export const strike = inBattle
  .choose('unit', (seen) => seen.mine('field').filter((id) => seen.entity(id)!.stance !== 'spent'))
  .choose('target', (seen, { unit }) => idsOf(nextTo(seen, unit).filter(({ owner }) => owner !== seen.seat)))
  .run((tx, { unit, target }) => {
    wound(tx, target, attackOf(tx, tx.own(unit)));
    tx.update(unit, (card) => ({ ...card, stance: 'spent' }));
  });
