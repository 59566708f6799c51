import { own } from '../base/json';
import { coordKey, isCoord, type LocationCoord } from '../space/location';
import { pointer } from './json-patch';
import type { Delta, View } from './types';

/** What a viewer has been shown: a view, and any deltas that followed it. */
export interface Shown {
  readonly view: Pick<View, 'containers'>;
  readonly deltas?: readonly Delta[];
}

/** Every cell of a board that was in sight or in use at some time, by `coordKey`. No delta is applied. */
export function shownCells({ view, deltas = [] }: Shown, boardId: string): Map<string, LocationCoord> {
  const cells = new Map<string, LocationCoord>();
  const note = (coord: unknown): void => {
    if (isCoord(coord)) cells.set(coordKey(coord), coord);
  };
  const board = own(view.containers, boardId);
  if (board?.kind !== 'board') return cells;
  for (const piece of [...Object.values(board.pieces), ...Object.values(board.faceDown).flat()]) {
    [piece.at, ...piece.cells].forEach(note);
  }
  Object.values(board.explored ?? board.lit ?? {}).forEach(note);

  const lists = ['lit', 'explored'].map((list) => `${pointer('/containers', boardId)}/${list}/`);
  for (const { patches, events } of deltas) {
    for (const patch of patches)
      if ('value' in patch && lists.some((list) => patch.path.startsWith(list))) note(patch.value);
    for (const event of events) {
      if (!('from' in event)) continue;
      for (const end of [event.from, event.to]) if (end?.container === boardId) note(end.coord);
    }
  }
  return cells;
}
