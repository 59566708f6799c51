import { type Cast, tint } from '../stage/cast';
import { button, fill, html, svg, withAttributes } from '../stage/dom';
import type { Frame } from './data';

const PLAY_INTERVAL = 1100;
const ICONS = {
  first: 'M3 3h2v10H3zM13 3v10L6 8z',
  back: 'M11 2.5L12.5 4l-4 4l4 4L11 13.5L5.5 8z',
  play: 'M4.5 2.5v11L13.5 8z',
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  next: 'M5 2.5L3.5 4l4 4l-4 4L5 13.5L10.5 8z',
  last: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

/** The transport buttons, the slider and the keys that move through the steps. */
export class TimelineBar {
  readonly element: HTMLElement;
  private readonly slider = withAttributes(html('div', 'track'), { role: 'slider', tabindex: 0, 'aria-label': 'Step' });
  private readonly marks = svg('svg', { preserveAspectRatio: 'none', 'aria-hidden': 'true' });
  private readonly thumb = html('i', 'thumb');
  private readonly counter = html('span', 'counter');
  private readonly playButton = this.control('play', 'Play or pause (Space)', () => this.togglePlay());
  private frames: readonly Frame[] = [];
  /** The only steps that stepping and playing stop at, if not all. */
  private stops: readonly number[] | undefined;
  private step = 0;
  private timer: number | undefined;

  constructor(private readonly show: (step: number) => void) {
    const { slider } = this;
    // The slider has an equal share for the set-up and for each step.
    const point = ({ clientX }: PointerEvent): void => {
      const { x, width } = slider.getBoundingClientRect();
      this.seek(Math.floor(((clientX - x) / width) * (this.frames.length + 1)));
    };
    slider.addEventListener('pointerdown', (event) => {
      slider.setPointerCapture(event.pointerId);
      point(event);
    });
    slider.addEventListener('pointermove', (event) => slider.hasPointerCapture(event.pointerId) && point(event));
    const controls = html(
      'div',
      'controls',
      this.control('first', 'First step (Home)', () => this.seek(this.after(-Infinity))),
      this.control('back', 'Previous step (←)', () => this.seek(this.after(-1))),
      this.playButton,
      this.control('next', 'Next step (→)', () => this.seek(this.after(1))),
      this.control('last', 'Last step (End)', () => this.seek(this.after(Infinity))),
    );
    this.element = html('div', 'timeline', controls, fill(slider, this.marks, this.thumb), this.counter);
  }

  draw(frames: readonly Frame[], stops: readonly number[] | undefined, step: number, cast: Cast): void {
    const changed = frames !== this.frames || stops !== this.stops;
    Object.assign(this, { frames, stops, step });
    if (changed) this.drawMarks(cast);
    withAttributes(this.slider, { 'aria-valuemin': 0, 'aria-valuemax': frames.length, 'aria-valuenow': step });
    this.thumb.style.left = `${(100 * (step + 0.5)) / (frames.length + 1)}%`;
    fill(this.counter, html('b', '', String(step)), ` / ${frames.length}`);
  }

  /** Goes to a step that the user asked for, which ends any playback. */
  seek(step: number): void {
    this.pause();
    this.show(step);
  }

  pause(): void {
    if (this.timer === undefined) return;
    window.clearInterval(this.timer);
    this.timer = undefined;
    fill(this.playButton, icon('play'));
  }

  /** Acts on a key, and says whether it was one of the timeline's. */
  press({ key, shiftKey }: KeyboardEvent): boolean {
    const stride = shiftKey ? 10 : 1;
    const transits = (): number[] =>
      (this.stops ?? this.frames.map((_, i) => i + 1)).filter((step) => has(this.frames[step - 1]!, 'transit'));
    if (key === ' ') this.togglePlay();
    else if (key === 'ArrowLeft') this.seek(this.after(-stride));
    else if (key === 'ArrowRight') this.seek(this.after(stride));
    else if (key === 'Home') this.seek(this.after(-Infinity));
    else if (key === 'End') this.seek(this.after(Infinity));
    else if (key === '[') this.seek(this.after(-1, transits()));
    else if (key === ']') this.seek(this.after(1, transits()));
    else return false;
    return true;
  }

  /** The step that is `count` stops from this one, or as far that way as there are any. */
  private after(count: number, stops = this.stops): number {
    const { step } = this;
    if (stops === undefined) return Math.min(Math.max(step + count, 0), this.frames.length);
    const ahead = count > 0 ? stops.filter((stop) => stop > step) : stops.filter((stop) => stop < step).reverse();
    return ahead[Math.min(Math.abs(count), ahead.length) - 1] ?? step;
  }

  private togglePlay(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    const advance = (): void =>
      this.after(1) === this.step || document.querySelector('dialog') ? this.pause() : this.show(this.after(1));
    this.timer = window.setInterval(advance, PLAY_INTERVAL);
    fill(this.playButton, icon('pause'));
    this.show(this.after(this.after(1) === this.step ? -Infinity : 1));
  }

  private control(name: keyof typeof ICONS, title: string, onClick: () => void): HTMLElement {
    return withAttributes(button(name, icon(name), onClick), { title, 'aria-label': title });
  }

  /** A bar for each step in its seat's colour, with a mark over a transit and under a rejection. */
  private drawMarks(cast: Cast): void {
    const { frames } = this;
    const stops = this.stops && new Set(this.stops);
    const bars = (className: string, y: number, height: number, where: (frame: Frame) => boolean): SVGElement => {
      const bar = (frame: Frame, i: number): string =>
        where(frame) && (stops?.has(i + 1) ?? true) ? `M${i + 1.08} ${y}h.84v${height}h-.84z` : '';
      return svg('path', { class: className, d: frames.map(bar).join('') });
    };
    const actedBy = (seat: string | null): SVGElement =>
      tint(
        bars('acted', 10, 14, ({ deed }) => deed.seat === seat),
        cast.seatColor(seat),
      );
    this.marks.setAttribute('viewBox', `0 0 ${frames.length + 1} 32`);
    fill(
      this.marks,
      ...[...new Set(frames.map(({ deed }) => deed.seat))].map(actedBy),
      bars('crossed', 4, 4, (frame) => has(frame, 'transit')),
      bars('refused', 26, 4, (frame) => has(frame, 'rejected') || has(frame, 'fizzled')),
    );
  }
}

function has({ events }: Frame, type: string): boolean {
  return events.some((event) => event.type === type);
}

function icon(name: keyof typeof ICONS): SVGElement {
  return svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));
}
