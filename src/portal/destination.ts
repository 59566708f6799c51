import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { isObject, put, sortedEntries } from '../base/json';
import {
  coordKey,
  describePlace,
  frozenCoord,
  isCoord,
  isPlace,
  type LocationCoord,
  type LocationRef,
  type Place,
  samePlace,
} from '../space/location';
import { requireSynchronous } from '../space/options';
import type { Passage } from './edges';
import type { PlanningPolicy, PortalEdge, Toll, ZonePosition } from './types';

/** Where one passage puts one entity, and at what price. */
export interface Hop<E> {
  readonly ok: true;
  readonly passage: Passage;
  /** The passage's edge, with the exit that this entity takes. */
  readonly edge: PortalEdge;
  readonly to: LocationRef;
  /** The entity as planning sees it from here on. */
  readonly form: E;
  /** Set for a zone exit. */
  readonly insertion: ZonePosition | undefined;
  /** Set for a board exit. */
  readonly occupied: readonly LocationCoord[] | undefined;
  /** The room that the entity needs here, one unit of each. */
  readonly claimed: readonly Place[];
  readonly toll: Toll | undefined;
}

/** Why a passage does not take an entity. */
interface NoHop extends Refusal<'invalid_destination' | 'destination_blocked'> {
  /** What the policy gave, where that is malformed and not merely absent. A plan reports it, and a search throws. */
  readonly malformed?: unknown;
}

type Foothold = Pick<Hop<unknown>, 'to' | 'insertion' | 'occupied' | 'claimed'>;

/** Adapts a passage's exit to its container. Planning and search both come through here. */
export function crossPassage<S, E>(
  state: S,
  entity: E,
  passage: Passage,
  policy: PlanningPolicy<S, E>,
): Hop<E> | NoHop {
  let { edge } = passage;
  if (policy.exitFor) {
    const to = policy.exitFor(state, entity, edge);
    if (!isPlace(to)) return invalid(edge, 'has no exit for it', to);
    if (!samePlace(to, edge.to)) edge = { ...edge, to };
  }

  const form = policy.preview ? policy.preview(entity, edge) : entity;
  const foothold =
    exitKind(state, entity, edge, policy) === 'board'
      ? landOnBoard(state, entity, form, edge, policy)
      : landInZone(state, entity, edge, policy);
  if ('code' in foothold) return foothold;

  const { to, insertion, occupied, claimed } = foothold;
  if (
    policy.canEnter &&
    !requireSynchronous(policy.canEnter(state, form, edge, to, claimed), "the policy's canEnter")
  ) {
    return refusal('destination_blocked', `it cannot enter ${describePlace(insertion ? edge.to : to)}`);
  }
  return {
    ok: true,
    passage,
    edge,
    to,
    form,
    insertion,
    occupied,
    claimed,
    toll: tollFromPolicy(state, entity, edge, policy),
  };
}

function invalid(edge: PortalEdge, reason: string, given?: unknown): NoHop {
  return { ...refusal('invalid_destination', `edge ${quote(edge.id)} ${reason}`), malformed: given ?? undefined };
}

function exitKind<S, E>(state: S, entity: E, edge: PortalEdge, policy: PlanningPolicy<S, E>): 'board' | 'zone' {
  if (policy.destinationKind) {
    const kind = policy.destinationKind(state, entity, edge);
    if (kind === 'board' || kind === 'zone') return kind;
    throw mistake(`destinationKind gave ${quote(kind)} for edge ${quote(edge.id)}. Return "board" or "zone".`);
  }
  const { coord } = edge.to;
  if (typeof coord !== 'string') return typeof coord === 'object' ? 'board' : 'zone';
  if (policy.insertInto === undefined) return 'board';
  throw mistake(
    `edge ${quote(edge.id)} ends at ${quote(coord)}, which could be a node or a slot. Add destinationKind to the policy.`,
  );
}

/** The distinct cells that an entity covers, or null if the policy's answer is malformed. */
export function footprintAt<S, E>(
  entity: E,
  coord: LocationCoord,
  policy: PlanningPolicy<S, E>,
): readonly LocationCoord[] | null {
  if (!policy.occupiesAt) return [coord];
  const cells = policy.occupiesAt(entity, coord);
  if (!Array.isArray(cells) || !cells.every(isCoord)) return null;
  if (cells.length === 1 && cells[0] === coord) return [coord];
  return [...new Map(cells.map((cell) => [coordKey(cell), frozenCoord(cell)])).values()];
}

function landOnBoard<S, E>(
  state: S,
  entity: E,
  form: E,
  edge: PortalEdge,
  policy: PlanningPolicy<S, E>,
): Foothold | NoHop {
  const placed = policy.placeOnto ? policy.placeOnto(state, entity, edge) : edge.to.coord;
  if (!isCoord(placed)) return invalid(edge, 'gives it no cell to land on', placed);
  const { container } = edge.to;
  const to = Object.freeze({ container, coord: frozenCoord(placed) });
  const occupied = footprintAt(form, to.coord, policy);
  if (occupied === null) return invalid(edge, 'gives it a malformed footprint', policy.occupiesAt?.(form, to.coord));
  const claimed = occupied.map((coord) => (coord === to.coord ? to : { container, coord }));
  return { to, insertion: undefined, occupied, claimed };
}

function landInZone<S, E>(state: S, entity: E, edge: PortalEdge, policy: PlanningPolicy<S, E>): Foothold | NoHop {
  const rule = typeof policy.insertInto === 'function' ? policy.insertInto(state, entity, edge) : policy.insertInto;
  if (!rule) return invalid(edge, 'ends in a zone, and there is no insertion for it');
  const { mode } = rule;
  const { container, coord } = edge.to;
  const land = (at: LocationCoord, insertion: ZonePosition): Foothold => {
    const to = Object.freeze({ container, coord: frozenCoord(at) });
    return { to, insertion, occupied: undefined, claimed: mode === 'slot' ? [{ container }, to] : [{ container }] };
  };

  if (mode === 'top' || mode === 'bottom') return land(coord ?? 0, { mode });
  if (mode !== 'index' && mode !== 'slot') {
    throw mistake(`edge ${quote(edge.id)} inserts with mode ${quote(mode)}. Use "top", "bottom", "index" or "slot".`);
  }
  const picked = rule.pick ? rule.pick(state, entity, edge) : coord;
  if (mode === 'slot' && typeof picked === 'string') return land(picked, { mode, slot: picked });
  if (mode === 'index' && typeof picked === 'number' && isCoord(picked))
    return land(picked, { mode, index: picked + 0 });
  return invalid(edge, `gives it no ${mode} to go to`, rule.pick && picked);
}

function tollFromPolicy<S, E>(state: S, entity: E, edge: PortalEdge, policy: PlanningPolicy<S, E>): Toll | undefined {
  const asked = policy.toll?.(state, entity, edge);
  if (asked === undefined) return undefined;
  if (!isObject(asked))
    throw mistake(`the toll of edge ${quote(edge.id)} is ${quote(asked)}. Use { account: amount }.`);
  let toll: Record<string, number> | undefined;
  for (const [account, amount] of sortedEntries(asked)) {
    if (!Number.isFinite(amount) || amount < 0) {
      throw mistake(
        `edge ${quote(edge.id)} asks ${quote(amount)} of ${quote(account)}. A toll is a number, 0 or more.`,
      );
    }
    toll ??= {};
    put(toll, account, amount);
  }
  return toll && Object.freeze(toll);
}
