// A duel of cards that become units on a field. Play it with: npx waygate play examples/duel/game.ts
import { at, defineGame, ownerHand } from 'waygate';
import { CARDS, DECK, isUnit, type Kind } from './cards';
import { presentation } from './presentation';
import { cast, keep, resolve, respond } from './spells';
import { attackOf, buryTheDead, HOME_ROW, healthOf, march, strike, summon, wound } from './units';
import { world } from './world';

const MOST_MANA = 6;
const HUNGER = 3;

export default defineGame(world, {
  id: 'duel',
  version: 1,
  presentation,

  portals: [
    { id: 'summon', from: ownerHand(), to: 'field', becomes: { stance: 'spent' } },
    { id: 'bounce', from: 'field', to: ownerHand(), becomes: { stance: null, wounds: 0 } },
  ],

  setup(tx) {
    for (const owner of tx.seats) {
      tx.spawn(
        { id: `${owner}-hero`, kind: 'hero', owner, wounds: 0, stance: 'spent' },
        at('field', [2, HOME_ROW[owner]]),
      );
      for (const kind of Object.keys(DECK).sort() as Kind[]) {
        for (let copy = 1; copy <= DECK[kind]!; copy++) {
          tx.spawn({ id: `${owner}-${kind}-${copy}`, kind, owner, wounds: 0, stance: null }, `${owner}Deck`);
        }
      }
      tx.shuffle(`${owner}Deck`);
      tx.draw(`${owner}Deck`, `${owner}Hand`, 4);
    }
  },

  firstPhase: 'mulligan',
  phases: {
    mulligan: { mode: 'sealed', next: 'battle' },
    battle: {
      mode: 'turns',
      onTurnStart(tx) {
        tx.setBalance('mana', Math.min(MOST_MANA, 1 + Math.ceil(tx.turn!.number / 2)));
        for (const id of tx.seen.mine('field')) tx.update(id, (unit) => ({ ...unit, stance: 'ready' }));
        if (tx.count(`${tx.seat}Deck`) > 0) tx.draw(`${tx.seat}Deck`, `${tx.seat}Hand`);
        else wound(tx, `${tx.seat}-hero`, HUNGER);
        buryTheDead(tx);
      },
    },
  },

  actions: (action) => ({
    mulligan: action
      .during('mulligan')
      .chooseMany('cards', { min: 0, max: 4 }, (seen) => seen.mine(`${seen.seat}Hand`))
      .run((tx, { cards }) => {
        tx.draw(`${tx.seat}Deck`, `${tx.seat}Hand`, cards.length);
        for (const id of cards) tx.move(id, `${tx.seat}Deck`);
        tx.shuffle(`${tx.seat}Deck`);
      }),
    summon,
    march,
    strike,
    cast,
    endTurn: action.during('battle').run((tx) => tx.endTurn()),
    respond,
    resolve,
    keep,
  }),

  afterAction: buryTheDead,

  derive(card, seen) {
    const isFielded = seen.containerOf(card.id) === 'field';
    const cost = isFielded ? {} : { cost: CARDS[card.kind].cost };
    return isUnit(card.kind) ? { ...cost, attack: attackOf(seen, card), health: healthOf(card) } : cost;
  },
});
