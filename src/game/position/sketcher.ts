import { sortedEntries } from '../../base/json';
import { inside } from '../../rules/garrison';
import type { SlotsView, View, ZoneView } from '../../view/types';
import { BLANK, isBlank } from '../../world/blank';
import type { Entity } from '../../world/entity';
import { type Mask, SPECTATOR } from '../../world/seats';
import type { PlacedEntity } from '../api/position';
import type { Rulebook } from '../compile/rulebook';
import { garrisonsField } from './position-of';

/** Makes the entities of a sketch from what one view shows of them. */
export class Sketcher {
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

  cards(id: string, seen: ZoneView | SlotsView): PlacedEntity[] {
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

  /** An entity that is in sight where it would not otherwise be must have been revealed. */
  known(entity: Entity, isEvident: boolean, at: PlacedEntity['at']): PlacedEntity {
    const { seat, containers } = this.view;
    const has = ({ id }: { readonly id: string }): boolean => Object.hasOwn(containers, inside(id, entity.id));
    const revealedTo = isEvident ? undefined : seat === null ? 'everyone' : [seat];
    return { entity, at, revealedTo, garrisons: garrisonsField(this.rules.schema, entity, has)?.garrisons };
  }

  blank(fields: Omit<Entity, 'id'>, at: PlacedEntity['at']): PlacedEntity {
    let id: string;
    do id = BLANK + ++this.blanks;
    while (this.taken.includes(id));
    return { entity: { ...fields, id }, at, garrisons: [] };
  }

  owns({ owner }: Entity): boolean {
    return owner != null && owner === this.view.seat;
  }
}
