import type { Presentation } from 'waygate';

export const presentation: Presentation = {
  title: 'Gem Run',
  rules: `Be the first to bring home gems worth 10. After 120 turns, the richer hand wins.

# The way to the vault
Deploy your raider in your camp, and leave the field by its east corner. Follow the roads to the mine, or pay a coin a head to cross the bridge from the inn to the mill. In the cellar, a lever raises the portcullis, and stairs lead down to the vault.

# The way home
A pack holds two gems, and is emptied into your hand when your raider returns there: from anywhere on the field, or through the waygate in the vault while any horse stands in the mill.

# Your turn
Do one thing.

- Deploy your raider or your horse.
- March a piece as far as the die shows. A horse goes twice as far, carries a rider and stays above ground.
- Mount your horse, if it is next to your raider.
- Grab a gem next to your raider.
- Rob the other raider, if it is next to yours, for a coin.
- Wait.`,
  labels: {
    'deploy.id': 'Choose a card to deploy',
    'deploy.to': 'Choose a hex of your camp',
    'march.id': 'Choose a piece to march',
    'march.to': 'Choose where it goes',
    'grab.gem': 'Choose a gem to grab',
    'rob.victim': 'Choose whom to rob',
    opal: 'Opal',
    ruby: 'Ruby',
    diamond: 'Diamond',
  },
  colors: { opal: '#bfe3dd', ruby: '#f0a3a8', diamond: '#b9d4f7' },
  glyphs: { raider: '♟', horse: '♞', opal: '●', ruby: '◆', diamond: '❖', coins: '◎', die: '⚄' },
};
