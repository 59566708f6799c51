import { fileUnder } from '../../base/lists';
import type { Cast } from '../stage/cast';
import { html, pagedList } from '../stage/dom';
import { sentenceOf, sentenceRow } from '../stage/story';
import { shown } from '../stage/text';
import type { CausedEvent } from './data';

/** Deeper causes are not indented further. Their wave still tells the depth. */
const DEEPEST_INDENT = 6;

/** Events in the order of a tree: each is followed by those that it caused. */
export function inCauseOrder(events: readonly CausedEvent[]): CausedEvent[] {
  const effects = new Map<number | null, number[]>();
  events.forEach(({ cause }, i) => {
    fileUnder(effects, cause, i);
  });
  const ordered: CausedEvent[] = [];
  const waiting: (number | null)[] = [null];
  while (waiting.length > 0) {
    const next = waiting.pop() as number | null;
    if (next !== null) ordered.push(events[next]!);
    for (const effect of effects.get(next)?.reverse() ?? []) waiting.push(effect);
  }
  return ordered;
}

export function causeTree(events: readonly CausedEvent[], cast: Cast): HTMLElement {
  return pagedList('causes', inCauseOrder(events), ({ event, wave }) => {
    const sentence =
      event.type === 'arrived'
        ? {
            subject: cast.name(event.id),
            rest: `sets off ${cast.label(event.effect)}`,
            seat: cast.entity(event.id)?.owner,
          }
        : sentenceOf(event, cast);
    const row = sentenceRow(sentence, cast);
    row.style.setProperty('--depth', String(Math.min(wave, DEEPEST_INDENT)));
    if (event.type === 'rejected') {
      const detail = 'detail' in event ? `: ${event.detail}` : '';
      row.append(html('code', '', shown(`${event.code}${detail}`, 500)));
    }
    if (wave > DEEPEST_INDENT) row.append(html('code', '', `wave ${wave}`));
    return row;
  });
}
