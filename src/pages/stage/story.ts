import { jsonEqual } from '../../base/json';
import type { Place } from '../../space/location';
import type { SeatEvent } from '../../view/types';
import { type Cast, tint } from './cast';
import { html } from './dom';
import type { Movement } from './scene';
import { listText, shown } from './text';

/** Something that happened, in words. */
export interface Sentence {
  readonly subject: string;
  readonly rest: string;
  /** The seat whose colour it takes. */
  readonly seat?: string | null | undefined;
}

export function sentenceRow({ subject, rest, seat }: Sentence, cast: Cast): HTMLElement {
  return tint(html('div', 'sentence', html('b', '', subject), rest && ` ${rest}`), cast.seatColor(seat));
}

/** A step's events for a player: a journey is one sentence, and so are like things that befall several entities. */
export function storyOf(events: readonly SeatEvent[], cast: Cast): Sentence[] {
  const runs: SeatEvent[][] = [];
  for (const event of events) {
    const run = 'from' in event ? runs.findLast((earlier) => continues(earlier.at(-1)!, event)) : undefined;
    if (run && (run === runs.at(-1) || 'from' in runs.at(-1)![0]!)) run.push(event);
    else runs.push([event]);
  }
  return runs.map((run) => ('from' in run[0]! ? journeyOf(run as Movement[], cast) : sentenceOf(run[0]!, cast)));
}

function continues(last: SeatEvent, next: Movement): boolean {
  if (!('from' in last)) return false;
  if (last.type === 'conveyed' || next.type === 'conveyed') return last.type === next.type;
  if (next.id === null) return jsonEqual(last, next);
  return last.id === next.id && last.type !== 'spawned' && next.type !== 'removed';
}

export function sentenceOf(event: SeatEvent, cast: Cast): Sentence {
  if ('from' in event) return journeyOf([event], cast);
  switch (event.type) {
    case 'rejected':
      return {
        ...about(event.id, cast),
        rest: `is turned away${event.message ? `. ${shown(event.message, 500)}` : ''}`,
      };
    case 'shuffled':
      return { subject: cast.place(event), rest: 'is shuffled' };
    case 'revealed': {
      const names = event.entities.map((entity) => cast.guise(entity).name);
      return { subject: shown(listText(names)), rest: names.length === 1 ? 'is revealed' : 'are revealed' };
    }
    case 'gate':
      return { subject: cast.label(event.gate), rest: event.open ? 'opens' : 'closes' };
    case 'triggered':
      return { subject: cast.label(event.trigger), rest: 'is set off' };
    case 'custom':
      if (event.data === null) return { subject: cast.label(event.name), rest: '' };
      return { subject: `${cast.label(event.name)}:`, rest: cast.value(event.data) };
    case 'dropped':
      return { subject: cast.label(event.action), rest: `is dropped. ${shown(event.message, 500)}` };
    case 'phase':
      return { subject: cast.label(event.phase), rest: 'begins' };
    case 'fizzled':
      return { subject: 'The action fizzles.', rest: shown(event.message, 500) };
  }
}

function journeyOf(legs: readonly Movement[], cast: Cast): Sentence {
  const { type, id, from } = legs[0]!;
  const { to } = legs.at(-1)!;
  const travellers = id === null ? legs.length : new Set(legs.map((leg) => leg.id)).size;
  const several = travellers > 1;
  const noun = legs.flatMap((leg) => [leg.from, leg.to]).some((end) => end?.coord !== undefined) ? 'piece' : 'card';
  const who = several
    ? { subject: `${travellers} ${noun}s` }
    : id === null
      ? { subject: `A ${noun}` }
      : about(id, cast);
  const [is, s] = several ? ['are', ''] : ['is', 's'];
  const end = (word: string, place: Place | null): string => (place ? ` ${word} ${cast.place(place)}` : '');
  if (type === 'conveyed') return { ...who, rest: `${is} carried along` };
  if (type === 'removed') return { ...who, rest: `${is} removed${end('from', from)}` };
  if (type === 'spawned') return { ...who, rest: `${is} put${end(to?.coord === undefined ? 'in' : 'on', to)}` };
  if (to === null) return { ...who, rest: `move${s}${end('from', from)} out of sight` };
  const portals = legs.flatMap((leg) => (leg.type === 'transit' ? [leg.edgeId] : []));
  const names = [...new Set(portals.map((portal) => (portal === null ? 'a portal' : cast.label(portal))))];
  const within = from?.container === to.container && typeof to.coord === 'object';
  const by = names.length > 0 ? `, by ${listText(names)}` : '';
  return {
    ...who,
    rest: `${type === 'drawn' ? `${is} drawn` : `move${s}`}${end('from', from)}${within ? ` to ${to.coord}` : end('to', to)}${by}`,
  };
}

function about(id: string, cast: Cast): Omit<Sentence, 'rest'> {
  return { subject: cast.name(id), seat: cast.entity(id)?.owner };
}
