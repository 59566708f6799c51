import { quote, type Refusal, refusal } from '../base/errors';
import { describePlace, type LocationRef, type Place, placeKey } from '../space/location';
import { requireSynchronous } from '../space/options';
import { crossPassage, type Hop } from './destination';
import type { EdgeIndex, Passage } from './edges';
import type { PlanningPolicy, PortalEntrant, PortalRejectionCode } from './types';

/** How many hops past `maxPasses` a chain is followed, so that a loop is called a cycle and a long chain stays cheap. */
const LOOK_AHEAD = 32;

/** What a plan is made against. */
export interface Planning<S, E> {
  readonly state: S;
  readonly index: Pick<EdgeIndex, 'leaving'>;
  readonly policy: PlanningPolicy<S, E>;
  readonly maxPasses: number;
  /** Whether a place has room for one more while nobody leaves. With it, a lone entrant seldom needs to make claims. */
  readonly hasRoom?: (place: Place) => boolean;
}

export interface Entrant<E> extends PortalEntrant<E> {
  /** It has just been put in a zone, whose doors therefore do not send it straight out. */
  readonly enteredZone?: boolean;
}

/** Whether a passage takes an entity that merely arrives at its entrance. */
export function firesOnEntry(passage: Passage, enteredZone: boolean): boolean {
  return !passage.onRequest && !(enteredZone && passage.reversed && passage.edge.trigger !== 'enter');
}

/** Whether a passage is open and lets this entity through. */
export function passageVerdict<S, E>(
  state: S,
  entity: E,
  { edge }: Passage,
  policy: PlanningPolicy<S, E>,
): 'admitted' | 'inactive' | 'transit_denied' {
  if (!requireSynchronous(policy.isActive(state, edge), "the policy's isActive")) return 'inactive';
  return requireSynchronous(policy.canTransit(state, entity, edge), "the policy's canTransit")
    ? 'admitted'
    : 'transit_denied';
}

/**
 * The hops that one entrant would take, heedless of room and of other entrants.
 * A refusal's message continues the sentence "… does not pass: ".
 */
export function traceChain<S, E>(
  planning: Planning<S, E>,
  entrant: Entrant<E>,
): Hop<E>[] | Refusal<PortalRejectionCode> {
  const { state, policy, maxPasses } = planning;
  const first = firstPassage(planning, entrant);
  if ('code' in first) return first;

  let hops: Hop<E>[] = [];
  let left: Set<string> | undefined;
  let form = entrant.entity;
  for (let passage = first; hops.length <= maxPasses + LOOK_AHEAD; ) {
    const hop = crossPassage(state, form, passage, policy);
    if (!hop.ok) {
      if (hops.length < maxPasses) return hop;
      break;
    }
    // Most chains have one hop, and a first push would reserve space for many.
    if (hops.length === 0) hops = [hop];
    else hops.push(hop);
    form = hop.form;

    const next = nextPassage(planning, hop);
    if (next === undefined) {
      if (hops.length <= maxPasses) return hops;
      break;
    }
    left ??= new Set([placeKey(entrant.at)]);
    const key = placeKey(hop.to);
    if (left.has(key)) return refusal('cycle', `its chain would leave ${describePlace(hop.to)} a second time`);
    left.add(key);
    passage = next;
  }
  return refusal('pass_limit', `its chain needs more than ${maxPasses} hops`);
}

function firstPassage<S, E>(
  { state, index, policy }: Planning<S, E>,
  { entity, at, edgeId, enteredZone = false }: Entrant<E>,
): Passage | Refusal<PortalRejectionCode> {
  let closed: Passage | undefined;
  let denied: Passage | undefined;
  for (const passage of index.leaving(at, edgeId === undefined ? 'enter' : { edgeId })) {
    if (edgeId === undefined ? !firesOnEntry(passage, enteredZone) : passage.edge.id !== edgeId) continue;
    const verdict = passageVerdict(state, entity, passage, policy);
    if (verdict === 'admitted') return passage;
    if (verdict === 'inactive') closed ??= passage;
    else denied ??= passage;
  }
  if (denied) return refusal('transit_denied', `edge ${quote(denied.edge.id)} does not admit it`);
  if (closed) return refusal('inactive', `edge ${quote(closed.edge.id)} is closed`);
  return refusal('unknown_edge', `${missingEdge(edgeId)} ${where(at)}`);
}

function missingEdge(edgeId: string | undefined): string {
  return edgeId === undefined ? 'no edge fires on entry' : `no edge ${quote(edgeId)} starts`;
}

// A position in a zone is left out: the message may reach someone who cannot see the zone's order.
function where({ container, coord }: LocationRef): string {
  return typeof coord === 'object' ? `in ${describePlace({ container, coord })}` : `where it is in ${quote(container)}`;
}

function nextPassage<S, E>({ state, index, policy }: Planning<S, E>, last: Hop<E>): Passage | undefined {
  for (const passage of index.leaving(last.to, 'enter')) {
    const turnsBack = passage.edge.id === last.edge.id && passage.reversed !== last.passage.reversed;
    if (turnsBack || !firesOnEntry(passage, last.insertion !== undefined)) continue;
    if (passageVerdict(state, last.form, passage, policy) === 'admitted') return passage;
  }
  return undefined;
}
