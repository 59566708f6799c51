import { own, put } from '../base/json';
import type { PlacedEntity, Position } from '../game/api/position';
import type { Rulebook } from '../game/compile/rulebook';
import { parseGarrisonId } from '../rules/garrison';
import type { LocationCoord } from '../space/location';
import type { BoardView, View } from '../view/types';
import type { Board } from '../world/board';
import { type Entity, standsOn } from '../world/entity';
import type { Dice } from './dice';
import type { Memory } from './memory';
import type { Suspect } from './suspects';

/** The most steps that a seat's piece is taken to have made since it was last seen. */
const DRIFT = 4;
/** How many cells around there are tried for one that is dark and free. */
const MOST_CELLS = 200;

/** Gates and triggers that are out of sight are as last seen, and a trigger that has fired has opened its gate. */
export function guessSwitches(rules: Rulebook, { view, switches }: Memory): Pick<Position, 'gates' | 'triggers'> {
  const gates: Record<string, boolean> = {};
  for (const [id, { mode, levers }] of rules.gates) {
    const isHeld = levers.some((lever) => own(switches.triggers, lever.id));
    // Whatever stood on the plate of an automatic gate may have left.
    const wasOpen = mode !== 'automatic' && own(switches.gates, id) === true;
    put(gates, id, own(view.gates, id) ?? (isHeld || wasOpen));
  }
  return { gates, triggers: switches.triggers };
}

/** Adds suspects to a position where the view cannot show them: in the fog, or inside a host that is hidden. */
export function hideInFog(
  rules: Rulebook,
  view: View,
  containers: Record<string, PlacedEntity[]>,
  suspects: readonly Suspect[],
  dice: Dice,
): void {
  const { fogged, families, seats } = rules.schema;
  const boards = fogged
    .filter(({ id }) => Object.hasOwn(containers, id))
    .map((board) => new Darkness(rules, board, view.containers[board.id] as BoardView, containers[board.id]!, dice));
  for (const { entity, place, age } of suspects) {
    const dark = boards.filter(
      ({ board }) => !board.fog!.allies.get(entity.owner!)?.includes(seats.names.indexOf(view.seat!)),
    );
    const drift = entity.owner == null ? 0 : dice.below(Math.min(age, DRIFT) + 1);
    if (dark.find(({ board }) => board.id === place?.container)?.hideNear(entity, place!.coord, drift)) continue;
    // Rules count on finding a seat's pieces, so one whose trail is lost goes anywhere.
    const isPassenger = place !== null && !rules.schema.containers.has(place.container);
    if (entity.owner != null && !isPassenger)
      dice
        .random()
        .shuffle(dark)
        .some((each) => each.hideAnywhere(entity));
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

/** The cells of one board that a seat does not see. Each method adds a piece to `pieces`, or says that it found no room. */
class Darkness {
  private readonly taken: Set<string>;

  constructor(
    private readonly rules: Rulebook,
    readonly board: Board,
    private readonly seen: BoardView,
    private readonly pieces: PlacedEntity[],
    private readonly dice: Dice,
  ) {
    this.taken = new Set(
      pieces.flatMap(({ entity, at }) => standsOn(entity, at!).map((cell) => board.layout.key(cell))),
    );
  }

  hideNear(entity: Entity, start: LocationCoord | undefined, drift: number): boolean {
    const { layout } = this.board;
    const around = (at: LocationCoord): LocationCoord[] =>
      [...layout.neighbors(at)].filter((cell) => this.isOpen(cell));
    if (start === undefined) return false;
    let from = start;
    for (let steps = 0; steps < drift; steps++) from = this.dice.pick(around(from)) ?? from;
    // A map visits what is added during the walk, so this goes outwards.
    const reached = new Map([[layout.key(from), from]]);
    for (const at of reached.values()) {
      if (this.hideAt(entity, at)) return true;
      if (reached.size > MOST_CELLS) continue;
      for (const cell of this.dice.random().shuffle(around(at))) reached.set(layout.key(cell), cell);
    }
    return false;
  }

  hideAnywhere(entity: Entity): boolean {
    const numbering = this.board.cells.numbered?.numbering;
    const first = this.dice.below(numbering?.size ?? 1);
    for (let i = 0; numbering && i < numbering.size; i++)
      if (this.hideAt(entity, numbering.coordOf((first + i) % numbering.size))) return true;
    return false;
  }

  private hideAt(entity: Entity, at: LocationCoord): boolean {
    const cells = standsOn(entity, at);
    if (!cells.every((cell) => this.isFree(cell))) return false;
    for (const cell of cells) this.taken.add(this.board.layout.key(cell));
    this.pieces.push({ entity, at });
    return true;
  }

  private isOpen(cell: LocationCoord): boolean {
    const { board, seen } = this;
    return board.accepts(cell) && !(own(seen.terrain ?? {}, board.layout.key(cell)) ?? seen.ground)?.wall;
  }

  private isFree(coord: LocationCoord): boolean {
    const { rules, board, seen } = this;
    if (!this.isOpen(coord)) return false;
    const key = board.layout.key(coord);
    // A piece on a plate or in a doorway would have to agree with its gate.
    const isOnGate = rules.gatesAt.at(board.id, coord).length > 0;
    return !this.taken.has(key) && !Object.hasOwn(seen.lit!, key) && !isOnGate;
  }
}
