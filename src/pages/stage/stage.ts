import type { GameOutline } from '../../game/compile/outline';
import { parseGarrisonId } from '../../rules/garrison';
import type { Place } from '../../space/location';
import type { Shown } from '../../view/shown-cells';
import type { View } from '../../view/types';
import { drawArrows } from './arrows';
import { cellsOn } from './board-panel';
import type { Cast } from './cast';
import { fill, html, svg, withAttributes, withKey } from './dom';
import { FloorPlan } from './floor-plan';
import { type Locate, playMovements } from './motion';
import type { Panel } from './panel';
import { type Movement, movementsIn, type Scene, type Target, targetKey } from './scene';
import { arrowsOver, type Tracing } from './tracer';

/** Something that stands out: `lit` can be chosen, `hinted` is lit and recommended, and `chosen` has been chosen. */
export interface Mark {
  readonly target: Target;
  readonly kind: 'lit' | 'hinted' | 'chosen';
}

/** What the page does when something on the stage is used. */
interface StageListeners {
  click(target: Target): void;
  /** The pointer or the focus has come to something that is marked, or has left it. */
  point?(target: Target | undefined): void;
}

/** Every container of a game as one viewer sees it, with arrows over them. */
export class Stage {
  readonly element = withAttributes(html('div', 'stage'), { role: 'group', 'aria-label': 'The game', tabindex: 0 });
  private readonly plan: FloorPlan;
  /** The portals at rest pass under the viewer's cards, and other arrows over them. */
  private readonly underlay = svg('svg', { class: 'overlay under', 'aria-hidden': 'true' });
  private readonly overlay = svg('svg', { class: 'overlay', 'aria-hidden': 'true' });
  private readonly ghosts = withAttributes(html('div', 'ghosts'), { 'aria-hidden': 'true' });
  private readonly tracing: Tracing = { planned: [], portalsOf: undefined };
  private marks = new Map<string, Mark>();
  private scene: Scene | undefined;

  /** `shown` is the first view and any deltas that are known to follow, so that the boards need not grow. */
  constructor(
    outline: GameOutline,
    shown: Shown & { readonly view: View },
    private readonly cast: Cast,
    listeners: StageListeners,
  ) {
    const { element } = this;
    this.plan = new FloorPlan(outline, shown, cast);
    this.plan.element.append(this.underlay, this.overlay, this.ghosts);
    element.append(this.plan.element);

    const use = (event: Event): void => {
      const target = this.targetOf(event.target);
      if (target === undefined) return;
      event.preventDefault();
      listeners.click(target);
    };
    element.addEventListener('click', use);
    element.addEventListener('keydown', (event) => ['Enter', ' '].includes(event.key) && use(event));
    for (const type of ['pointerover', 'focusin'])
      element.addEventListener(type, ({ target }) => listeners.point?.(this.targetOf(target)));
    for (const type of ['pointerleave', 'focusout']) element.addEventListener(type, () => listeners.point?.(undefined));
    element.addEventListener('scroll', () => this.trace(), { capture: true });
    new ResizeObserver(() => this.settle()).observe(element);
  }

  draw(scene: Scene): void {
    this.scene = scene;
    this.tracing.planned = [];
    this.cast.meet(scene.view, scene.events);
    for (const panel of this.plan.panels.values()) panel.draw(scene);
    this.settle();
  }

  /** Animates the scene's movements, or with false only stops those under way. Settles when they are over. */
  play(animated: boolean): Promise<void> {
    return playMovements(this.ghosts, movementsIn(animated ? this.scene!.events : []), this.locate, this.cast);
  }

  /** Whether something is drawn, and so can be marked. */
  shows(target: Target): boolean {
    if (typeof target !== 'string' && target.coord !== undefined && this.plan.boards.has(target.container)) return true;
    const [key, attribute] = [targetKey(target), typeof target === 'string' ? 'key' : 'place'];
    return this.all(`[data-${attribute}]`).some(({ dataset }) => dataset[attribute] === key);
  }

