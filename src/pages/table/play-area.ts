import type { Refusal } from '../../base/errors';
import type { Cast } from '../stage/cast';
import { keepingFocus } from '../stage/dom';
import { showEntity } from '../stage/figures';
import { movementsIn, type Scene, type Target, targetKey } from '../stage/scene';
import { type Mark, Stage } from '../stage/stage';
import { listText } from '../stage/text';
import { anyTimePick, Choosing } from './chooser';
import { type Asking, Dock } from './dock';
import { leadsTo } from './drafts';
import { litElements, usesKeyboard } from './keyboard';
import type { Pick } from './menu';
import type { Draft, Seat } from './seat';

/** The stage and the dock, which between them turn a player's clicks into actions. */
export class PlayArea {
  readonly stage: Stage;
  readonly dock: Dock;
  private scene: Scene;
  /** Undefined while an answer is awaited, when nothing can be picked. */
  private choosing: Choosing | undefined;
  /** The picks to make again after another seat's move. */
  private interrupted: Choosing | undefined;
  private hinted: Draft | undefined;
  private notice: Asking['notice'];
  private pointed: Pick | undefined;
  /** Counts the questions put to the seat, so that a late answer is dropped. */
  private asked = 0;
  private isActing = false;

  /** `warn` is given why an action failed, or null when that is no longer of interest. */
  constructor(
    private readonly seat: Seat,
    scene: Scene,
    private readonly cast: Cast,
    private readonly warn: (cause: unknown) => void,
  ) {
    this.scene = scene;
    const pickAt = (target: Target | undefined): Pick | undefined =>
      target === undefined ? undefined : this.choosing?.pickFor(targetKey(target));
    this.stage = new Stage(scene.outline, scene, cast, {
      click: (target) => this.click(target, pickAt(target)),
      point: (target) => this.point(pickAt(target)),
    });
    this.dock = new Dock({
      pick: (pick) => this.pick(pick),
      point: (pick) => this.point(pick),
      type: (text) => this.advance(async (from) => from.after(await from.typed(text))),
      back: () => this.back(),
    });
  }

  get anyTime(): readonly string[] {
    return this.choosing?.anyTime ?? [];
  }

  /** Draws a scene with nothing lit. Call `ask` when it is the latest. */
  show(scene: Scene): void {
    this.scene = scene;
    this.hinted = undefined;
    this.interrupted = this.choosing ?? this.interrupted;
    this.asked++;
    this.draw(undefined, () => this.stage.draw(scene));
  }

  async ask(): Promise<void> {
    if (this.isActing) return;
    const { seat, scene, cast, stage } = this;
    const mine = ++this.asked;
    const choosing = await Choosing.begin(
      seat,
      { scene, cast, canPoint: matchMedia('(hover: hover)').matches, shows: (target) => stage.shows(target) },
      this.interrupted,
    );
    if (mine === this.asked) this.draw(choosing);
  }

  setNotice(notice: Asking['notice']): void {
    this.notice = notice;
    this.draw(this.choosing);
  }

  begin(anyTime: string): void {
    this.advance((from) => from.first().after(anyTimePick(anyTime)));
  }

  back(): void {
    if (this.choosing?.previous) this.draw(this.choosing.previous.choosing);
  }

  async hint(): Promise<void> {
    const { scene } = this;
    const draft = await this.seat.hint!();
    if (scene !== this.scene || draft === null) return;
    this.hinted = draft;
    this.draw(this.choosing?.first());
    this.stage.showLit();
  }

  /** Does something that changes the match, with nothing lit meanwhile. */
  async change(request: () => Promise<{ readonly ok: true } | Refusal>): Promise<void> {
    this.isActing = true;
    this.asked++;
    this.draw(undefined);
    this.interrupted = undefined;
    try {
      const result = await request();
      if (!result.ok) this.warn(result.message);
    } catch (error) {
      this.warn(error);
    }
    this.isActing = false;
    await this.ask();
  }

