import { quote } from '../../base/errors';
import { isObject } from '../../base/json';
import { describePlace, isLocation, sameCoord } from '../../space/location';
import type { RouteStep } from '../api/transaction';
import { boardKit } from '../compile/board-kit';
import type { Play } from '../context/play';
import { requirePassed, transit } from './movement';
import type { Stepping } from './stepping';

/** Plays a step that may have come from a client. */
export function follow(play: Play, row: number, step: RouteStep): void {
  const { world } = play;
  const { id } = world.entity(row);
  const illegal = (why: string): never =>
    play.guard.refuse('illegal_step', `${quote(id)} cannot take this step: ${why}.`);
  const kind: unknown = isObject(step) ? step.kind : undefined;
  if (kind !== 'walk' && kind !== 'portal') illegal('it is neither a walk nor a portal');
  if (step.restsAt !== undefined && !isLocation(step.restsAt)) illegal('its restsAt is not a location');

  if (step.kind === 'portal') {
    if (typeof step.edgeId !== 'string') illegal('it names no portal');
    requirePassed(play, transit(play, [{ row, cause: play.cascade.cause, edgeId: step.edgeId, isRequired: true }]));
  } else {
    const to = play.names.place(step.to);
    if (world.containerOf(row).kind !== 'board') illegal(`${describePlace(to)} is not next to it`);
    boardKit<Stepping>(play.rules)!.requireStep(play, row, to, step.edgeId, illegal);
  }

  const { container, coord } = world.spot(row);
  const { restsAt } = step;
  if (
    restsAt !== undefined &&
    (restsAt.container !== container || (coord !== undefined && !sameCoord(coord, restsAt.coord)))
  ) {
    illegal(`it would not come to rest in ${describePlace(restsAt)}`);
  }
}
