import { jsonEqual } from '../../base/json';
import type { Size } from './arrangement';
import { button, html, svg, withAttributes } from './dom';
import { type Box, CELL } from './geometry';
import type { Point } from './graph-layout';

/** A board of more cells across than this takes only that much room. */
const WIDEST = 16;
/** In pixels. Cells smaller than this can be zoomed. */
const SMALL_CELL = 26;

/** The window on a board's drawing: its size on the page, its zoom, and where a point of it is. */
export class Viewport {
  /** A layer of its own for what never changes, so that a step does not paint every cell again. */
  readonly ground = svg('svg', { class: 'ground', 'aria-hidden': 'true' });
  readonly picture = svg('svg', { role: 'group' });
  readonly element = html('div', 'viewport', this.ground, this.picture);
  readonly buttons = html('span', 'zooms', this.zoomButton('−', 'Zoom out', 0.5), this.zoomButton('+', 'Zoom in', 2));
  private box: Box = { x: 0, y: 0, width: CELL, height: CELL };
  private cell = CELL;
  private zoom = 1;
  private focus: Point | undefined;

  get size(): Size {
    const { width, height } = this.box;
    const unit = Math.max(CELL, width / WIDEST, height / WIDEST);
    return { columns: width / unit, rows: height / unit };
  }

  show(box: Box): void {
    if (jsonEqual(box, this.box)) return;
    this.box = box;
    const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
    for (const layer of [this.ground, this.picture]) withAttributes(layer, { viewBox });
  }

  /** `cell` is the pixels for each unit of `size`. */
  resize(cell: number): void {
    const { columns, rows } = this.size;
    const { style, classList } = this.element;
    const scale = (columns * cell) / this.box.width;
    this.cell = cell;
    this.buttons.hidden = scale * CELL >= SMALL_CELL;
    this.zoom = Math.max(1, Math.min(this.zoom, this.buttons.hidden ? 1 : 1.6 / scale));
    style.width = `${columns * cell}px`;
    style.height = `${rows * cell}px`;
    style.setProperty('--zoom', String(this.zoom));
    style.setProperty('--scale', String(scale * this.zoom));
    classList.toggle('zoomed', this.zoom > 1);
    classList.toggle('tiny', scale * this.zoom * CELL < SMALL_CELL / 2);
    this.follow(this.focus);
  }

  /** Keeps a point in the middle while zoomed. */
  follow(point: Point | undefined): void {
    this.focus = point ?? this.focus;
    if (this.zoom === 1 || this.focus === undefined) return;
    const [cell, frame] = [this.cellAt(this.focus), this.element.getBoundingClientRect()];
    this.element.scrollBy(cell.x - frame.x - frame.width / 2, cell.y - frame.y - frame.height / 2);
  }

  /** In the window's coordinates. A cell that is scrolled out of sight is put at the edge. */
  visibleCellAt(point: Point): DOMRect {
    const [rect, frame] = [this.cellAt(point), this.element.getBoundingClientRect()];
    rect.x = Math.min(Math.max(rect.x, frame.left), frame.right - rect.width);
    rect.y = Math.min(Math.max(rect.y, frame.top), frame.bottom - rect.height);
    return rect;
  }

  private cellAt(point: Point): DOMRect {
    const matrix = this.picture.getScreenCTM() ?? new DOMMatrix();
    const { x, y } = new DOMPoint(...point).matrixTransform(matrix);
    const size = Math.max(10, CELL * matrix.a);
    return new DOMRect(x - size / 2, y - size / 2, size, size);
  }

  private zoomButton(sign: string, label: string, factor: number): HTMLElement {
    const zoom = (): void => {
      this.zoom *= factor;
      this.resize(this.cell);
      this.element.dispatchEvent(new Event('scroll'));
    };
    return withAttributes(button('zoom', sign, zoom), { 'aria-label': label });
  }
}
