import type { Presentation } from 'waygate';
import { CARDS } from './cards';

export const presentation: Presentation = {
  title: 'Duel',
  rules: `Bring down the other hero.

# Before the battle
In secret, choose any of your four cards to swap for new ones.

# Your turn
Your mana is refilled, and grows each round up to 6. You draw a card, or your hero takes 3 damage if your deck is empty. Then do any of these, as often as you can:

- Summon a unit onto your home row. It acts from your next turn.
- March a unit up to two squares, or your hero one.
- Strike an enemy next to a unit. After that, the unit is done for the turn.
- Cast a spell. The other seat may counter it with mana that it has left over.`,
  labels: {
    'mulligan.cards': 'Choose any cards to swap',
    'summon.card': 'Choose a unit to summon',
    'summon.to': 'Choose a square of your home row',
    'march.unit': 'Choose a unit to march',
    'march.to': 'Choose where it goes',
    'strike.unit': 'Choose a unit to strike with',
    'strike.target': 'Choose an enemy to strike',
    'respond.counter': 'Counter the spell?',
    'keep.card': 'Choose one card to keep',
    wounds: '',
  },
  boards: { field: { turnedFor: ['north'] } },
  notes: Object.fromEntries(Object.entries(CARDS).map(([kind, { text }]) => [kind, text])),
  glyphs: {
    hero: '♚',
    squire: '♟',
    wolf: '♞',
    sapper: '✹',
    captain: '⚑',
    ogre: '♜',
    bolt: '↯',
    gust: '≋',
    foresight: '☾',
    counter: '⊘',
    mana: '✦',
  },
};
