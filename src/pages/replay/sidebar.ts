import { isObject, sortedEntries } from '../../base/json';
import type { DeltaPatch } from '../../view/types';
import type { Cast } from '../stage/cast';
import { type Child, fill, html, oneLine, pagedList, scrollable, withAttributes, withKey } from '../stage/dom';
import { fieldTable } from '../stage/figures';
import type { Scene } from '../stage/scene';
import { standings } from '../stage/standings';
import { sentenceRow, storyOf } from '../stage/story';
import { jsonText, shown, words } from '../stage/text';
import { causeTree } from './causes';
import type { Deed, StatePatch, Track } from './data';

const SIGNS = new Map([
  ['add', '+'],
  ['remove', '−'],
  ['replace', '~'],
]);

/** Tells one step: who did what, what came of it, the values that followed, and its patches. */
export class Sidebar {
  private readonly heading = withAttributes(html('header', 'deed'), { 'aria-live': 'polite' });
  private readonly body = scrollable(html('div', 'sections'));
  readonly element = html('aside', 'sidebar', this.heading, this.body);
  private readonly folded = new Set(['State patches', 'View patches']);

  draw(track: Track, step: number, { view, events }: Scene, cast: Cast, biography: Child): void {
    const frame = track.deltas[step - 1];
    const deed = frame?.deed;
    const original = deed && 'step' in deed ? track.deltas[deed.step! - 1]?.deed : deed;
    const payload = original?.kind === 'action' ? original.payload : undefined;
    const trace = frame?.record?.trace ?? [];
    const story = storyOf(events, cast);
    const patches: readonly (StatePatch | DeltaPatch)[] = frame?.record?.patches ?? frame?.patches ?? [];
    const unverified = step >= (track.unverifiedFrom ?? Infinity) && html('mark', '', 'Unverified');
    fill(
      this.heading,
      html('div', 'eyebrow', `Step ${step}`, unverified),
      html('h2', '', ...(deed ? headline(deed, original, cast) : ['Set-up'])),
    );
    fill(
      this.body,
      biography,
      payload !== undefined && fieldTable(isObject(payload) ? sortedEntries(payload) : [['with', payload]], cast),
      trace.length > 0
        ? this.section('What happened, and why', trace.length, () => causeTree(trace, cast))
        : this.section(frame?.events.length ? 'What happened' : 'What changed', story.length, () =>
            pagedList('causes', story, (sentence) => sentenceRow(sentence, cast)),
          ),
      html('div', 'standings', ...standings(view, cast)),
      this.section(frame?.record ? 'State patches' : 'View patches', patches.length, () =>
        pagedList('patches', patches, patchRow),
      ),
    );
  }

  /** A section that has been folded stays so from step to step. */
  private section(title: string, count: number, content: () => HTMLElement): HTMLElement | null {
    if (count === 0) return null;
    const summary = withKey(html('summary', '', title, html('span', 'note', String(count))), title);
    const section = html('details', '', summary, content());
    section.open = !this.folded.has(title);
    section.addEventListener('toggle', () => (section.open ? this.folded.delete(title) : this.folded.add(title)));
    return section;
  }
}

/** `original` is what an undo or redo is of. */
function headline(deed: Deed, original: Deed | undefined, cast: Cast): Child[] {
  const seat = deed.seat !== null && cast.seat(deed.seat);
  const what = original?.kind === 'action' ? cast.label(original.type) : 'a step';
  switch (deed.kind) {
    case 'action':
      return [seat, `: ${what}`];
    case 'undo':
    case 'redo': {
      const which = deed.step === undefined ? what : `${what} (step ${deed.step})`;
      return seat ? [seat, ` ${deed.kind}es ${which}`] : [`${words(deed.kind)} of ${which}`];
    }
    case 'other':
      return [seat, ' acts'];
    case 'turn':
      return seat ? [seat, '’s turn'] : ['Someone acts'];
    case 'unnoticed':
      return ['Nothing is noticed'];
  }
}

function patchRow(patch: StatePatch | DeltaPatch): HTMLElement {
  const path = typeof patch.path === 'string' ? patch.path : `/${patch.path.join('/')}`;
  const value = 'value' in patch ? jsonText(patch.value, 1000) : '';
  const parts = [html('i', '', SIGNS.get(patch.op)), html('b', '', shown(path)), ` ${value}`];
  return oneLine(html('div', `patch ${patch.op}`, ...parts));
}
