// Plain moves are planned as crossings of one portal that leads anywhere, so they have the claims of a transit.
import { quote } from '../../../base/errors';
import { planBatch } from '../../../portal/batch';
import type { Interest, Passage } from '../../../portal/edges';
import type { PortalRejectionCode } from '../../../portal/types';
import type { Contention } from '../../../rules/claims';
import type { LocationRef, Place } from '../../../space/location';
import type { Entity } from '../../../world/entity';
import type { Relocation } from '../../../world/lifecycle';
import type { GameEdge } from '../../compile/portals';
import type { Play } from '../../context/play';
import { exists } from './exits';
import { type Departure, type Rejection, relocationOf, setOut, tellRejection } from './journeys';
import { WorldPolicy } from './world-policy';

const END: Place = { container: 'anywhere' };
const ENDS = { id: 'move', from: END, to: END };
const FREE_WAY = { exit: undefined, onlyOwner: undefined };
const EDGE: GameEdge = { ...ENDS, entrance: END, portal: ENDS, gate: undefined, forward: FREE_WAY, back: FREE_WAY };
const PASSAGES: readonly Passage[] = [{ edge: EDGE, reversed: false, priority: 0, order: 0, onRequest: true }];
const INDEX = { leaving: (_: LocationRef, interest?: Interest) => (interest === 'enter' ? [] : PASSAGES) };

/** A rule can keep these words in state, so stored games depend on them. */
const REASONS: Partial<Record<PortalRejectionCode, string>> = {
  invalid_destination: 'nothing can stand there',
  destination_blocked: 'the place is blocked or full',
  contested: 'others want the same room',
  group_failed: 'its group cannot all go together',
};

class MovePolicy extends WorldPolicy {
  override exitFor(play: Play, entity: Entity): Place | null {
    const { carrier, chosenExit } = this.crossers.get(entity.id)!;
    const { place } = chosenExit!;
    if (!exists(play, place)) return null;
    // A slot holds one, so a rider takes another.
    const isCrowded = carrier !== undefined && play.world.container(place.container)!.kind === 'slots';
    return isCrowded ? { container: place.container } : place;
  }
}

/** The moves that fit together, and the ids that they move. Rejections become events. */
export function planMoves(
  play: Play,
  departures: readonly Departure[],
  contention: Contention,
): { moves: Relocation[]; moved: string[]; rejected: Rejection[] } {
  const named = departures.map((departure) => ({ ...departure, edgeId: EDGE.id }));
  // No entrance is looked for, so a position in a list is not worth a count, or a look.
  const { entrants, journeys } = setOut(play, named, ({ world }, row) => ({ coord: 0, ...world.placeOf(row) }));
  const policy = new MovePolicy(journeys);
  const batch = planBatch({ state: play, index: INDEX, policy, maxPasses: 1 }, entrants, contention);
  const rejected = batch.rejected.map(({ entityId: id, code, message: detail }) => {
    const rejection = { id, code, message: `${quote(id)} does not move: ${REASONS[code]}.` };
    tellRejection(play, rejection, journeys.get(id)!, detail);
    return rejection;
  });
  return {
    moves: batch.transits.map((transit) => relocationOf(play, transit, journeys)),
    moved: batch.transits.map(({ entityId }) => entityId),
    rejected,
  };
}
