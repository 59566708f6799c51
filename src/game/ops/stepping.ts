// A piece's step to the next cell, as `tx.follow` and `tx.walk` play it.
import { quote } from '../../base/errors';
import { describePlace, type LocationRef, type Place, sameCoord } from '../../space/location';
import type { Board } from '../../world/board';
import type { Play } from '../context/play';
import { canStep, isSqueezed } from './footing';
import { move, requirePassed } from './movement';
import { passagesFrom } from './transit/passages';

export interface Stepping {
  readonly requireStep: typeof requireStep;
  readonly tryStep: typeof tryStep;
}

/** Plays a step that may have come from a client, of a piece that is on a board. `illegal` refuses it. */
export function requireStep(
  play: Play,
  row: number,
  to: Place,
  edgeId: string | undefined,
  illegal: (why: string) => never,
): void {
  const { world } = play;
  const board = world.containerOf(row) as Board;
  const from = world.spot(row).coord!;
  const around = board.id === to.container ? board.layout.neighbors(from) : [];
  if (!around.some((coord) => sameCoord(coord, to.coord))) illegal(`${describePlace(to)} is not next to it`);
  if (isSqueezed(play, board, world.entity(row), from, to.coord!)) illegal('it would have to cut a corner');
  if (edgeId !== undefined && !firesAt(play, to as LocationRef, edgeId))
    illegal(`no portal ${quote(edgeId)} fires on entry there`);
  const transits = move(play, row, to, 'moved', edgeId);
  // Otherwise, naming a closed portal would be a way to stand on an open one.
  if (edgeId !== undefined) requirePassed(play, transits);
}

/** Plays a step of a route. False if something that the route did not know of is in the way. */
export function tryStep(play: Play, row: number, to: LocationRef, edgeId: string | undefined): boolean {
  if (!canStep(play, row, to)) return false;
  move(play, row, to, 'moved', edgeId !== undefined && firesAt(play, to, edgeId) ? edgeId : undefined);
  return true;
}

/** Whether a portal would take a piece that enters a location. */
function firesAt(play: Play, at: LocationRef, edgeId: string): boolean {
  return passagesFrom(play, at).some(({ edge, onRequest }) => edge.id === edgeId && !onRequest);
}
