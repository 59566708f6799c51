import { quote, type Refusal, refusal } from '../base/errors';
import { arbitrateClaims, type Claim, type ClaimVerdict, type Contention } from '../rules/claims';
import { frozenPlace, placeKey } from '../space/location';
import { type Entrant, type Planning, traceChain } from './chain';
import type { Hop } from './destination';
import { entityIdOf } from './policy';
import { isTollKey, Room } from './room';
import type { PortalRejection, PortalRejectionCode, PortalTransit } from './types';

/** The outcome of planning a batch of entrants. */
interface Batch<E> {
  readonly transits: readonly PortalTransit<E>[];
  readonly rejected: readonly PortalRejection<E>[];
}

interface Traveller<E> {
  readonly entrant: Entrant<E>;
  readonly entityId: string;
  readonly order: number;
  readonly hops: readonly Hop<E>[];
  needs: readonly Claim[];
  frees: readonly Claim[];
  failure: Refusal<PortalRejectionCode> | undefined;
}

interface Group<E> {
  readonly members: Traveller<E>[];
  /** The member whose first transit is earliest. */
  leader: Traveller<E>;
  needs: readonly Claim[];
  frees: readonly Claim[];
}

const NOTHING: readonly never[] = Object.freeze([]);

/** Plans entrants that are known to be well formed: chains, then groups, then claims, then order. */
export function planBatch<S, E>(
  planning: Planning<S, E>,
  entrants: readonly Entrant<E>[],
  contention: Contention,
): Batch<E> {
  const travellers = entrants.map((entrant, order): Traveller<E> => {
    const entityId = entityIdOf(entrant.entity, planning.policy);
    const chain = traceChain(planning, entrant);
    const found = Array.isArray(chain);
    return {
      entrant,
      entityId,
      order,
      hops: found ? chain : NOTHING,
      needs: NOTHING,
      frees: NOTHING,
      failure: found ? undefined : chain,
    };
  });
  if (travellers.length === 1 && plainlyFits(travellers[0]!, planning))
    return { transits: [transitOf(travellers[0]!, 0)], rejected: NOTHING };

  const chains = travellers.map(({ hops }) => hops);
  const room = new Room(planning.state, planning.policy, entrants, chains);

  const groups = groupsOf(travellers).filter((group) => stakeClaims(group, room));
  if (contention === 'priority') groups.sort((a, b) => compareHops(a.leader, 0, b.leader, 0));
  const verdicts = arbitrateClaims(groups, { room: (key) => room.of(key), contention });
  verdicts.forEach((verdict, i) => {
    if (!verdict.ok) rejectClaims(groups[i]!, verdict, room);
  });

  return { transits: orderTransits(travellers), rejected: rejectionsOf(travellers) };
}

/** The usual step: one hop, free of tolls, to where there is room. */
function plainlyFits<S, E>({ hops }: Traveller<E>, { hasRoom }: Planning<S, E>): boolean {
  return hasRoom !== undefined && hops.length === 1 && hops[0]!.toll === undefined && hops[0]!.claimed.every(hasRoom);
}

function groupsOf<E>(travellers: readonly Traveller<E>[]): Group<E>[] {
  const groups: Group<E>[] = [];
  let named: Map<string, Group<E>> | undefined;
  for (const traveller of travellers) {
    const name = traveller.entrant.group;
    let group = name === undefined ? undefined : named?.get(name);
    if (group !== undefined) {
      group.members.push(traveller);
      continue;
    }
    group = { members: [traveller], leader: traveller, needs: NOTHING, frees: NOTHING };
    groups.push(group);
    if (name === undefined) continue;
    named ??= new Map();
    named.set(name, group);
  }
  return groups;
}

/** Fills in a group's claims, or rejects it if it fails before it can contest anything. */
function stakeClaims<S, E>(group: Group<E>, room: Room<S, E>): boolean {
  let failed = false;
  for (const member of group.members) {
    if (member.failure === undefined) {
      member.frees = room.freedBy(member.entrant);
      const blocked = room.blockedOnTheWay(member.hops, member.frees);
      if (blocked !== undefined) member.failure = noRoom(room.describe(blocked));
      member.needs = room.neededBy(member.hops);
    }
    failed ||= member.failure !== undefined;
    if (!failed && compareHops(member, 0, group.leader, 0) < 0) group.leader = member;
  }
  if (failed) return failGroup(group, 'another member of its group is rejected');
  const { members, leader } = group;
  group.needs = members.length === 1 ? leader.needs : members.flatMap(({ needs }) => needs);
  group.frees = members.length === 1 ? leader.frees : members.flatMap(({ frees }) => frees);
  return !wouldPart(members) || failGroup(group, 'members of its group would part ways');
}

