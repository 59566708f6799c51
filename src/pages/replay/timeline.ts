import type { Tint } from '../stage/cast';
import { button, fill, html, svg, withAttributes } from '../stage/dom';
import type { Frame } from './data';

const PLAY_INTERVAL = 700;
const ICONS = {
  first: 'M3 3h2v10H3zM13 3v10L6 8z',
  back: 'M11 2.5L12.5 4l-4 4l4 4L11 13.5L5.5 8z',
  play: 'M4.5 2.5v11L13.5 8z',
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  next: 'M5 2.5L3.5 4l4 4l-4 4L5 13.5L10.5 8z',
  last: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

/** The transport buttons, the slider and the keys that move through the steps. */
export class Timeline {
  readonly element: HTMLElement;
  private readonly slider = withAttributes(html('input'), { type: 'range', min: 0, 'aria-label': 'Step' });
  private readonly marks = svg('svg', { preserveAspectRatio: 'none' });
  private readonly counter = html('output', 'counter');
  private readonly playButton = this.control('play', 'Play or pause (Space)', () => this.togglePlay());
  private frames: readonly Frame[] = [];
  private step = 0;
  private timer: number | undefined;

  constructor(
    private readonly tint: Tint,
    private readonly seek: (step: number) => void,
  ) {
    this.slider.addEventListener('input', () => seek(this.slider.valueAsNumber));
    const controls = html(
      'div',
      'controls',
      this.control('first', 'First step (Home)', () => seek(0)),
      this.control('back', 'Previous step (←)', () => seek(this.step - 1)),
      this.playButton,
      this.control('next', 'Next step (→)', () => seek(this.step + 1)),
      this.control('last', 'Last step (End)', () => seek(this.frames.length)),
    );
    this.element = html('div', 'timeline', controls, html('div', 'track', this.marks, this.slider), this.counter);
  }

  draw(frames: readonly Frame[], step: number): void {
    if (frames !== this.frames) this.drawMarks(frames);
    this.frames = frames;
    this.step = step;
    this.slider.max = String(frames.length);
    this.slider.value = String(step);
    fill(this.counter, html('b', '', String(step)), ` / ${frames.length}`);
  }

  /** Acts on a key, and says whether it was one of the timeline's. */
  press({ key, shiftKey }: KeyboardEvent): boolean {
    const stride = shiftKey ? 10 : 1;
    const { step, frames } = this;
    if (key === ' ') this.togglePlay();
    else if (key === 'ArrowLeft') this.seek(step - stride);
    else if (key === 'ArrowRight') this.seek(step + stride);
    else if (key === 'Home') this.seek(0);
    else if (key === 'End') this.seek(frames.length);
    else if (key === '[')
      this.seek(frames.findLastIndex((frame, i) => i + 1 < step && has(frame, 'transit')) + 1 || step);
    else if (key === ']') this.seek(frames.findIndex((frame, i) => i + 1 > step && has(frame, 'transit')) + 1 || step);
    else return false;
    return true;
  }

  private togglePlay(): void {
    const starts = this.timer === undefined;
    window.clearInterval(this.timer);
    const advance = (): void => (this.step < this.frames.length ? this.seek(this.step + 1) : this.togglePlay());
    this.timer = starts ? window.setInterval(advance, PLAY_INTERVAL) : undefined;
    fill(this.playButton, icon(starts ? 'pause' : 'play'));
    if (starts) this.seek(this.step < this.frames.length ? this.step + 1 : 0);
  }

  private control(name: keyof typeof ICONS, title: string, onClick: () => void): HTMLElement {
    return withAttributes(button(name, icon(name), onClick), { title, 'aria-label': title });
  }

  /** A bar for each step in its seat's colour, with a mark over a transit and under a rejection. */
  private drawMarks(frames: readonly Frame[]): void {
    const bars = (className: string, y: number, height: number, where: (frame: Frame) => boolean): SVGElement =>
      svg('path', {
        class: className,
        d: frames.map((frame, i) => (where(frame) ? `M${i + 0.16} ${y}h.84v${height}h-.84z` : '')).join(''),
      });
    const seatOf = ({ action }: Frame): string | null => action?.seat ?? null;
    this.marks.setAttribute('viewBox', `0 0 ${frames.length || 1} 32`);
    fill(
      this.marks,
      ...[...new Set(frames.map(seatOf))].map((seat) =>
        this.tint(
          bars('acted', 10, 12, (frame) => seatOf(frame) === seat),
          seat,
        ),
      ),
      bars('crossed', 4, 4, (frame) => has(frame, 'transit')),
      bars('refused', 24, 4, (frame) => has(frame, 'rejected')),
    );
  }
}

function has({ events }: Frame, type: string): boolean {
  return events.some((event) => event.type === type);
}

function icon(name: keyof typeof ICONS): SVGElement {
  return svg('svg', { viewBox: '0 0 16 16' }, svg('path', { d: ICONS[name] }));
}
