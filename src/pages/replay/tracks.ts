import { type Game, referee, type Viewer } from '../../game/game';
import type { Replay } from '../../history/replay';
import type { ReplayEntry } from '../../history/replay-entry';
import { applyDelta } from '../../view/json-patch';
import type { Delta, View } from '../../view/types';
import type { CausedEvent, Deed, Frame, Track } from './data';

/** It is said whether or not a step was left out, since the viewer must not learn that. */
const OWN_NUMBERS =
  'This file counts only the steps that its viewer noticed, so its numbers may differ from the full replay.';
const CUT_SHORT = 'The transcript was cut short, so this replay ends early.';

/** What `createReplay` gives. */
interface Opened {
  readonly replay: Replay;
  readonly warnings: readonly string[];
}

/** A track for the referee, for each seat and for a spectator. They have the same steps. */
export function allTracks(game: Game, opened: Opened): Track[] {
  return tracksOf(game, opened, [referee, ...opened.replay.view(null).seats, null], true);
}

/** One viewer's track, without the steps that it did not notice. */
export function ownTrack(game: Game, opened: Opened, seat: string | null): Track {
  return tracksOf(game, opened, [seat], false)[0]!;
}

function tracksOf(
  game: Game,
  { replay, warnings }: Opened,
  viewers: readonly Viewer[],
  keepsUnnoticed: boolean,
): Track[] {
  const makers = viewers.map((viewer) => new TrackMaker(game, replay, viewer, keepsUnnoticed));
  const stacks = { undo: [] as number[], redo: [] as number[] };
  for (let step = 1; step <= replay.length; step++) {
    const entry = replay.entry(step);
    const transition = { previous: replay.state, state: replay.seek(step), events: entry.events };
    const original = entry.kind === 'action' ? step : stacks[entry.kind].pop()!;
    stacks[entry.kind === 'undo' ? 'redo' : 'undo'].push(original);
    for (const maker of makers) maker.add(step, original, game.delta(transition, maker.viewer));
  }
  return makers.map((maker) => maker.track(warnings));
}

class TrackMaker {
  private readonly view: View;
  private readonly frames: Frame[] = [];
  /** The number in this track of each action that the viewer was told. */
  private readonly told = new Map<number, number>();
  /** The viewer's latest view, but for its containers. */
  private header: View;
  private unverifiedFrom: number | undefined;

  constructor(
    private readonly game: Game,
    private readonly replay: Replay,
    readonly viewer: Viewer,
    private readonly keepsUnnoticed: boolean,
  ) {
    this.view = replay.view(viewer) as View;
    this.header = this.view;
    if (replay.unverified?.step === 0) this.unverifiedFrom = 0;
  }

  /** `original` is the step that an undo or redo is of. */
  add(step: number, original: number, delta: Delta): void {
    const entry = this.replay.entry(step);
    const deed = this.deedOf(entry, original, delta);
    if (deed.kind === 'unnoticed' && !this.keepsUnnoticed) return;
    const record = this.viewer === referee ? { trace: traceOf(entry), patches: entry.patches } : undefined;
    this.frames.push({ ...delta, deed, record });
    if (deed.kind === 'action') this.told.set(step, this.frames.length);
    if (step >= (this.replay.unverified?.step ?? Infinity)) this.unverifiedFrom ??= this.frames.length;
    const patches = delta.patches.filter(({ path }) => !path.startsWith('/containers/'));
    this.header = applyDelta(this.header, { patches });
  }

  track(warnings: readonly string[]): Track {
    const { viewer, view, frames: deltas, unverifiedFrom } = this;
    const name = viewer === referee ? 'referee' : viewer === null ? 'spectator' : { seat: viewer };
    // Warnings count unnoticed steps and may quote secrets, so only the referee is given their words.
    const told = [
      unverifiedFrom !== undefined &&
        `From step ${unverifiedFrom} on, this replay is unverified: the rules no longer give it.`,
      warnings.length > (this.replay.unverified ? 1 : 0) && CUT_SHORT,
      !this.keepsUnnoticed && OWN_NUMBERS,
    ];
    const notes = viewer === referee ? warnings : told.filter((note) => note !== false);
    return { viewer: name, outline: this.game.outline({ view, deltas }), view, deltas, unverifiedFrom, notes };
  }

  /** Of another's step, it says only what follows from the viewer's own view and delta. */
  private deedOf({ kind, seat, action }: ReplayEntry, original: number, { patches, events }: Delta): Deed {
    const { viewer, header } = this;
    if (viewer === referee || (viewer !== null && viewer === seat)) {
      return kind === 'action' ? { kind, ...action! } : { kind, seat, step: this.told.get(original) };
    }
    if (patches.length + events.length === 0) return { kind: 'unnoticed', seat: null };
    const others = header.seats.filter((other) => other !== viewer);
    // A step without events may be an undo that no seat asked for.
    if (others.length === 1 && events.length > 0) return { kind: 'other', seat: others[0]! };
    const [awaited = null, ...more] = header.waitingOn;
    return { kind: 'turn', seat: more.length === 0 && awaited !== viewer ? awaited : null };
  }
}

/** Who saw an event is told by the other tracks, so it is left out here. */
function traceOf({ trace }: ReplayEntry): CausedEvent[] {
  return trace.map(({ job, wave, cause }) => {
    const { seenBy: _, ...event } = { seenBy: null, ...job };
    return { event, wave, cause };
  });
}