  /** Replaces the marks. Drawing a scene may lose them. */
  mark(marks: readonly Mark[]): void {
    this.marks = new Map(marks.map((mark) => [targetKey(mark.target), mark]));
    const places = marks.flatMap(({ target }) => (typeof target === 'string' ? [] : [target]));
    for (const [id, board] of this.plan.boards) board.offer(cellsOn(id, places));
    for (const cover of this.all('.cover')) cover.remove();
    for (const holder of this.all('[data-place]')) {
      const { target } = this.marks.get(holder.dataset.place!) ?? {};
      if (typeof target !== 'object') continue;
      const cover = withAttributes(html('button', 'cover'), { 'aria-label': this.cast.place(target) });
      holder.append(withKey(cover, targetKey(target)));
    }
    const lights = marks.some(({ kind }) => kind !== 'chosen');
    for (const { classList, dataset } of this.all('[data-key]')) {
      const kind = this.marks.get(dataset.key!)?.kind;
      classList.toggle('lit', kind === 'lit' || kind === 'hinted');
      classList.toggle('hinted', kind === 'hinted');
      classList.toggle('chosen', kind === 'chosen');
    }
    // While something is lit, Tab goes only there.
    for (const one of this.all('[data-id]')) one.tabIndex = lights && !this.marks.has(one.dataset.key!) ? -1 : 0;
    this.fit();
    this.trace();
  }

  /** Scrolls to what is lit. */
  showLit(): void {
    const lit = this.all('.hinted').concat(this.all('.lit'));
    this.reveal(lit.filter((one) => !this.plan.near.contains(one)).map((one) => one.getBoundingClientRect()));
  }

  /** Draws movements to come, in place of those that have been. */
  foresee(planned: readonly Movement[]): void {
    this.tracing.planned = planned;
    this.trace();
  }

  /** Names the portals of one container, or of all. */
  showPortals(of: Place | 'all' | undefined): void {
    this.tracing.portalsOf = of === 'all' ? of : this.panelOf(of ?? null);
    this.trace();
  }

  private all(selector: string): HTMLElement[] {
    return [...this.plan.element.querySelectorAll<HTMLElement>(selector)];
  }

  private targetOf(element: EventTarget | null): Target | undefined {
    const data = (element as Element).closest<HTMLElement>('[data-key]')?.dataset;
    return data && (data.id ?? this.marks.get(data.key!)?.target);
  }

  /** A garrison is drawn in its family's panel. */
  private readonly panelOf = (place: Place | null): Panel | undefined => {
    const { panels } = this.plan;
    if (place === null) return undefined;
    return panels.get(place.container) ?? panels.get(parseGarrisonId(place.container)?.family ?? place.container);
  };

  private readonly locate: Locate = (movement, end) => this.panelOf(movement[end])?.anchor(movement[end]!, movement.id);

  private fit(): void {
    this.plan.fit(this.element.clientWidth, this.element.clientHeight);
  }

  /** Lays the stage out, and brings the action into sight: first of all where its first mover came to rest. */
  private settle(): void {
    if (this.scene === undefined) return;
    this.fit();
    const { traced, events } = this.scene;
    const movements = traced.length > 0 ? traced : movementsIn(events);
    const first = movements[0];
    const legs = movements.filter((one) => one === first || (one.id !== null && one.id === first?.id)).reverse();
    const inBand = (place: Place | null): boolean => this.plan.near.contains(this.panelOf(place)?.element ?? null);
    const ends = legs.flatMap((leg) =>
      (['to', 'from'] as const).map((end) => !inBand(leg[end]) && this.locate(leg, end)),
    );
    const [band, rest] = [
      this.panelOf(legs[0]?.to ?? null)?.element.closest('.band'),
      legs[0] && this.locate(legs[0], 'to'),
    ];
    if (band && rest) band.scrollLeft += rest.rect.x - band.getBoundingClientRect().x - band.clientWidth / 2;
    this.reveal(ends.flatMap((anchor) => (anchor ? [anchor.rect] : [])));
    this.trace();
  }

  /** Scrolls as little as shows the first of the rectangles, and as many of the next as fit with it. */
  private reveal(rects: readonly DOMRect[]): void {
    const frame = this.element.getBoundingClientRect();
    const [top, bottom] = [frame.top + 8, frame.bottom - this.plan.near.offsetHeight - 8];
    let [least, most] = [Infinity, -Infinity];
    for (const rect of rects) {
      if (least < Infinity && Math.max(most, rect.bottom) - Math.min(least, rect.top) > bottom - top) continue;
      [least, most] = [Math.min(least, rect.top), Math.max(most, rect.bottom)];
    }
    this.element.scrollTop += least < top ? least - top : Math.max(0, most - bottom);
  }

  private trace(): void {
    if (this.scene === undefined) return;
    const arrows = arrowsOver(this.scene, this.tracing, this.panelOf, this.cast);
    const { x, y } = this.overlay.getBoundingClientRect();
    for (const layer of [this.underlay, this.overlay]) {
      const own = arrows.filter(({ kind }) => (kind === 'portal') === (layer === this.underlay));
      fill(layer, svg('g', { transform: `translate(${-x} ${-y})` }, ...drawArrows(own)));
    }
  }
}
