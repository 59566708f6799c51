import { own } from '../base/json';
import type { PlacedEntity } from '../game/api/position';
import type { Rulebook } from '../game/compile/rulebook';
import { parseGarrisonId } from '../rules/garrison';
import { type LocationCoord, placeKey } from '../space/location';
import type { BoardView, View } from '../view/types';
import type { Board } from '../world/board';
import { standsOn } from '../world/entity';
import type { Dice } from './dice';
import type { Suspect } from './suspects';

/** The most steps that a seat's piece is taken to have made since it was last seen. */
const DRIFT = 4;
/** How many more it may make to find a cell that is dark and free. */
const DETOUR = 12;

/** Adds suspects to a position where the view cannot show them: in the fog, or inside a host that is hidden. */
export function hideInFog(
  rules: Rulebook,
  view: View,
  containers: Record<string, PlacedEntity[]>,
  suspects: readonly Suspect[],
  dice: Dice,
): void {
  const { fogged, families, seats } = rules.schema;
  for (const board of fogged) {
    const pieces = own(containers, board.id);
    if (pieces === undefined) continue;
    const wander = wandererOn(rules, board, view.containers[board.id] as BoardView, pieces, dice);
    for (const suspect of suspects) {
      const { entity, place } = suspect;
      const sharesSight = board.fog!.allies.get(entity.owner!)?.includes(seats.names.indexOf(view.seat!));
      const at = place?.container === board.id && !sharesSight ? wander(suspect) : undefined;
      if (at !== undefined) pieces.push({ entity, at });
    }
  }

  if (families.length === 0) return;
  const hosts = Object.values(containers).flatMap((list) => list.filter(({ garrisons }) => garrisons === undefined));
  const placed = new Map(hosts.map(({ entity }) => [entity.id, entity]));
  for (const { entity, place } of suspects) {
    const inside = place && parseGarrisonId(place.container);
    const family = families.find(({ id }) => id === inside?.family);
    const host = inside && placed.get(inside.host);
    if (!family || !host || !family.traits.isHost(host) || own(view.containers, place!.container)) continue;
    const passengers = own(containers, place!.container) ?? [];
    if (passengers.length < family.traits.capacity)
      containers[place!.container] = [...passengers, { entity, garrisons: [] }];
  }
}

/** Gives, for one suspect after another, a cell near where it was. Undefined if it finds none. */
function wandererOn(rules: Rulebook, board: Board, seen: BoardView, pieces: readonly PlacedEntity[], dice: Dice) {
  const { layout } = board;
  const taken = new Set(pieces.flatMap(({ entity, at }) => standsOn(entity, at!).map((cell) => layout.key(cell))));
  const isOpen = (cell: LocationCoord): boolean =>
    layout.contains(cell) && !(own(seen.terrain ?? {}, layout.key(cell)) ?? seen.ground)?.wall;
  const isFree = (coord: LocationCoord): boolean => {
    if (!isOpen(coord) || taken.has(layout.key(coord)) || own(seen.lit!, layout.key(coord)) !== undefined) return false;
    // A piece on a plate or in a doorway would have to agree with its gate.
    const key = placeKey({ container: board.id, coord });
    return !rules.gatesAt.has(key) && !rules.doorways.has(key);
  };

  return ({ entity, place, age }: Suspect): LocationCoord | undefined => {
    const drift = entity.owner == null ? 0 : dice.below(Math.min(age, DRIFT) + 1);
    let at = place!.coord;
    for (let steps = 0; at !== undefined && steps <= drift + DETOUR; steps++) {
      const cells = standsOn(entity, at);
      if (steps >= drift && cells.every(isFree)) {
        for (const cell of cells) taken.add(layout.key(cell));
        return at;
      }
      at = dice.pick([...layout.neighbors(at)].filter(isOpen)) ?? at;
    }
    return undefined;
  };
}
