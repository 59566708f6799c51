import { own } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import type { Shown } from '../../view/shown-cells';
import type { View } from '../../view/types';
import { arrange, boardOrder, portalExitOn } from './arrangement';
import { BoardPanel } from './board-panel';
import { type Cast, tint } from './cast';
import { fill, html, withAttributes } from './dom';
import type { Panel } from './panel';
import { isHand } from './scene';
import { garrisonPanel, slotsPanel, zonePanel } from './zone-panel';

/** How many cards a zone spreads out, by where it lies. */
const ROOM = { near: 12, centre: 5, far: 4 };
/** In pixels: the stage's padding, and the least width at which zones may stand beside the boards. */
const [PADDING, WIDE] = [10, 760];

/** Where the containers lie: boards in the middle, the viewer's own zones nearest, and the rest above or beside. */
export class FloorPlan {
  readonly panels = new Map<string, Panel>();
  readonly boards = new Map<string, BoardPanel>();
  readonly near = band('near', 'Your cards');
  private readonly far = band('far', 'Other cards');
  private readonly centre = html('div', 'centre');
  readonly element = html('div', 'felt', this.far, this.centre, this.near);
  private fitted = '';

  constructor(outline: GameOutline, shown: Shown & { readonly view: View }, cast: Cast) {
    const { view } = shown;
    const order = boardOrder(outline);
    // The containers of a seat that is not in play are in no view.
    const containers = outline.containers.filter(({ id, kind }) => kind === 'garrison' || own(view.containers, id));
    for (const [i, id] of order.entries()) {
      const board = containers.find((container) => container.id === id);
      if (board?.kind !== 'board') continue;
      const style = own(outline.presentation.boards ?? {}, id) ?? {};
      const entrance = portalExitOn(outline, order[i - 1], id);
      const layout = {
        shape: board.shape,
        entrance,
        holes: style.holes,
        turned: style.turnedFor?.includes(view.seat!),
      };
      this.boards.set(id, new BoardPanel(id, layout, cast, shown));
      this.panels.set(id, this.boards.get(id)!);
    }
    // The seats' zones come in seat order, and the shared ones last.
    const rank = (id: string): number => [...view.seats, undefined].indexOf(cast.holdings.get(id)?.seat);
    for (const container of containers.sort((a, b) => rank(a.id) - rank(b.id))) {
      if (container.kind === 'board') continue;
      const { id } = container;
      const { seat: holder, part } = cast.holdings.get(id) ?? {};
      const shared = this.boards.size === 0 ? 'centre' : 'far';
      const side = holder === undefined ? shared : holder === view.seat ? 'near' : 'far';
      // Between two seats, the side of the table and a dot of colour say whose it is.
      const isObvious = side === 'near' || (view.seats.length === 2 && view.seat !== null);
      const name = cast.label(part !== undefined && isObvious && !cast.given('labels', id) ? part : id);
      const room = side === 'near' && !isHand(id) ? ROOM.far : ROOM[side];
      const panel =
        container.kind === 'slots'
          ? slotsPanel(id, name, container.slots, cast)
          : container.kind === 'zone'
            ? zonePanel(id, name, room, cast)
            : garrisonPanel(id, cast);
      if (holder !== undefined) {
        withAttributes(tint(panel.element, cast.seatColor(holder)), { 'aria-label': cast.label(id) });
        panel.element.querySelector('h2')!.classList.add('seat');
      }
      panel.element.classList.toggle('hand', room === ROOM.near);
      this.panels.set(id, panel);
      this[side].append(panel.element);
    }
    this.element.classList.toggle('one-board', this.boards.size === 1);
    this.element.classList.toggle('no-board', this.boards.size === 0);
  }

  /** Makes the boards as large as a stage of this size allows. */
  fit(width: number, height: number): void {
    const boards = [...this.boards.values()];
    const sizes = boards.map(({ viewport }) => viewport.size);
    const { far, near, element } = this;
    const given = (): string =>
      JSON.stringify([width, height, sizes, near.offsetHeight, element.matches('.beside') || far.offsetHeight]);
    if (boards.length === 0 || width === 0 || given() === this.fitted) return;
    const attempt = (beside: boolean): ReturnType<typeof arrange> => {
      this.element.classList.toggle('beside', beside);
      const [left, top] = beside ? [this.far.offsetWidth, 0] : [0, this.far.offsetHeight];
      return arrange(sizes, width - left - 2 * PADDING, height - top - this.near.offsetHeight - 2 * PADDING);
    };
    const beside = width >= WIDE && this.far.childElementCount > 0 && attempt(true).cell > attempt(false).cell;
    const { rows, cells } = attempt(beside);
    const rowOf = (row: readonly number[]): HTMLElement => html('div', 'row', ...row.map((i) => boards[i]!.element));
    const focused = document.activeElement as HTMLElement | null;
    fill(this.centre, ...rows.map(rowOf));
    for (const [i, { viewport }] of boards.entries()) viewport.resize(cells[i]!);
    this.fitted = given();
    // An element loses the focus when it is moved.
    if (focused && this.centre.contains(focused)) focused.focus({ preventScroll: true });
  }
}

function band(side: string, label: string): HTMLElement {
  return withAttributes(html('div', `band ${side}`), { role: 'group', 'aria-label': label, tabindex: 0 });
}
