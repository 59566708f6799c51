export const UNITS = {
  hero: { cost: 0, attack: 1, health: 12, text: 'You lose if your hero falls.' },
  squire: { cost: 1, attack: 1, health: 2, text: 'Cheap and willing.' },
  wolf: { cost: 2, attack: 3, health: 1, text: 'Hits hard, and falls easily.' },
  sapper: { cost: 2, attack: 1, health: 2, text: 'When it dies, it deals 2 damage to every unit next to it.' },
  captain: { cost: 3, attack: 2, health: 3, text: 'Friends next to it have +1 attack.' },
  ogre: { cost: 4, attack: 4, health: 5, text: 'Large and angry.' },
};

export const SPELLS = {
  bolt: { cost: 2, text: 'Deal 3 damage to an enemy.' },
  gust: { cost: 1, text: 'Return a unit to its owner’s hand. Heroes stand firm.' },
  foresight: { cost: 1, text: 'Look at the top three cards of your deck. Keep one, and put the rest at the bottom.' },
  counter: { cost: 2, text: 'Play it in answer to a spell, to cancel that spell. It can be countered too.' },
};

export const CARDS = { ...UNITS, ...SPELLS };

export type Kind = keyof typeof CARDS;

/** Both seats play the same sixteen cards. */
export const DECK: Partial<Record<Kind, number>> = {
  squire: 2,
  wolf: 2,
  sapper: 2,
  captain: 2,
  ogre: 2,
  bolt: 2,
  gust: 1,
  foresight: 1,
  counter: 2,
};

export const isUnit = (kind: Kind): kind is keyof typeof UNITS => kind in UNITS;
