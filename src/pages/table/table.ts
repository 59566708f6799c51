import { messageOf } from '../../base/errors';
import type { Delta, View } from '../../view/types';
import { Cast } from '../stage/cast';
import { button, fill, html, showDialog, withAttributes, withKey } from '../stage/dom';
import { fixtureIcon } from '../stage/fixtures';
import { movementsBetween, movementsIn, type Scene } from '../stage/scene';
import { outcomeText, standings } from '../stage/standings';
import { shown } from '../stage/text';
import type { Command } from './dock';
import { listenToKeys } from './keyboard';
import { Log } from './log';
import { PlayArea } from './play-area';
import { showRules } from './rules-sheet';
import type { Seat } from './seat';

/** With more steps than this waiting to be shown, the earlier ones go straight to the log. */
const MOST_ANIMATED = 3;

interface TableOptions {
  /** What the menu offers besides the seat's own actions. */
  readonly menu?: readonly Command[];
  /** A word for a seat's plate, such as "Bot". */
  tagOf?(seat: string): string | undefined;
}

/** Fills the document with a table at which one seat plays. */
export function mountTable(seat: Seat, options: TableOptions = {}): Table {
  return new Table(seat, options);
}

export class Table {
  private readonly title = html('h1');
  private readonly main = html('main');
  private readonly plates = withAttributes(html('div', 'standings'), {
    tabindex: 0,
    role: 'group',
    'aria-label': 'Seats',
  });
  private readonly status = withAttributes(html('p', 'toast'), { role: 'status' });
  private readonly warning = withAttributes(html('p', 'toast warning'), { role: 'alert' });
  private readonly log = new Log();
  private readonly undoButton = this.tool('Undo', ({ area }) => area.change(() => this.seat.undo!.run()));
  private readonly hintButton = this.tool('Hint', ({ area }) => this.hint(area));
  private readonly waiting: { view: View; delta: Delta | undefined }[] = [];
  private readonly closing = new AbortController();
  private shown: { cast: Cast; area: PlayArea; scene: Scene } | undefined;
  private notice: { text: string; commands: readonly Command[] } | undefined;
  private showing = Promise.resolve();

  constructor(
    private readonly seat: Seat,
    private readonly options: TableOptions,
  ) {
    const tools = [
      seat.undo && this.undoButton,
      seat.hint && this.hintButton,
      this.tool('Rules', ({ scene }) => showRules(scene.outline)),
      this.tool('Menu', ({ area, cast }) => this.showMenu(area, cast)),
    ];
    const logButton = button('open-log', this.log.latest, () => this.showLog());
    logButton.append(html('b', '', 'Log'));
    document.body.className = 'table';
    fill(
      document.body,
      html('header', 'masthead', fixtureIcon('portal'), this.title, ...tools),
      html('aside', 'side', this.plates, this.log.element, logButton),
      fill(this.main, html('div', 'toasts', this.status, this.warning)),
    );
    const { signal } = this.closing;
    listenToKeys(() => this.shown?.area.back(), signal);
    const unsubscribe = seat.subscribe((view, delta) => {
      this.waiting.push({ view, delta });
      this.showing = this.showing.then(() => this.showNext()).catch(this.warn);
    });
    signal.addEventListener('abort', unsubscribe);
  }

  /** A line over the stage, such as that the connection is lost. */
  setStatus(text: string | null): void {
    fill(this.status, text && shown(text, 500));
  }

  /** A line and some buttons in the dock, such as under the result. Empty text adds only the buttons. */
  setNotice(text: string | null, commands: readonly Command[] = []): void {
    this.notice = text === null ? undefined : { text, commands };
    this.shown?.area.setNotice(this.notice);
  }

  /** Shows why something failed, until the next pick. */
  readonly warn = (cause: unknown): void => {
    const text = cause === null || typeof cause === 'string' ? cause : `Something went wrong: ${messageOf(cause)}`;
    fill(this.warning, text && shown(text, 800));
  };

  /** Settles when every step so far has been shown. */
  settled(): Promise<void> {
    return this.showing;
  }

  close(): void {
    this.closing.abort();
    this.waiting.length = 0;
  }

