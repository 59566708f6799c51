import { quote } from '../../../base/errors';
import type { Game } from '../../../game/game';
import { createReplay } from '../../../history/replay';
import { allTracks } from '../../replay/tracks';
import { mountReplay } from '../../replay/viewer';
import { Cast, tint } from '../../stage/cast';
import { button, fill, html, showDialog } from '../../stage/dom';
import type { Command } from '../dock';
import type { Draft } from '../seat';
import { mountTable, type Table } from '../table';
import { type Saved, Session } from './session';
import { Thinker } from './thinker';

/** In milliseconds: how long a bot thinks, and the least time that it takes, so that its moves can be followed. */
export const PACES: Readonly<Record<string, { readonly ms: number; readonly pause: number }>> = {
  Quick: { ms: 20, pause: 0 },
  Normal: { ms: 600, pause: 700 },
  Strong: { ms: 3000, pause: 700 },
};
const HINT_MS = 1000;

interface Surround {
  /** The page's own script, for the worker. */
  readonly script: string;
  /** It may throw. */
  keep(saved: Saved): void;
  /** Forgets the match, and goes back to the start screen. */
  leave(): void;
}

/** People at one screen: it seats whoever is to act, draws the curtain between them, and has the bots move. */
export class Sitting {
  private readonly session: Session;
  private readonly cast: Cast;
  private readonly thinker: Thinker;
  private seated: { readonly seat: string | null; readonly table: Table } | undefined;
  private isThinking = false;
  private isClosed = false;

  constructor(
    private readonly game: Game,
    private readonly saved: Saved,
    private readonly surround: Surround,
  ) {
    this.session = new Session(game, saved, () => this.goOn());
    this.cast = new Cast(game.outline());
    this.thinker = new Thinker(surround.script, saved.options);
    const { people } = this.session;
    this.handOver(people.find((seat) => this.awaits(seat)) ?? people[0] ?? null);
  }

  private awaits(seat: string | null): boolean {
    return this.game.waitingOn(this.session.match.state).includes(seat!);
  }

  /** Behind the curtain, the document holds nothing of the game. */
  private handOver(seat: string | null): void {
    const { session, cast } = this;
    this.seated?.table.close();
    this.seated = undefined;
    if (seat === null || !session.keepsSecretsAmong(session.people)) {
      this.sit(seat);
      return;
    }
    const ready = button('button primary large', `I am ${cast.label(seat)}`, () => this.sit(seat));
    const words = [
      html('h1', '', 'Pass the screen to ', cast.seat(seat)),
      html('p', '', 'Everyone else should look away.'),
    ];
    document.body.className = '';
    fill(
      document.body,
      tint(html('main', 'screen curtain', html('div', 'sheet', ...words, ready)), cast.seatColor(seat)),
    );
    ready.focus();
  }

  private sit(seat: string | null): void {
    const { session, thinker, saved } = this;
    const others = session.people.filter((other) => other !== seat).map((other) => this.handOverTo(other));
    const hint = async (asker: string): Promise<Draft | null> => {
      const { action, error } = await thinker.think(asker, session.feed(asker), HINT_MS);
      if (error !== undefined) throw new Error(error);
      return action;
    };
    const table = mountTable(session.seat(seat, hint), {
      menu: [...others, this.saving(), { label: 'New game', run: () => this.confirmLeaving() }],
      tagOf: (other) => (saved.bots.includes(other) ? 'Bot' : undefined),
    });
    this.seated = { seat, table };
    this.goOn();
  }

  private handOverTo(seat: string): Command {
    return { label: `Hand over to ${this.cast.label(seat)}`, run: () => this.handOver(seat) };
  }

  /** Keeps the match, and does whatever comes next. */
  private goOn(): void {
    const { session, seated } = this;
    try {
      this.surround.keep(session.save());
    } catch {
      seated?.table.setStatus('This browser cannot keep the match, so a reload would lose it.');
    }
    if (seated === undefined) return;
    const { seat, table } = seated;
    const nextPerson = (): string | undefined =>
      this.awaits(seat) ? undefined : session.people.find((other) => this.awaits(other));
    const next = nextPerson();
    table.setNotice(null);
    if (session.match.state.outcome) {
      const again = { label: 'New game', run: () => this.leave() };
      table.setNotice('', [again, { label: 'Watch the replay', run: () => this.watch() }, this.saving()]);
    } else if (next !== undefined && session.keepsSecretsAmong(session.people))
      table.setNotice('', [this.handOverTo(next)]);
    else if (next !== undefined) {
      void table.settled().then(() => seated === this.seated && next === nextPerson() && this.handOver(next));
    }
    this.moveBot().catch((error) => this.seated?.table.warn(error));
  }

  /** `refused` has the moves that were refused in this state. A lone seat's may be, after a look. */
  private async moveBot(refused: readonly string[] = []): Promise<void> {
    const { session, saved } = this;
    const bot = this.isThinking ? undefined : session.nextBot();
    if (bot === undefined) return;
    const { ms, pause } = PACES[saved.pace]!;
    const { undos, match } = session;
    const { state } = match;
    this.isThinking = true;
    const rest = this.seated?.table.settled().then(() => new Promise((done) => setTimeout(done, pause)));
    const [{ action, error }] = await Promise.all([this.thinker.think(bot, session.feed(bot), ms), rest]).finally(
      () => {
        this.isThinking = false;
      },
    );
    if (this.isClosed) return;
    const result = action && undos === session.undos ? session.act(bot, action) : undefined;
    if (error !== undefined && action)
      this.seated?.table.warn(`Something went wrong, so the bot moved at random: ${error}`);
    if (result?.ok) return;
    const move = JSON.stringify(action);
    if (result && state === match.state && !refused.includes(move)) return this.moveBot([...refused, move]);
    if (state === match.state)
      throw new Error(`the bot at ${quote(bot)} has no move. ${result?.message ?? error ?? ''}`);
    // A person acted meanwhile.
    return this.moveBot();
  }

  private saving(): Command {
    const run = (): void => {
      const href = URL.createObjectURL(new Blob([this.session.match.transcript()], { type: 'application/jsonl' }));
      Object.assign(html('a'), { href, download: `${this.game.id}.jsonl` }).click();
    };
    return { label: 'Save the transcript', run };
  }

  private watch(): void {
    const opened = createReplay(this.game, this.session.match.transcript());
    if (!opened.ok) throw new Error(opened.message);
    this.close();
    mountReplay(
      allTracks(this.game, opened),
      button('button', 'Back to the table', () => location.reload()),
    );
  }

  private confirmLeaving(): void {
    const leave = button('button primary', 'Start a new game', () => this.leave());
    showDialog('Leave this match?', html('p', '', 'It will be lost, unless you save its transcript first.'), leave);
  }

  private leave(): void {
    this.close();
    this.surround.leave();
  }

  private close(): void {
    this.isClosed = true;
    this.seated?.table.close();
    this.seated = undefined;
    this.thinker.close();
  }
}
