import type { Json } from '../base/json';
import type { Place } from '../space/location';
import type { Entity } from '../world/entity';
import type { Mask } from '../world/seats';
import type { MovementType, SeatEvent } from './types';

/** Who may be told each part of a movement, as it stood when the movement happened. */
interface Witnesses {
  readonly id: Mask;
  readonly from: Mask;
  readonly fromCoord: Mask;
  readonly to: Mask;
  readonly toCoord: Mask;
}

export interface MovementEvent {
  readonly type: MovementType;
  readonly id: string;
  /** A place in a list has no coord. */
  readonly from: Place | null;
  readonly to: Place | null;
  readonly edgeId: string | null;
  readonly seenBy: Witnesses;
}

/** Something that happened in a step, whole. It is for the server: seats get theirs through `game.delta`. */
export type GameEvent =
  | MovementEvent
  | {
      readonly type: 'rejected';
      readonly id: string;
      readonly code: string;
      readonly message: string;
      /** The planner's account, which names places. No seat is told it. */
      readonly detail: string;
      readonly seenBy: { readonly id: Mask; readonly reason: Mask };
    }
  | {
      readonly type: 'fizzled';
      readonly code: string;
      readonly message: string;
      /** The refusal's own code and its message in full, which may describe what was hidden. No seat is told these. */
      readonly trueCode: string;
      readonly detail: string;
      readonly seenBy: Mask;
    }
  | {
      /** A sealed order, or an action left with `tx.later`, was refused when its time came. */
      readonly type: 'dropped';
      readonly action: string;
      readonly code: string;
      readonly message: string;
      readonly detail: string;
      readonly seenBy: Mask;
    }
  | { readonly type: 'phase'; readonly phase: string }
  | { readonly type: 'arrived'; readonly id: string; readonly effect: string }
  | { readonly type: 'shuffled'; readonly container: string; readonly seenBy: Mask }
  | { readonly type: 'revealed'; readonly entities: readonly Entity[]; readonly seenBy: Mask }
  | { readonly type: 'gate'; readonly gate: string; readonly open: boolean; readonly seenBy: Mask }
  | { readonly type: 'triggered'; readonly trigger: string; readonly seenBy: Mask }
  | { readonly type: 'custom'; readonly name: string; readonly data: Json; readonly seenBy: Mask };

/** The events that a viewer is told. Each is built from the parts that it may know. */
export function eventsFor(events: readonly GameEvent[], viewer: Mask): SeatEvent[] {
  const told: SeatEvent[] = [];
  for (const event of events) {
    const version = eventFor(event, viewer);
    if (version !== undefined) told.push(version);
  }
  return told;
}

function eventFor(event: GameEvent, viewer: Mask): SeatEvent | undefined {
  switch (event.type) {
    case 'arrived':
      // An effect may be a secret trap. What it does is seen like anything else.
      return undefined;
    case 'rejected': {
      if (!(event.seenBy.id & viewer)) return undefined;
      const why = (event.seenBy.reason & viewer) !== 0;
      return { type: event.type, id: event.id, code: why ? event.code : null, message: why ? event.message : null };
    }
    case 'fizzled':
      return event.seenBy & viewer ? { type: event.type, code: event.code, message: event.message } : undefined;
    case 'dropped': {
      const { type, action, code, message } = event;
      return event.seenBy & viewer ? { type, action, code, message } : undefined;
    }
    case 'phase':
      return event;
    case 'shuffled':
      return event.seenBy & viewer ? { type: event.type, container: event.container } : undefined;
    case 'revealed':
      return event.seenBy & viewer ? { type: event.type, entities: event.entities } : undefined;
    case 'gate':
      return event.seenBy & viewer ? { type: event.type, gate: event.gate, open: event.open } : undefined;
    case 'triggered':
      return event.seenBy & viewer ? { type: event.type, trigger: event.trigger } : undefined;
    case 'custom':
      return event.seenBy & viewer ? { type: event.type, name: event.name, data: event.data } : undefined;
    default:
      return movementFor(event, viewer);
  }
}

function movementFor({ type, id, from, to, edgeId, seenBy }: MovementEvent, viewer: Mask): SeatEvent | undefined {
  const start = placeFor(from, seenBy.from & viewer, seenBy.fromCoord & viewer);
  const end = placeFor(to, seenBy.to & viewer, seenBy.toCoord & viewer);
  if (start === null && end === null) return undefined;
  // An edge gives away whom it admits and its exact ends, which in a list may be the top, the bottom or a position.
  const seesAll = seenBy.id & seenBy.from & seenBy.fromCoord & seenBy.to & seenBy.toCoord & viewer;
  return { type, id: seenBy.id & viewer ? id : null, from: start, to: end, edgeId: seesAll ? edgeId : null };
}

function placeFor(place: Place | null, notices: Mask, seesCoord: Mask): Place | null {
  if (place === null || !notices) return null;
  return seesCoord || place.coord === undefined ? place : { container: place.container };
}
