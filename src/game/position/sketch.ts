import { own, put, sortedEntries } from '../../base/json';
import { inside } from '../../rules/garrison';
import type { BoardView, ContainerView, FaceDownView, SlotsView, View, ZoneView } from '../../view/types';
import { BLANK, isBlank } from '../../world/blank';
import type { Board } from '../../world/board';
import { type Entity, standsOn } from '../../world/entity';
import { type Mask, SPECTATOR } from '../../world/seats';
import type { PlacedEntity, Position } from '../api/position';
import type { Rulebook } from '../compile/rulebook';
import { garrisonsField } from './position-of';
import { sketchTerrain } from './terrain';

/** Stands for whatever waits behind a prompt. No turn has this number, so it does nothing. */
const IDLE = { hook: 'turn', number: Number.MAX_SAFE_INTEGER } as const;

/**
 * A position that gives a view's seat exactly that view. Each hidden entity that the view shows a trace of is a blank,
 * and every other hidden thing is left out, so that it has its first value.
 */
export function sketch(rules: Rulebook, view: View): Position {
  const { seat, seatVars, order, prompt } = view;
  const sketcher = new Sketcher(rules, view);
  const containers: Record<string, PlacedEntity[]> = {};
  for (const [id, seen] of sortedEntries(view.containers)) put(containers, id, sketcher.contents(id, seen));
  const unseen = { container: BLANK };
  return {
    seats: view.seats,
    containers,
    ...sketchTerrain(rules, view, containers),
    vars: view.vars,
    seatVars: seat === null ? {} : { [seat]: seatVars! },
    resources: view.resources,
    turn: view.turn ?? undefined,
    outcome: view.outcome ?? undefined,
    phase: view.phase ?? undefined,
    done: view.done,
    orders: order && { [seat!]: order },
    prompts: prompt && [
      { seat: prompt.seat, name: prompt.name, context: prompt.context ?? null },
      ...(prompt.more ? [IDLE] : []),
    ],
    eliminated: view.eliminated,
    gates: view.gates,
    signals: view.signals,
    triggers: view.triggers,
    portals: sortedEntries(view.portals).map(([id, { from, to, bidirectional, rules: options }]) => ({
      ...options,
      id,
      from: from ?? unseen,
      to: to ?? unseen,
      bidirectional,
    })),
  };
}

class Sketcher {
  private blanks = 0;
  private readonly viewer: Mask;
  /** Any ids in the view that look like those of blanks. */
  private readonly taken: readonly string[];

  constructor(
    private readonly rules: Rulebook,
    private readonly view: View,
  ) {
    this.viewer = view.seat === null ? SPECTATOR : rules.schema.seats.bitOf(view.seat);
    this.taken = Object.values(view.containers).flatMap((seen) =>
      Object.keys(seen.kind === 'board' ? seen.pieces : seen.entities).filter(isBlank),
    );
  }

  contents(id: string, seen: ContainerView): PlacedEntity[] {
    return seen.kind === 'board'
      ? this.pieces(this.rules.schema.containers.get(id) as Board, seen)
      : this.cards(id, seen);
  }

  private cards(id: string, seen: ZoneView | SlotsView): PlacedEntity[] {
    const zone = this.rules.schema.containers.get(id);
    // Whoever sees a garrison's order sees its passengers.
    const seesInto =
      zone === undefined || zone.kind === 'board'
        ? (seen as ZoneView).order !== null
        : (zone.traits.identityViewers & this.viewer) !== 0;
    const card = (cardId: string | null = null, at?: string): PlacedEntity => {
      if (cardId === null) return this.blank(seesInto ? { faceDown: true } : {}, at);
      const entity = seen.entities[cardId]!;
      return this.known(entity, seesInto && (!entity.faceDown || this.owns(entity)), at);
    };
    if (seen.kind === 'zone' && seen.order) return seen.order.map((cardId) => card(cardId));
    if (seen.kind === 'slots' && seen.slots) return sortedEntries(seen.slots).map(([at, cardId]) => card(cardId, at));
    const ids = Object.keys(seen.entities).sort();
    return Array.from({ length: seen.count }, (_, i) =>
      card(ids[i], zone?.kind === 'slots' ? zone.slots[i] : undefined),
    );
  }

  private pieces(board: Board, { pieces, faceDown, lit }: BoardView): PlacedEntity[] {
    const { layout } = board;
    const placed: PlacedEntity[] = [];
    const mounts = new Map<string, string>();
    for (const [key, stack] of sortedEntries(faceDown)) {
      for (const piece of stack) {
        const blank = this.blank(faceDownFields(piece), piece.at);
        placed.push(blank);
        if (piece.cells.length > 0 || !mounts.has(key)) mounts.set(key, blank.entity.id);
      }
    }
    for (const [, { entity, at, cells, mount }] of sortedEntries(pieces)) {
      const isLit =
        !lit || standsOn(entity, at, cells.length === 0).some((cell) => own(lit, layout.key(cell)) !== undefined);
      const piece = this.known(entity, this.owns(entity) || (isLit && !entity.faceDown), at);
      // A piece that has a size and takes no room is riding, though what it rides may be face down or in the fog.
      const rides = mount !== null || (cells.length === 0 && entity.footprint?.length !== 0);
      const key = layout.key(at);
      if (rides && mount === null && !mounts.has(key)) {
        placed.push(this.blank({ footprint: [] }, at));
        mounts.set(key, placed.at(-1)!.entity.id);
      }
      placed.push(rides ? { ...piece, mount: mount ?? mounts.get(key) } : piece);
    }
    return placed;
  }

  /** An entity that is in sight where it would not otherwise be must have been revealed. */
  private known(entity: Entity, isEvident: boolean, at: PlacedEntity['at']): PlacedEntity {
    const { seat, containers } = this.view;
    const has = ({ id }: { readonly id: string }): boolean => Object.hasOwn(containers, inside(id, entity.id));
    const revealedTo = isEvident ? undefined : seat === null ? 'everyone' : [seat];
    return { entity, at, revealedTo, garrisons: garrisonsField(this.rules.schema, entity, has)?.garrisons };
  }

  private blank(fields: Omit<Entity, 'id'>, at: PlacedEntity['at']): PlacedEntity {
    let id: string;
    do id = BLANK + ++this.blanks;
    while (this.taken.includes(id));
    return { entity: { ...fields, id }, at, garrisons: [] };
  }

  private owns({ owner }: Entity): boolean {
    return owner != null && owner === this.view.seat;
  }
}

function faceDownFields({ at, cells, owner, sight }: FaceDownView): Omit<Entity, 'id'> {
  const offsetOf = (cell: typeof at): number[] => [0, 1].map((i) => (cell as never)[i] - (at as never)[i]);
  return {
    faceDown: true,
    ...(cells.length !== 1 && { footprint: cells.map(offsetOf) }),
    ...(owner !== null && { owner }),
    ...(sight !== undefined && { sight }),
  };
}
