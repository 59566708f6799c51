import { jsonEqual } from '../base/json';
import { patchesBetween } from '../base/patches';
import type { GameState, Step } from '../game/api/types';
import type { Game } from '../game/game';
import type { EntryLine } from './format';
import { type PlayedEntry, playedEntry } from './replay-entry';
import { applyRecorded, attempt } from './rerun';
import type { Finding } from './verdict';

/** Where a replay stops being a recheck, and why. */
export interface Unverified {
  /** The first step that the rules do not confirm. It is 0 if the file is of another version of the game. */
  readonly step: number;
  readonly code: 'rules_changed' | 'not_deterministic' | 'wrong_version';
  /** It may hold secrets. */
  readonly message: string;
}

/** Goes on by a transcript's recorded patches when its hashes hold but the rules no longer give it. */
export class PatchPlayer {
  unverified: Unverified | undefined;
  /** Undefined until the first entry that the rules did not give. */
  state: GameState | undefined;
  /** Why no more entries are handed on, though their hashes are still checked. */
  private stop: string | undefined;

  constructor(
    private readonly game: Game,
    private readonly onEntry: (entry: PlayedEntry) => void,
  ) {}

  get warnings(): string[] {
    const { unverified, stop } = this;
    if (unverified === undefined) return [];
    const warning = `From step ${unverified.step} on, this replay is not verified. ${unverified.message}`;
    return stop === undefined ? [warning] : [warning, stop];
  }

  /** Notes a finding that blames the rules and not the file. Gives false for any other. */
  excuses({ code, message }: Finding, step: number): boolean {
    if (code !== 'rules_changed' && code !== 'not_deterministic' && code !== 'wrong_version') return false;
    this.unverified ??= { step, code, message };
    return true;
  }

  play(previous: GameState, line: EntryLine): Finding | undefined {
    const recorded = applyRecorded(previous, line);
    if (!recorded.ok) return recorded;
    this.state = recorded.state;
    if (this.stop !== undefined) return undefined;

    const step = this.confirmedStep(previous, line, recorded.state);
    if (step) this.state = step.state;
    const entry = step ? playedEntry(step) : this.unconfirmedEntry(previous, line, recorded.state);
    if (entry) this.onEntry(entry);
    return undefined;
  }

  /** An action that the rules still take to the same state has its events, and needs no check. */
  private confirmedStep(previous: GameState, line: EntryLine, state: GameState): Step | undefined {
    const step = line.kind === 'action' ? attempt(() => this.game.step(previous, line.action)) : undefined;
    return step?.ok && jsonEqual(step.state, state) ? step : undefined;
  }

  /** Views of a state that breaks an invariant could show anything, so the replay ends before it. */
  private unconfirmedEntry(previous: GameState, line: EntryLine, state: GameState): PlayedEntry | undefined {
    const problem = this.game.check(state);
    if (problem !== undefined) {
      this.stop = `The replay ends before step ${line.step}, whose state does not suit this game: ${problem}.`;
      return undefined;
    }
    const [seat, action] = line.kind === 'action' ? [line.action.seat, line.action] : [line.seat, null];
    const patches = patchesBetween(previous, state);
    return { kind: line.kind, seat, action, ...patches, events: [], trace: [], previous, state } as PlayedEntry;
  }
}
