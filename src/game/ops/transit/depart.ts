import { planBatch } from '../../../portal/batch';
import type { Interest } from '../../../portal/edges';
import type { Contention } from '../../../rules/claims';
import type { LocationRef, Place } from '../../../space/location';
import type { Play } from '../../context/play';
import { commitPlanned } from './commit';
import { type Departure, type Journey, notPassing, type Rejection, setOut, tellRejection } from './journeys';
import { entranceOf, passagesFrom } from './passages';
import { WorldPolicy } from './world-policy';

export interface Transits {
  /** Every entrant, riders included, by id. One that passed has an `edgeId`. */
  readonly journeys: ReadonlyMap<string, Journey>;
  readonly rejected: readonly Rejection[];
}

/** Plans and commits departures through portals at once. Rejections become events. */
export function depart(
  play: Play,
  departures: readonly Departure[],
  contention: Contention = play.rules.contention,
): Transits {
  const { entrants, journeys } = setOut(play, departures, entranceOf);
  const policy = new WorldPolicy(journeys);
  const index = { leaving: (at: LocationRef, interest?: Interest) => passagesFrom(play, at, interest) };
  const hasRoom = (place: Place): boolean => policy.capacityAt(play, place) >= 1;
  const batch = planBatch(
    { state: play, index, policy, maxPasses: play.rules.maxPasses, hasRoom },
    entrants,
    contention,
  );
  if (batch.transits.length > 0) commitPlanned(play, batch.transits, journeys, policy);

  const rejected = batch.rejected.map(({ entityId: id, code, message: detail }) => {
    const objection = code === 'destination_blocked' ? policy.objections?.get(id) : undefined;
    const rejection = objection
      ? { id, ...objection, isAuthored: true }
      : notPassing(id, policy.unpaid?.has(id) ? 'unaffordable' : code);
    tellRejection(play, rejection, journeys.get(id)!, detail);
    return rejection;
  });
  return { journeys, rejected };
}
