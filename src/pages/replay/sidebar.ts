import { isObject, sortedEntries } from '../../base/json';
import type { DeltaPatch, View } from '../../view/types';
import { fieldTable, type Tint } from '../stage/cast';
import { fill, html, oneLine, pagedList } from '../stage/dom';
import { causeTree } from '../stage/story';
import { jsonText, shown } from '../stage/text';
import { eventsOf, type Frame, type StatePatch } from './data';

const SIGNS = new Map([
  ['add', '+'],
  ['remove', '−'],
  ['replace', '~'],
]);

/** Tells one step: its action, causes, rejections, the values that followed, and its patches. */
export class Sidebar {
  readonly element = html('aside', 'sidebar');
  private readonly folded = new Set<string>();

  constructor(private readonly tint: Tint) {}

  draw(step: number, frame: Frame | undefined, view: View): void {
    const events = eventsOf(frame);
    const rejections = events.flatMap(({ event }) => (event.type === 'rejected' ? [event] : []));
    const patches: readonly (StatePatch | DeltaPatch)[] = frame?.record?.patches ?? frame?.patches ?? [];
    const values = [view.vars, view.seatVars ?? {}].flatMap((fields) => sortedEntries(fields));
    const resources = sortedEntries(view.resources);
    fill(
      this.element,
      this.heading(step, frame),
      this.section(frame?.record ? 'Cause tree' : 'Events', events.length, () => causeTree(events)),
      this.section('Rejections', rejections.length, () =>
        pagedList('rejections', rejections, (event) => {
          const { id, code } = event;
          const message = 'detail' in event ? String(event.detail) : event.message;
          return html(
            'div',
            'rejection',
            html('b', '', shown(id)),
            html('code', '', shown(code ?? 'reason hidden')),
            message && html('p', '', shown(message, 500)),
          );
        }),
      ),
      this.section('Values', values.length + resources.length, () =>
        html('div', '', this.balances(resources), fieldTable(values)),
      ),
      this.section(frame?.record ? 'State patches' : 'View patches', patches.length, () =>
        pagedList('patches', patches, patchRow),
      ),
    );
  }

  private heading(step: number, frame: Frame | undefined): HTMLElement {
    const action = frame?.action;
    const payload = action?.payload;
    const seat = action?.seat ?? null;
    return html(
      'header',
      'action',
      html('div', 'eyebrow', `Step ${step}`),
      html(
        'h2',
        '',
        seat !== null && this.tint(html('span', 'seat', shown(seat)), seat),
        action ? shown(action.type) : frame ? 'What was seen' : 'Setup',
      ),
      payload !== undefined && fieldTable(isObject(payload) ? sortedEntries(payload) : [['payload', payload]]),
    );
  }

  private balances(resources: readonly [string, View['resources'][string]][]): HTMLElement {
    const amount = ([seat, balance]: [string, number]): HTMLElement =>
      this.tint(html('span', 'seat', `${shown(seat)} ${balance}`), seat);
    return html(
      'dl',
      'fields',
      ...resources.flatMap(([name, balance]) => [
        html('dt', '', shown(name)),
        html('dd', '', ...(typeof balance === 'number' ? [String(balance)] : sortedEntries(balance).map(amount))),
      ]),
    );
  }

  /** A section that has been folded stays so from step to step. */
  private section(title: string, count: number, content: () => HTMLElement): HTMLElement | null {
    if (count === 0) return null;
    const section = html('details', '', html('summary', '', title, html('span', 'note', String(count))), content());
    section.open = !this.folded.has(title);
    section.addEventListener('toggle', () => (section.open ? this.folded.delete(title) : this.folded.add(title)));
    return section;
  }
}

function patchRow(patch: StatePatch | DeltaPatch): HTMLElement {
  const path = typeof patch.path === 'string' ? patch.path : `/${patch.path.join('/')}`;
  const value = 'value' in patch ? jsonText(patch.value, 1000) : '';
  const parts = [html('i', '', SIGNS.get(patch.op)), html('b', '', shown(path)), ` ${value}`];
  return oneLine(html('div', `patch ${patch.op}`, ...parts));
}