  private async showNext(): Promise<void> {
    const { waiting, seat } = this;
    if (waiting.length === 0) return;
    const isFirst = this.shown === undefined;
    const [{ view: first, delta: news }] = waiting as [(typeof waiting)[0]];
    const batch = waiting.splice(0, isFirst || waiting.length > MOST_ANIMATED ? waiting.length : 1);
    const mayHaveExplored =
      batch.length > 1 || (news?.patches.some(({ path }) => /\/(lit|explored)\b/.test(path)) ?? true);
    const outline = isFirst || mayHaveExplored ? await seat.outline() : this.shown!.scene.outline;
    if (this.closing.signal.aborted) return;

    const cast = this.shown?.cast ?? new Cast(outline);
    let scene = this.shown?.scene ?? { outline, view: first, events: [], traced: [] };
    for (const { view, delta } of batch) {
      cast.meet(view, delta?.events);
      if (delta) this.log.add(scene.view, view, delta, cast);
      const events = delta?.events.length ? delta.events : delta ? movementsBetween(scene.view, view) : [];
      // Arrows show where the seats' pieces went. What the game does by itself is only animated.
      const traced = movementsIn(events).filter(
        ({ id, type, to }) => type !== 'conveyed' && to?.coord !== undefined && cast.entity(id!)?.owner != null,
      );
      const fizzle = events.find((event) => event.type === 'fizzled');
      if (fizzle && !isFirst) this.warn(`Your action fizzled. ${fizzle.message}`);
      const dropped = events.find((event) => event.type === 'dropped');
      if (dropped && !isFirst) this.warn(`${cast.label(dropped.action)} was dropped. ${dropped.message}`);
      scene = { outline, view, events, traced };
    }
    const ended = scene.view.outcome && !this.shown?.scene.view.outcome ? scene.view.outcome : undefined;
    const area = this.shown?.area ?? this.seatAt(scene, cast);
    this.shown = { cast, area, scene };
    const tagOf = (seat: string): string | undefined =>
      this.options.tagOf?.(seat) ?? (seat === scene.view.seat ? 'You' : undefined);
    fill(this.plates, ...standings(scene.view, cast, tagOf));
    area.show(scene);
    this.log.showEnd();
    const played = area.stage.play(!isFirst);
    if (waiting.length === 0) await Promise.all([area.ask(), this.updateTools(scene.view)]);
    await played;
    if (ended && !isFirst) this.celebrate(outcomeText(ended, cast));
  }

  private seatAt(scene: Scene, cast: Cast): PlayArea {
    const area = new PlayArea(this.seat, scene, cast, this.warn);
    document.title = cast.title;
    fill(this.title, cast.title);
    this.main.prepend(area.stage.element);
    document.body.append(area.dock.element);
    area.setNotice(this.notice);
    return area;
  }

  private async updateTools({ seat, waitingOn }: View): Promise<void> {
    this.hintButton.disabled = !waitingOn.includes(seat!);
    this.undoButton.disabled = !(await this.seat.undo?.possible());
  }

  private async hint(area: PlayArea): Promise<void> {
    this.setStatus('Looking for a good move…');
    await area.hint().finally(() => this.setStatus(null));
  }

  private celebrate(text: string): void {
    const banner = withAttributes(html('p', 'banner', text), { 'aria-hidden': 'true' });
    banner.addEventListener('animationend', () => banner.remove());
    this.main.append(banner);
  }

  private tool(label: string, run: (shown: NonNullable<Table['shown']>) => unknown): HTMLButtonElement {
    const press = async (): Promise<unknown> => this.shown && run(this.shown);
    return withKey(
      button('button', label, () => void press().catch(this.warn)),
      label,
    );
  }

  private showMenu(area: PlayArea, cast: Cast): void {
    const own = area.anyTime.map((type) => ({ label: cast.label(type), run: () => area.begin(type) }));
    const items = [...own, ...(this.options.menu ?? [])].map(({ label, run }) =>
      button('button', label, () => {
        dialog.close();
        run();
      }),
    );
    const dialog = showDialog(
      'Menu',
      ...(items.length > 0 ? items : [html('p', 'note', 'There is nothing to do here now.')]),
    );
  }

  private showLog(): void {
    const copy = this.log.element.cloneNode(true) as HTMLElement;
    showDialog('Log', copy);
    copy.scrollTop = copy.scrollHeight;
  }
}
