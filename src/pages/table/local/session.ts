import type { Refusal } from '../../../base/errors';
import { type Json, jsonEqual } from '../../../base/json';
import type { Game } from '../../../game/game';
import { type Match, resumeMatch } from '../../../history/match';
import { exportSeatReplay } from '../../../history/replay';
import { catchRuleErrors } from '../../../history/rule-errors';
import { applyDelta } from '../../../view/json-patch';
import type { Delta, View } from '../../../view/types';
import { answersFor } from '../answers';
import type { Draft, Seat } from '../seat';
import type { Feed } from './thinker';

const MOST_TAKEN_BACK = 200;

/** A match as it is kept between visits. */
export interface Saved {
  readonly transcript: string;
  readonly options: Json | undefined;
  readonly bots: readonly string[];
  readonly pace: string;
  /** The latest steps, back to the last one that looked. `alone` says that only its seat was awaited before and after. */
  readonly takers: readonly { readonly seat: string; readonly alone: boolean }[];
}

/** A match that runs in the page, with a feed for each seat. */
export class Session {
  readonly match: Match;
  readonly people: readonly string[];
  /** Counts the undos, after which a bot's answer is out of date. */
  undos = 0;
  private readonly feeds = new Map<string | null, Feed>();
  private readonly listeners = new Set<(seat: string | null, delta: Delta) => void>();
  /** What the rules threw during the action that is being taken. */
  private readonly thrown: unknown[] = [];
  /** By seat, the hint given since the last try at a move. A bot that is asked twice takes its first answer for refused. */
  private hints = new Map<string, Draft | null>();
  private takers: Saved['takers'];
  /** The bots, from the one that has gone longest without a move. */
  private rota: readonly string[];

  /** `changed` is called after each action or undo. It throws if the transcript does not fit the game. */
  constructor(
    private readonly game: Game,
    private readonly saved: Saved,
    private readonly changed: () => void,
  ) {
    this.match = resumeMatch(
      catchRuleErrors(game, (error) => this.thrown.push(error)),
      saved.transcript,
    );
    this.takers = saved.takers;
    this.rota = saved.bots;
    const { seats } = game.view(this.match.state, null);
    this.people = seats.filter((seat) => !saved.bots.includes(seat));
    for (const seat of this.people.length > 0 ? seats : [...seats, null]) this.follow(seat);
  }

  feed(seat: string | null): Feed {
    return this.feeds.get(seat)!;
  }

  save(): Saved {
    return { ...this.saved, transcript: this.match.transcript(), takers: this.takers };
  }

  /** Whether some of these seats have been shown what others have not. */
  keepsSecretsAmong(seats: readonly (string | null)[]): boolean {
    const [one, ...others] = seats
      .map((seat) => this.feed(seat))
      .map(({ first, deltas }) => [{ ...first, seat: null }, deltas]);
    return others.some((other) => !jsonEqual(other, one));
  }

  /** The bot to move now. One that has no move is passed over, unless the game waits for nobody who could give it one. */
  nextBot(): string | undefined {
    const { game, match } = this;
    const awaited = game.waitingOn(match.state);
    const bots = this.rota.filter((seat) => awaited.includes(seat));
    if (awaited.length === 1) return bots[0];
    const hasMove = (seat: string): boolean => {
      const [move] = game.moves(match.state, seat);
      return move !== undefined;
    };
    return bots.find(hasMove) ?? (bots.length === awaited.length ? bots[0] : undefined);
  }

  /** What a rule throws is thrown on, for the table to show, once the action has fizzled as it would at a host. */
  act(seat: string, draft: Draft): { readonly ok: true } | Refusal {
    const result = this.dispatch(seat, draft);
    if (this.thrown.length > 0) throw this.thrown.pop();
    return result;
  }

  private dispatch(seat: string, { type, payload }: Draft): { readonly ok: true } | Refusal {
    this.hints = new Map();
    const step = this.match.dispatch({ type, seat, payload });
    if (!step.ok) return step;
    if (this.rota.includes(seat)) this.rota = [...this.rota.filter((bot) => bot !== seat), seat];
    const alone = [step.previous, step.state].every((state) => jsonEqual(this.game.waitingOn(state), [seat]));
    this.takers = step.look === null ? [...this.takers, { seat, alone }].slice(-MOST_TAKEN_BACK) : [];
    this.changed();
    return { ok: true };
  }

  /** The table's way to one seat, or to a spectator's place. */
  seat(name: string | null, think: (seat: string) => Promise<Draft | null>): Seat {
    const feed = this.feed(name);
    const watching: Seat = {
      ...answersFor(this.game, () => feed.view),
      act: async (action) => this.act(name!, action),
      subscribe: (listener) => {
        let view = feed.first;
        const tell = (seat: string | null, delta: Delta): void => {
          if (seat !== name) return;
          view = applyDelta(view, delta);
          listener(view, delta);
        };
        listener(view);
        for (const delta of feed.deltas) tell(name, delta);
        this.listeners.add(tell);
        return () => this.listeners.delete(tell);
      },
    };
    if (name === null) return watching;
    const possible = async (): Promise<boolean> => this.match.canUndo(name) || this.stepsToTakeBack(name) > 0;
    const hint = async (): Promise<Draft | null> => {
      const { hints } = this;
      if (!hints.has(name)) hints.set(name, await think(name));
      return hints.get(name)!;
    };
    return { ...watching, hint, undo: { possible, run: async () => this.undo(name) } };
  }

  private follow(seat: string | null): void {
    const past = exportSeatReplay(this.game, this.saved.transcript, seat);
    if (!past.ok) throw new Error(past.message);
    const { view } = this.match.subscribe(seat, ({ patches, events }) => {
      const delta = { patches, events };
      feed.deltas.push(delta);
      feed.view = applyDelta(feed.view, delta);
      for (const listener of this.listeners) listener(seat, delta);
    });
    const feed: Feed = { first: past.view as View, deltas: [...past.deltas], view: view as View };
    this.feeds.set(seat, feed);
  }

  /**
   * Beyond what a seat may undo by itself. No bot acts in the middle of a seat's turn, so that is safe to take back. And
   * where no seat has a secret, nothing is learned by taking back a person's last move with the bots' replies.
   */
  private stepsToTakeBack(asker: string): number {
    if (jsonEqual(this.takers.at(-1), { seat: asker, alone: true })) return 1;
    const last = this.takers.findLastIndex(({ seat }) => this.people.includes(seat));
    return last < 0 || this.keepsSecretsAmong([...this.feeds.keys()]) ? 0 : this.takers.length - last;
  }

  private undo(seat: string): { readonly ok: true } | Refusal {
    const steps = this.match.canUndo(seat) ? 0 : this.stepsToTakeBack(seat);
    for (const asker of steps > 0 ? new Array<undefined>(steps).fill(undefined) : [seat]) {
      const undone = this.match.undo(asker);
      if (!undone.ok) return undone;
      this.takers = this.takers.slice(0, -1);
      this.hints = new Map();
      this.undos++;
    }
    this.changed();
    return { ok: true };
  }
}
