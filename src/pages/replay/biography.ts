import { pointer } from '../../view/json-patch';
import type { SeatEvent } from '../../view/types';
import type { Cast } from '../stage/cast';
import { button, html, pagedList, withAttributes, withKey } from '../stage/dom';
import { portrait } from '../stage/figures';
import { storyOf } from '../stage/story';
import type { Frame } from './data';

/** One entity's history, as far as one viewer saw it. */
export class Biography {
  /** The steps in which it moved, was turned away or changed. */
  readonly steps: readonly number[];

  constructor(
    readonly id: string,
    private readonly frames: readonly Frame[],
  ) {
    const name = pointer('', id).slice(1);
    const touches = ({ path }: { path: string }): boolean => {
      const [, root, , list, key] = path.split('/', 5);
      return root === 'containers' && (list === 'pieces' || list === 'entities') && key === name;
    };
    this.steps = frames.flatMap((frame, i) =>
      this.eventsIn(frame).length > 0 || frame.patches.some(touches) ? [i + 1] : [],
    );
  }

  draw(current: number, cast: Cast, seek: (step: number) => void, close: () => void): HTMLElement {
    const rowOf = (step: number): HTMLElement => {
      const frame = this.frames[step - 1]!;
      const story = storyOf(this.eventsIn(frame), cast).map(({ rest }) => rest);
      const text = story.join('; ') || (frame.deed.kind === 'undo' ? 'is put back' : 'changes');
      const row = withKey(
        button('chapter', html('b', '', String(step)), () => seek(step)),
        `chapter:${step}`,
      );
      row.append(html('span', '', text));
      return withAttributes(row, { 'aria-current': String(step === current) });
    };
    const entity = cast.entity(this.id);
    const stop = withKey(button('button', 'Show all steps', close), 'unfollow');
    return html(
      'section',
      'biography',
      html('header', '', html('h3', '', `Following ${cast.name(this.id)}`), stop),
      this.steps.length > 0 ? pagedList('chapters', this.steps, rowOf) : html('p', 'note', 'It never moves.'),
      entity && portrait(entity, cast),
    );
  }

  private eventsIn({ events }: Frame): SeatEvent[] {
    return events.filter((event) => 'id' in event && event.id === this.id);
  }
}