  private click(target: Target, pick: Pick | undefined): void {
    const entity = typeof target === 'string' ? this.cast.entity(target) : undefined;
    const rival = this.choosing?.previous?.choosing.pickFor(targetKey(target));
    if (pick) this.pick(pick);
    else if (rival?.key === this.choosing?.previous?.pick.key && rival) this.back();
    // Another of the things that the last pick was made from takes its place.
    else if (rival && entity) this.advance((from) => from.previous!.choosing.after(rival));
    else if (entity) showEntity(entity, this.cast);
  }

  private pick(pick: Pick): void {
    this.advance((from) => from.after(pick));
  }

  private advance(step: (from: Choosing) => Promise<Choosing | Draft>): void {
    if (this.choosing === undefined) return;
    const mine = ++this.asked;
    this.warn(null);
    const arrive = async (next: Choosing | Draft): Promise<void> => {
      if (mine !== this.asked) return;
      if (!(next instanceof Choosing)) return this.change(() => this.seat.act(next));
      this.draw(next);
      this.stage.showLit();
    };
    step(this.choosing).then(arrive).catch(this.warn);
  }

  private point(pick: Pick | undefined): void {
    // With nothing pointed at, an action that waits only to be confirmed is shown.
    const confirming = this.choosing?.previous && this.choosing.menu?.picks.find(({ look }) => look === 'primary');
    const shown = pick ?? confirming;
    if (shown === this.pointed) return;
    this.pointed = shown;
    this.stage.foresee([]);
    const drafts = shown?.branches.map(({ draft }) => draft) ?? [];
    const types = new Set(
      this.choosing?.menu?.picks.flatMap(({ branches }) => branches.map(({ draft }) => draft.type)),
    );
    const isPlain = typeof pick?.target !== 'string' && types.size < 2;
    this.dock.explain(pick?.target === undefined || isPlain ? undefined : meaningOf(pick.target, drafts, this.cast));
    if (!drafts[0]?.payload) return;
    const show = (events: Scene['events']): unknown =>
      shown === this.pointed && this.stage.foresee(movementsIn(events));
    this.seat.preview(drafts[0]).then(show, () => {});
  }

  private draw(choosing: Choosing | undefined, first?: () => void): void {
    const { stage, dock, hinted, scene, cast, notice } = this;
    const menu = choosing ? choosing.menu : null;
    const recommended = ({ branches }: Pick): boolean =>
      branches.some(({ draft, growing }) => leadsTo(draft, hinted!, growing));
    const chosen = new Set(menu?.chosen.map(targetKey));
    const picks = hinted ? (menu?.picks.filter((pick) => !chosen.has(pick.key) && recommended(pick)) ?? []) : [];
    const marks = [
      ...(menu?.picks ?? []).flatMap((pick): Mark[] =>
        pick.target === undefined ? [] : [{ target: pick.target, kind: picks.includes(pick) ? 'hinted' : 'lit' }],
      ),
      ...(menu?.chosen ?? []).map((target): Mark => ({ target, kind: 'chosen' })),
    ];
    this.choosing = choosing;
    const draw = (): void => {
      first?.();
      dock.draw(scene.view, cast, {
        menu,
        canGoBack: !!choosing?.previous,
        hint: hinted && { draft: hinted, picks },
        notice,
      });
      stage.mark(marks);
    };
    keepingFocus(draw, () => (usesKeyboard() ? stage.element : undefined));
    this.point(undefined);
    // Someone who plays by keyboard is taken to the next thing to choose.
    const isAdrift = usesKeyboard() && document.activeElement!.matches('body, .stage, .stage [data-id]:not(.lit)');
    const next = dock.element.querySelector('input') ?? (isAdrift && litElements()[0]);
    if (next) next.focus();
  }
}

/** What clicking something would begin or do. */
function meaningOf(target: Target, drafts: readonly Draft[], cast: Cast): string {
  const actions = listText([...new Set(drafts.map(({ type }) => cast.label(type)))], 'or');
  if (typeof target !== 'string') return `${actions}: ${cast.place(target)}`;
  const { name, note } = cast.guise(cast.entity(target)!);
  return `${actions}: ${name}${note ? `. ${note}` : ''}`;
}
