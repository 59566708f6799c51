import { jsonEqual, own, sortedEntries } from '../../base/json';
import type { Delta, SeatEvent, View } from '../../view/types';
import { type Cast, tint } from '../stage/cast';
import { fill, html, scrollable, withAttributes } from '../stage/dom';
import { movementsBetween, sightingsIn } from '../stage/scene';
import { outcomeText } from '../stage/standings';
import { type Sentence, sentenceRow, storyOf } from '../stage/story';

const MOST_ROWS = 400;
const MOST_PER_STEP = 30;

/** Tells a seat's deltas in words, under the turn, answer or phase in which each came. */
export class Log {
  readonly element = withAttributes(scrollable(html('div', 'log')), { role: 'log', 'aria-label': 'What has happened' });
  /** The first sentence of the last step. */
  readonly latest = html('span', 'latest');
  private heading = '';

  add(before: View, after: View, { events }: Delta, cast: Cast): void {
    const { element } = this;
    const rewound = events.length === 0 ? movementsBetween(before, after) : [];
    const story = [
      ...storyOf([...events.filter(isWorthTelling), ...rewound], cast),
      ...changesIn(before, after, events.length === 0, cast),
    ];
    const ended = after.outcome && !before.outcome ? [{ subject: outcomeText(after.outcome, cast), rest: '' }] : [];
    const told = [...story.slice(0, MOST_PER_STEP), ...askingIn(before, after, cast), ...ended];
    const awaited = before.waitingOn;
    const seat = awaited.length === 1 ? awaited[0] : undefined;
    if (told.length === 0 && seat !== undefined && !after.waitingOn.includes(seat)) {
      const rest = before.prompt ? 'answers' : before.turn ? 'ends the turn' : 'is done';
      told.push({ subject: cast.label(seat), rest, seat });
    }
    if (told.length === 0) return;

    const actor = (before.prompt ?? before.turn)?.seat;
    const turn = actor && `${cast.label(actor)}’s ${before.prompt ? 'answer' : 'turn'}`;
    const title = rewound.length > 0 ? 'Undo' : (turn ?? (before.phase && cast.label(before.phase)));
    const heading = `${title} ${before.turn?.number}`;
    if (title && heading !== this.heading) element.append(tint(html('h3', 'eyebrow', title), cast.seatColor(actor)));
    this.heading = heading;
    element.append(...told.map((sentence) => sentenceRow(sentence, cast)));
    fill(this.latest, sentenceRow(told[0]!, cast));
    while (element.childElementCount > MOST_ROWS) element.firstElementChild!.remove();
  }

  showEnd(): void {
    this.element.scrollTop = this.element.scrollHeight;
  }
}

/** That something unknown came from, or went to, somewhere unseen is left to the animation. */
function isWorthTelling(event: SeatEvent): boolean {
  return event.type !== 'transit' || event.id !== null || (event.from !== null && event.to !== null);
}

/** The prompt that a step has brought up. Everyone is shown its seat and its name. */
function askingIn({ prompt: was }: View, { prompt }: View, cast: Cast): Sentence[] {
  if (!prompt || (prompt.seat === was?.seat && prompt.name === was.name)) return [];
  return [{ subject: cast.label(prompt.seat), rest: `is asked: ${cast.label(prompt.name)}`, seat: prompt.seat }];
}

/** Balances and entities' numbers that changed. Variables are told only of a step with nothing else to tell. */
function changesIn(before: View, after: View, withVariables: boolean, cast: Cast): Sentence[] {
  const sentences: Sentence[] = [];
  const tell = (subject: string | undefined, name: string, was: unknown, is: unknown, seat?: string | null): void => {
    if (was === undefined || jsonEqual(was, is) || cast.hides(name)) return;
    const [what, change] = [cast.label(name), `${cast.value(was)} → ${cast.value(is)}`];
    sentences.push(
      subject
        ? { subject: `${subject}:`, rest: `${what.toLowerCase()} ${change}`, seat }
        : { subject: what, rest: change },
    );
  };
  for (const [id, { entity }] of sightingsIn(after)) {
    const was = sightingsIn(before).get(id)?.entity;
    if (was === undefined || was === entity) continue;
    for (const [field, value] of cast.guise(entity).stats)
      tell(cast.name(id), field, own(was, field), value, entity.owner);
  }
  for (const [name, is] of sortedEntries(after.resources)) {
    const was = own(before.resources, name);
    if (typeof is === 'number' || typeof was !== 'object') tell(undefined, name, was, is);
    else for (const [seat, balance] of sortedEntries(is)) tell(cast.label(seat), name, own(was, seat), balance, seat);
  }
  for (const group of withVariables ? (['vars', 'seatVars'] as const) : []) {
    for (const [name, is] of sortedEntries(after[group] ?? {}))
      tell(undefined, name, own(before[group] ?? {}, name), is);
  }
  return sentences;
}
