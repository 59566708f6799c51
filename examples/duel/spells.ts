import { at } from 'waygate';
import { CARDS, isUnit, SPELLS } from './cards';
import { wound } from './units';
import { type Card, type Casting, cardsIn, foeOf, idsOf, type Reads, type Tx, world } from './world';

/** Null for a spell that needs no target. */
function targetsOf(reads: Reads, { kind, owner }: Card): (string | null)[] {
  const units = cardsIn(reads, 'field');
  if (kind === 'bolt') return idsOf(units.filter((unit) => unit.owner !== owner));
  if (kind === 'gust') return idsOf(units.filter((unit) => unit.kind !== 'hero'));
  return kind === 'foresight' ? [null] : [];
}

/** A spell waits on the stack while the other seat responds. A response is cast the same way, so it resolves first. */
function putOnStack(tx: Tx, casting: Casting): void {
  const { kind, owner } = tx.own(casting.spell);
  tx.pay({ mana: CARDS[kind].cost });
  tx.move(casting.spell, 'stack');
  tx.ask(foeOf(owner), 'respond', casting.spell);
  tx.later('resolve', casting);
}

export const cast = world.action
  .during('battle')
  .choose('spell', (seen) => idsOf(cardsIn(seen, `${seen.seat}Hand`).filter(({ kind }) => !isUnit(kind))))
  .choose('target', (seen, { spell }) => targetsOf(seen, seen.entity(spell)!))
  .run(putOnStack);

/** A seat that could afford a counter is asked whether or not it holds one, so being asked gives nothing away. */
export const respond = world.action
  .prompt<string>()
  .when((seen) => seen.balance('mana', seen.seat)! >= SPELLS.counter.cost && seen.count(`${seen.seat}Hand`) > 0)
  .choose('counter', (seen) => [
    null,
    ...idsOf(cardsIn(seen, `${seen.seat}Hand`).filter(({ kind }) => kind === 'counter')),
  ])
  .run((tx, { counter }) => {
    if (counter) putOnStack(tx, { spell: counter, target: tx.context });
  });

export const resolve = world.action.prompt<Casting>().run((tx) => {
  const { spell, target } = tx.context;
  const wasCountered = tx.containerOf(spell) !== 'stack';
  if (wasCountered) return;
  const { kind } = tx.own(spell);
  const deck = `${tx.seat}Deck` as const;
  tx.move(spell, 'graveyard');
  if (kind === 'bolt') wound(tx, target!, 3);
  if (kind === 'gust') tx.transit([{ id: target!, edgeId: 'bounce' }]);
  if (kind === 'counter') tx.move(target!, 'graveyard');
  if (kind === 'foresight') tx.ask(tx.seat, 'keep', tx.peek(deck, Math.min(3, tx.count(deck))));
});

export const keep = world.action
  .prompt<readonly string[]>()
  .choose('card', (seen) => seen.context)
  .run((tx, { card }) => {
    for (const id of tx.context) tx.move(id, id === card ? `${tx.seat}Hand` : at(`${tx.seat}Deck`, 0));
  });
