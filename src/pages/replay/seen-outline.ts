import type { GameOutline } from '../../game/compile/outline';
import { coordKey, type Place } from '../../space/location';
import type { Track } from './data';
import { survey } from './survey';

/** An outline without the portals, gates, levers and belts that stayed under fog for the whole of a track. */
export function seenOutline(outline: GameOutline, track: Track): GameOutline {
  const fogged = survey(
    outline.containers.filter((container) => container.kind === 'board' && container.fog),
    [track],
  );
  const wasSeen = (place: Place | null): boolean =>
    place !== null &&
    (place.coord === undefined || (fogged.get(place.container)?.coords.has(coordKey(place.coord)) ?? true));

  return {
    containers: outline.containers,
    portals: outline.portals.flatMap((portal) => {
      const { from, to } = portal;
      if (wasSeen(from)) return [{ ...portal, to: wasSeen(to) ? to : null }];
      return portal.bidirectional && wasSeen(to) ? [{ ...portal, from: to!, to: null }] : [];
    }),
    gates: outline.gates
      .map(({ id, doorway, plates }) => ({ id, doorway: doorway.filter(wasSeen), plates: plates.filter(wasSeen) }))
      .filter(({ doorway, plates }) => doorway.length + plates.length > 0),
    triggers: outline.triggers.filter(({ at }) => wasSeen(at)),
    conveyors: outline.conveyors
      .map((belt) => ({ ...belt, cells: belt.cells.filter((coord) => wasSeen({ container: belt.board, coord })) }))
      .filter(({ cells }) => cells.length > 0),
  };
}
