// Random play never brings a gem home, so bots are told how far along the way a raider is.
import { type BotAdvice, type Cell, inside, type WorldReader } from 'waygate';
import { cellar, FIELD_EXIT, field, TOWNS, vault } from './map';
import { raiderOf, type Seat, worthOf } from './pieces';
import { PACK_SIZE, type Types } from './world';

type World = WorldReader<Types>;

/** From this turn on, a raider goes home with whatever it has. */
const LATE = 96;
const BY_THE_BELT: Cell = [2, 1];

/** Roughly, the steps from a seat's hand to its raider. The way leads by the lever until that has been pulled. */
function stepsIn(world: World, seat: Seat, isHomeward: boolean): number {
  const at = world.locationOf(raiderOf(seat))!;
  if (at.container === 'field') return 6 - field.distance(at.coord, FIELD_EXIT);
  if (at.container === 'roads') return 7 + TOWNS.indexOf(at.coord);
  if (at.container === 'vault' && isHomeward) return 24 + vault.layout.distance(at.coord, vault.the('<'));
  if (at.container === 'vault') return 30 - vault.layout.distance(at.coord, BY_THE_BELT);
  if (at.container !== 'cellar') return 0;
  const stepsTo = (mark: string): number => cellar.layout.distance(at.coord, cellar.the(mark));
  return world.hasFired('lever') ? 23 - stepsTo('>') : 16 - stepsTo('L');
}

export const advice: BotAdvice<Types> = {
  depth: 1,
  evaluate(world, seat) {
    const piecesIn = (container: Types['container']) => world.contents(container).map((id) => world.entity(id)!);
    const pack = piecesIn(inside('pack', raiderOf(seat)));
    const isHomeward = pack.length >= (world.turn.number < LATE ? PACK_SIZE : 1);
    const steps = stepsIn(world, seat, isHomeward);
    const progress = isHomeward ? 60 - steps : steps;
    return progress + 15 * worthOf(pack) + 80 * worthOf(piecesIn(`${seat}Hand`));
  },
};
