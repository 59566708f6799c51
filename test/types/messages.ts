// Each line that has a comment is a mistake, and the comment is part of what the compiler must say of it.
import { game } from './split/game';
import { world } from './split/world';

world.action.during('paly'); // "deploy"
world.action.run((tx) => tx.move('knight', 'feild')); // "northHand"
world.action.run((tx) => tx.setVar('rounds', 2)); // "round"
world.action.run((tx) => tx.ask('north', 'heel', { amount: 1 })); // parameter of type '"heal"'
world.action.choose('id', (seen) => seen.empty('northHand')); // parameter of type '"field"'
world.action.choose('id', ['a']).run((_, { di }) => di); // on type '{ readonly id: "a"; }'
game.step(game.init(), { type: 'rset', seat: 'north' }); // "rest"
