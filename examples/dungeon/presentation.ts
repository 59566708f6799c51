import type { Presentation } from 'waygate';

export const presentation: Presentation = {
  title: 'Dungeon',
  rules: `Come out with the most treasure before the torches burn out.

# Your turn
First, each monster next to your hero deals it 1 damage. You may then walk once, up to four steps, and open any doors next to you. Water takes two steps. Your turn ends with one of these:

- Explore: dig into the rock next to you. A new room is laid there, and you draw an encounter for it.
- Fight a monster next to you. Roll its strength or more to slay it and take that much treasure. Otherwise you take 1 damage.
- Rest, and heal 1.

The stairs lead down to the crypt, where treasure counts double. A hero with no health left is out of the game.`,
  labels: {
    'walk.to': 'Choose where to walk',
    'open.door': 'Choose a door to open',
    'explore.rock': 'Choose the rock to dig into',
    'fight.monster': 'Choose a monster to fight',
    hasWalked: '',
    delve: '',
  },
  notes: {
    coins: 'Gain 1 treasure.',
    hoard: 'Gain 3 treasure.',
    trap: 'Take 2 damage.',
    goblin: 'Roll 3 or more to slay it.',
    troll: 'Roll 5 or more to slay it.',
  },
  colors: { red: '#d1453b', blue: '#2f6fd0', green: '#2e8b57', purple: '#8a4fc4', water: '#8fc3e8', door: '#a9743f' },
  glyphs: {
    hero: '⚔',
    goblin: '☠',
    troll: '♜',
    coins: '◎',
    hoard: '❖',
    trap: '⚠',
    door: '⌂',
    stairs: '⇵',
    health: '♥',
    treasure: '❖',
  },
};