function wouldPart<E>(members: readonly Traveller<E>[]): boolean {
  if (members.length === 1) return false;
  const chains = new Map<string, readonly Hop<E>[]>();
  return members.some(({ entrant, hops }) => {
    const start = placeKey(entrant.at);
    const other = chains.get(start) ?? hops;
    chains.set(start, hops);
    return other.length !== hops.length || hops.some((hop, i) => hop.passage !== other[i]!.passage);
  });
}

function failGroup<E>({ members }: Group<E>, reason: string): false {
  for (const member of members) member.failure ??= refusal('group_failed', reason);
  return false;
}

function noRoom(place: string): Refusal<'destination_blocked'> {
  return refusal('destination_blocked', `there is no room in ${place}`);
}

/** The members whose own claims fell short get the cause, and the rest `group_failed`. */
function rejectClaims<S, E>(group: Group<E>, verdict: ClaimVerdict & { ok: false }, room: Room<S, E>): void {
  const short = new Set(verdict.short);
  const onlyTolls = verdict.short.every(isTollKey);
  const isCause = ({ key, amount }: Claim): boolean =>
    amount > 0 && short.has(key) && (verdict.code === 'contested' || onlyTolls || !isTollKey(key));
  for (const member of group.members) {
    const claim = member.needs.find(isCause);
    if (claim === undefined) continue;
    const what = room.describe(claim.key);
    if (verdict.code === 'contested') member.failure = refusal('contested', `others claim ${what} too`);
    else member.failure = onlyTolls ? refusal('unaffordable', `${what} cannot pay the toll`) : noRoom(what);
  }
  failGroup(group, 'another member of its group is rejected');
}

function compareHops<E>(a: Traveller<E>, aHop: number, b: Traveller<E>, bHop: number): number {
  const first = a.hops[aHop]!.passage;
  const second = b.hops[bHop]!.passage;
  return (
    (a.entrant.wave ?? 0) + aHop - ((b.entrant.wave ?? 0) + bHop) ||
    first.priority - second.priority ||
    first.order - second.order ||
    (a.entrant.priority ?? 0) - (b.entrant.priority ?? 0) ||
    a.order - b.order
  );
}

function orderTransits<E>(travellers: readonly Traveller<E>[]): PortalTransit<E>[] {
  const legs: { traveller: Traveller<E>; hop: number }[] = [];
  for (const traveller of travellers) {
    if (traveller.failure === undefined)
      for (let hop = 0; hop < traveller.hops.length; hop++) legs.push({ traveller, hop });
  }
  if (travellers.length > 1) legs.sort((a, b) => compareHops(a.traveller, a.hop, b.traveller, b.hop));
  return legs.map(({ traveller, hop }) => transitOf(traveller, hop));
}

function transitOf<E>({ entrant, entityId, hops }: Traveller<E>, i: number): PortalTransit<E> {
  const { edge, passage, to, insertion, occupied, toll } = hops[i]!;
  const transit: { -readonly [K in keyof PortalTransit<E>]: PortalTransit<E>[K] } = {
    entityId,
    entity: entrant.entity,
    edge,
    reversed: passage.reversed,
    from: i === 0 ? frozenPlace(entrant.at) : hops[i - 1]!.to,
    to,
    wave: (entrant.wave ?? 0) + i,
    final: i === hops.length - 1,
  };
  if (insertion) transit.insertion = insertion;
  if (occupied) transit.occupied = occupied;
  if (toll) transit.toll = toll;
  return transit;
}

function rejectionsOf<E>(travellers: readonly Traveller<E>[]): PortalRejection<E>[] {
  const rejected: PortalRejection<E>[] = [];
  for (const { entityId, entrant, failure } of travellers) {
    if (failure === undefined) continue;
    rejected.push({
      entityId,
      entrant,
      code: failure.code,
      message: `${quote(entityId)} does not pass: ${failure.message}.`,
    });
  }
  return rejected;
}

/** The rejection that speaks for a failed batch: the first with a cause of its own. */
export function leadingRejection<R extends { readonly code: string }>(rejected: readonly R[]): R | undefined {
  return rejected.find(({ code }) => code !== 'group_failed') ?? rejected[0];
}
