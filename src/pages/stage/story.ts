import type { Place } from '../../space/location';
import type { CausedEvent, ToldEvent } from '../replay/data';
import { html, pagedList } from './dom';
import { jsonText, placeText, shown } from './text';

/** Deeper causes are not indented further. Their wave still tells the depth. */
const DEEPEST_INDENT = 6;

const VERBS = {
  spawned: 'appears',
  moved: 'moves',
  drawn: 'is drawn',
  transit: 'crosses',
  conveyed: 'is carried',
  removed: 'is removed',
};

/** Events in the order of a tree: each is followed by those that it caused. */
export function inCauseOrder(events: readonly CausedEvent[]): CausedEvent[] {
  const effects = new Map<number | null, number[]>();
  events.forEach(({ cause }, i) => {
    if (!effects.has(cause)) effects.set(cause, []);
    effects.get(cause)!.push(i);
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

export function causeTree(events: readonly CausedEvent[]): HTMLElement {
  return pagedList('causes', inCauseOrder(events), ({ event, wave }) => {
    const row = eventRow(event);
    row.style.setProperty('--depth', String(Math.min(wave, DEEPEST_INDENT)));

    if (wave > DEEPEST_INDENT) row.append(html('div', 'detail', `wave ${wave}`));
    return row;
  });
}

function eventRow(event: ToldEvent): HTMLElement {
  const [subject, predicate, detail] = wordsFor(event);
  return html(
    'div',
    `event ${event.type}`,
    html('div', '', html('b', '', subject), ` ${predicate}`),
    detail ? html('div', 'detail', detail) : null,
  );
}

function wordsFor(event: ToldEvent): [subject: string, predicate: string, detail?: string] {
  switch (event.type) {
    case 'rejected':
      return [shown(event.id), 'is turned away', shown(event.code ?? 'reason hidden')];
    case 'arrived':
      return [shown(event.id), `sets off ${shown(event.effect)}`];
    case 'shuffled':
      return [shown(event.container), 'is shuffled'];
    case 'revealed':
      return [shown(event.entities.map(({ id }) => id).join(', ')), 'revealed'];
    case 'fizzled':
      return ['The action', 'fizzles', shown(event.message)];
    case 'gate':
      return [shown(event.gate), event.open ? 'opens' : 'closes'];
    case 'triggered':
      return [shown(event.trigger), 'fires'];
    case 'custom':
      return [shown(event.name), '', event.data === null ? '' : jsonText(event.data)];
    default: {
      const { type, id, from, to, edgeId } = event;
      const end = (place: Place | null): string => (place ? placeText(place) : 'unseen');
      const ends = type === 'spawned' ? [to] : type === 'removed' ? [from] : [from, to];
      const portal = type !== 'transit' ? '' : edgeId === null ? ' a portal' : ` ${shown(edgeId)}`;
      return [id === null ? 'something' : shown(id), VERBS[type] + portal, ends.map(end).join(' → ')];
    }
  }
}
