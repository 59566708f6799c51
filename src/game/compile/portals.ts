import { mistake, quote, requireKnownKeys } from '../../base/errors';
import { frozenJson, isObject, isWhole } from '../../base/json';
import { validateEdge } from '../../portal/edges';
import type { PortalEdge } from '../../portal/types';
import type { Place } from '../../space/location';
import { fieldProblem } from '../../world/entity';
import type { Crossing, OwnerHand, PortalDefinition } from '../api/portals';
import type { Catalogue } from './catalogue';
import { definedPlace, entriesOf, requireTypes, unknownName } from './checks';
import type { Gate, Mechanisms } from './mechanisms';

/** One direction of a portal. */
interface Way extends Crossing {
  /** Set where the exit depends on the entity. */
  readonly exit: 'ownerHand' | Extract<PortalDefinition['to'], (...args: never[]) => unknown> | undefined;
  /** Set where the entrance is a hand that no other seat's entities leave by. */
  readonly onlyOwner: string | undefined;
}

/** An edge that carries its portal's rules. Reversing an edge keeps them. */
export interface GameEdge extends PortalEdge {
  /** `from` as authored, which tells the two directions apart. */
  readonly entrance: Place;
  readonly portal: PortalDefinition;
  readonly gate: Gate | undefined;
  readonly forward: Way;
  readonly back: Way;
}

export function wayOf(edge: PortalEdge): Way {
  const { from, entrance, forward, back } = edge as GameEdge;
  return from === entrance ? forward : back;
}

/** An edge as authors' callbacks get it. */
export function plainEdge({ id, from, to }: PortalEdge): PortalEdge {
  return { id, from, to };
}

const CROSSING_KEYS = ['allows', 'lands', 'place', 'insert', 'becomes', 'transform', 'toll', 'payer'];
const EDGE_KEYS = ['id', 'from', 'to', 'bidirectional', 'priority', 'trigger', 'gate', 'power'];
const PORTAL_KEYS = [...EDGE_KEYS, 'open', 'back', ...CROSSING_KEYS];
/** The keys of a portal that is plain data. */
export const SPAWNED_KEYS = [...EDGE_KEYS, 'insert', 'becomes', 'toll', 'payer'];

/** What a portal may refer to. */
export type PortalScope = Catalogue & Pick<Mechanisms, 'gates' | 'circuits'>;

/** A portal as edges: one for each entrance. */
export function compilePortal(given: PortalDefinition, scope: PortalScope): GameEdge[] {
  const what = `portal ${quote(given?.id)}`;
  requireKnownKeys(given, PORTAL_KEYS, what);
  const portal = { ...given };
  const { id, bidirectional, priority, trigger } = portal;
  if (typeof id !== 'string') throw mistake(`${what} needs a string id.`);
  requireTypes(portal, 'function', ['open'], what);
  const gate = portal.gate === undefined ? undefined : scope.gates.get(portal.gate);
  if (portal.gate !== undefined && !gate) throw unknownName(`in ${what}, the gate`, portal.gate, scope.gates.keys());
  if (portal.power !== undefined && !scope.circuits.has(portal.power)) {
    throw unknownName(`in ${what}, the power node`, portal.power, scope.circuits.keys());
  }
  if (portal.back !== undefined) requireKnownKeys(portal.back, CROSSING_KEYS, `back of ${what}`);
  if (portal.back !== undefined && !bidirectional)
    throw mistake(`${what} has back, but is one-way. Add bidirectional: true.`);

  const exit = typeof portal.to === 'function' ? portal.to : isOwnerHand(portal.to) ? 'ownerHand' : undefined;
  if (exit === 'ownerHand') handsOf(scope, what);
  const entrances = entrancesOf(portal, scope, what);
  if (bidirectional && (exit !== undefined || entrances.length > 1)) {
    throw mistake(`${what} is two-way, so it needs one fixed place at each end. Write two portals.`);
  }
  const forward = crossingOf(portal, scope, what);
  const back = { ...crossingOf({ ...portal, ...portal.back }, scope, what), exit: undefined, onlyOwner: undefined };

  return entrances.map(({ from, onlyOwner }) => {
    const to = exit === undefined ? definedPlace(scope, portal.to, `"to" of ${what}`) : from;
    const edge = { id, from, to, bidirectional, priority, trigger };
    validateEdge(edge);
    return { ...edge, entrance: from, portal, gate, forward: { ...forward, exit, onlyOwner }, back };
  });
}

function isOwnerHand(end: unknown): end is OwnerHand {
  return isObject(end) && end.ownerHand === true;
}

function handsOf({ hands }: Catalogue, what: string): ReadonlyMap<string, readonly string[]> {
  if (hands.size > 0 && [...hands.values()].every((ids) => ids.length === 1)) return hands;
  throw mistake(`${what} uses ownerHand(), which needs a hand(seat), and no more than one for any seat.`);
}

function entrancesOf(
  { from }: PortalDefinition,
  scope: Catalogue,
  what: string,
): { from: Place; onlyOwner?: string }[] {
  if (isOwnerHand(from)) {
    return [...handsOf(scope, what)].map(([seat, [id]]) => ({
      from: Object.freeze({ container: id! }),
      onlyOwner: seat,
    }));
  }
  const ends: readonly unknown[] = Array.isArray(from) ? from : [from];
  return ends.map((end) => ({ from: definedPlace(scope, end, `"from" of ${what}`) }));
}

function crossingOf(crossing: Crossing, scope: Catalogue, what: string): Crossing {
  const { allows, lands, place, insert, transform, payer } = crossing;
  requireTypes(crossing, 'function', ['allows', 'lands', 'place', 'transform'], what);
  if (insert !== undefined && insert !== 'top' && insert !== 'bottom') {
    throw mistake(
      `${what} has insert: ${quote(insert)}. Use "top" or "bottom"; a slot or position goes in "to" or "place".`,
    );
  }
  let { becomes, toll } = crossing;
  if (becomes !== undefined) {
    becomes = frozenJson(becomes, `becomes of ${what}`);
    const problem =
      fieldProblem(becomes, scope.schema.seats.names) ?? ('id' in becomes ? 'an id cannot change' : undefined);
    if (problem) throw mistake(`becomes of ${what} is not valid: ${problem}.`);
  }
  if (toll !== undefined && typeof toll !== 'function')
    toll = Object.fromEntries(amountsOf(scope, toll, `the toll of ${what}`));
  if (payer !== undefined && typeof payer !== 'function') requirePayer(payer, scope, what);
  return { allows, lands, place, insert, becomes, transform, toll, payer };
}

function requirePayer(payer: string, { schema }: Catalogue, what: string): void {
  const isRole = payer === 'owner' || payer === 'actor';
  const isSeat = schema.seats.bitOf(payer) !== 0;
  if (isRole && isSeat) throw mistake(`the payer of ${what} is ${quote(payer)}, which is also a seat. Use a function.`);
  if (!isRole && !isSeat) throw mistake(`the payer of ${what} is ${quote(payer)}. Use "owner", "actor" or a seat.`);
}

/** Checks that amounts are whole, not negative, and of resources that exist. */
export function amountsOf(
  { resources }: Catalogue,
  amounts: Readonly<Record<string, unknown>>,
  what: string,
): [string, number][] {
  return entriesOf(amounts, what).map(([resource, amount]) => {
    if (!resources.has(resource)) throw unknownName(`in ${what}, the resource`, resource, resources.keys());
    if (isWhole(amount)) return [resource, amount];
    throw mistake(`${what} has ${quote(amount)} for ${quote(resource)}. Use a whole number, 0 or more.`);
  });
}
