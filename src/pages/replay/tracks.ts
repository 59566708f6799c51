import { type Game, referee, type Viewer } from '../../game/game';
import type { Replay, SeatReplay } from '../../history/replay';
import type { ReplayEntry } from '../../history/replay-entry';
import type { View } from '../../view/types';
import type { CausedEvent, Frame, Track } from './data';

/** A track for the referee, for each seat and for a spectator. They have the same steps. */
export function allTracks(game: Game, replay: Replay): Track[] {
  const viewers: Viewer[] = [referee, ...game.seats, null];
  const tracks = viewers.map((viewer) => ({
    viewer: nameOf(viewer),
    start: replay.view(viewer) as View,
    frames: [] as Frame[],
  }));
  for (let step = 1; step <= replay.length; step++) {
    const entry = replay.entry(step);
    const transition = { previous: replay.state, state: replay.seek(step), events: entry.events };
    const action = entry.action ?? { type: entry.kind, seat: entry.seat };
    for (const [i, viewer] of viewers.entries()) {
      const isTold = viewer === referee || (viewer !== null && viewer === entry.seat);
      const record = viewer === referee ? { trace: traceOf(entry), patches: entry.patches } : undefined;
      tracks[i]!.frames.push({ ...game.delta(transition, viewer), action: isTold ? action : null, record });
    }
  }
  return tracks;
}

export function seatTrack({ seat, view, deltas }: SeatReplay): Track {
  return { viewer: nameOf(seat), start: view as View, frames: deltas.map((delta) => ({ ...delta, action: null })) };
}

function nameOf(viewer: Viewer): Track['viewer'] {
  return viewer === referee ? 'referee' : viewer === null ? 'spectator' : { seat: viewer };
}

/** Who saw an event is told by the other tracks, so it is left out here. */
function traceOf({ trace }: ReplayEntry): CausedEvent[] {
  return trace.map(({ job, wave, cause }) => {
    const { seenBy: _, ...event } = { seenBy: null, ...job };
    return { event, wave, cause };
  });
}
