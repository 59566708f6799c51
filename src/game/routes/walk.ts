import { quote } from '../../base/errors';
import { describePlace, isPlace, type Place, sameCoord } from '../../space/location';
import { REFEREE } from '../../world/seats';
import type { RouteStep } from '../api/transaction';
import { boardKit } from '../compile/board-kit';
import { asPlace } from '../compile/checks';
import type { Play } from '../context/play';
import { SeenLookup } from '../context/seen-lookup';
import { transit } from '../ops/movement';
import type { Stepping } from '../ops/stepping';
import { askSearch, isNowhere } from './route';

/**
 * Takes a piece along the route that the actor knows of, for as long as each step goes as that route says.
 * `settle` runs what a step has set off.
 */
export function walk(play: Play, id: string, to: unknown, settle: () => void): { readonly arrived: boolean } {
  const { rules, world, looks, guard } = play;
  const seen = new SeenLookup(rules, world, looks.actor || REFEREE, guard);
  const row = seen.row(id);
  const asked = asPlace(to);
  const goal = isPlace(asked) && isNowhere(seen, asked) ? undefined : seen.place(to);
  const route = goal && askSearch(seen, row, (search) => search.routeTo(goal));
  if (!route) return guard.refuse('no_route', `${quote(id)} knows of no way to ${describePlace(asked as Place)}.`);

  // An arrival effect may remove the piece, and give its row to another.
  const isAt = (place: Place): boolean => {
    if (world.get('entities', row)?.id !== id || world.spot(row).container !== place.container) return false;
    return (
      world.containerOf(row).kind !== 'board' || sameCoord(world.spot(row).coord, place.coord ?? world.spot(row).coord)
    );
  };
  for (const step of route) {
    if (world.field('outcome') !== null || !take(play, row, step)) break;
    settle();
    if (!isAt(step.restsAt)) break;
  }
  return { arrived: isAt(goal!) };
}

/** False if the piece could not set out. */
function take(play: Play, row: number, step: RouteStep): boolean {
  const { edgeId } = step;
  if (step.kind === 'walk') return boardKit<Stepping>(play.rules)!.tryStep(play, row, step.to, edgeId);
  const { journeys } = transit(play, [{ row, cause: play.cascade.cause, edgeId }]);
  return journeys.get(play.world.entity(row).id)?.edgeId !== undefined;
}
