import { quote } from '../../base/errors';
import { isObject } from '../../base/json';
import { describePlace, isLocation, type LocationRef, sameCoord } from '../../space/location';
import type { Board } from '../../world/board';
import type { RouteStep } from '../api/transaction';
import { boardKit } from '../compile/board-kit';
import type { Play } from '../context/play';
import type { Footing } from './footing';
import { move, requirePassed, transit } from './movement';
import { passagesFrom } from './transit/passages';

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
    const board = world.containerOf(row);
    const around =
      board.kind === 'board' && board.id === to.container ? board.layout.neighbors(world.spot(row).coord!) : [];
    if (!around.some((coord) => sameCoord(coord, to.coord))) illegal(`${describePlace(to)} is not next to it`);
    const { isSqueezed } = boardKit<Footing>(play.rules)!;
    if (isSqueezed(play, board as Board, world.entity(row), world.spot(row).coord!, to.coord!))
      illegal('it would have to cut a corner');
    if (step.edgeId !== undefined && !firesAt(play, to as LocationRef, step.edgeId)) {
      illegal(`no portal ${quote(step.edgeId)} fires on entry there`);
    }
    const transits = move(play, row, to, 'moved', step.edgeId);
    // Otherwise, naming a closed portal would be a way to stand on an open one.
    if (step.edgeId !== undefined) requirePassed(play, transits);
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

/** Whether a portal would take a piece that enters a location. */
export function firesAt(play: Play, at: LocationRef, edgeId: string): boolean {
  return passagesFrom(play, at).some(({ edge, onRequest }) => edge.id === edgeId && !onRequest);
}
