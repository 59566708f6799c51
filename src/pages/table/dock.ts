import { sortedEntries } from '../../base/json';
import type { View } from '../../view/types';
import { type Cast, tint } from '../stage/cast';
import { button, type Child, fill, html, withAttributes, withKey } from '../stage/dom';
import { cardOf } from '../stage/figures';
import { outcomeText } from '../stage/standings';
import { listText, shown } from '../stage/text';
import { draftText, type Menu, type Pick } from './menu';
import type { Draft } from './seat';

/** A button that the table's owner adds. */
export interface Command {
  readonly label: string;
  run(): void;
}

interface DockListeners {
  pick(pick: Pick): void;
  point(pick: Pick | undefined): void;
  type(text: string): void;
  back(): void;
}

/** What the dock shows besides the view. */
export interface Asking {
  /** Undefined if the seat has nothing to do, and null while that is not known. */
  readonly menu: Menu | undefined | null;
  readonly canGoBack: boolean;
  readonly hint: { readonly draft: Draft; readonly picks: readonly Pick[] } | undefined;
  readonly notice: { readonly text: string; readonly commands: readonly Command[] } | undefined;
}

/** The bar under the stage. It says whose turn it is and what is asked, and holds the choices that are not on the stage. */
export class Dock {
  private readonly words = withAttributes(html('div', 'words'), { role: 'status' });
  private readonly aside = withAttributes(html('p', 'meaning'), { 'aria-hidden': 'true' });
  private readonly choices = html('div', 'choices');
  private readonly field = withKey(withAttributes(html('input'), { required: '', autocomplete: 'off' }), 'field');
  readonly element = withAttributes(html('section', 'dock', this.aside, this.words, this.choices), {
    'aria-label': 'Your move',
  });

  constructor(private readonly listeners: DockListeners) {}

  draw(view: View, cast: Cast, { menu, canGoBack, hint, notice }: Asking): void {
    const [eyebrow, headline, detail] = wordsFor(view, menu, cast);
    const note = notice?.text || (hint ? `Hint. ${draftText(hint.draft, cast)}` : detail);
    const text = [
      html('div', 'eyebrow', ...eyebrow),
      html('h2', '', headline),
      note && html('p', '', shown(note, 500)),
    ];
    // A live region is read out again whenever it is filled.
    if (this.words.textContent !== html('div', '', ...text).textContent) fill(this.words, ...text);
    const picks = menu?.picks.filter(({ look }) => look) ?? [];
    fill(
      this.choices,
      menu?.input && this.form(menu.question),
      ...picks.map((pick) => this.buttonFor(pick, hint?.picks.includes(pick) ?? false, cast)),
      menu && canGoBack && withKey(button('button quiet', 'Cancel', this.listeners.back), 'back'),
      ...(notice?.commands ?? []).map(({ label, run }, i) =>
        withKey(button(i ? 'button' : 'button primary', label, run), label),
      ),
    );
    const { outcome, seat } = view;
    this.element.dataset.state = outcome ? 'over' : menu ? 'asking' : menu === null ? 'busy' : 'waiting';
    tint(this.element, cast.seatColor(outcome ? outcome.winners[0] : menu ? seat : view.waitingOn[0]));
  }

  /** Says what the thing under the pointer stands for. */
  explain(text: string | undefined): void {
    fill(this.aside, text);
  }

  private buttonFor(pick: Pick, isHinted: boolean, cast: Cast): HTMLElement {
    const { look, label, key, branches } = pick;
    const face = typeof look === 'object' ? cardOf(cast.entity(look.entity)!, cast) : label;
    const element = button(typeof look === 'object' ? 'offered' : `button ${look}`, face, () =>
      this.listeners.pick(pick),
    );
    element.classList.add('lit');
    element.classList.toggle('hinted', isHinted);
    element.classList.toggle('chosen', label.startsWith('✓'));
    const note = look === 'action' && cast.given('notes', branches[0]!.draft.type);
    if (note) element.title = shown(note, 300);
    element.addEventListener('pointerenter', () => this.listeners.point(pick));
    element.addEventListener('pointerleave', () => this.listeners.point(undefined));
    return withKey(element, key);
  }

  /** The field is kept, so that another seat's move does not wipe what is being typed. */
  private form(question: string): HTMLElement {
    const { field } = this;
    const send = (): void => {
      if (!field.reportValidity()) return;
      this.listeners.type(field.value);
      field.value = '';
    };
    field.onkeydown = ({ key }) => (key === 'Enter' ? send() : undefined);
    return html(
      'div',
      'typing',
      withAttributes(field, { 'aria-label': question }),
      button('button primary', 'Send', send),
    );
  }
}

function wordsFor(view: View, menu: Asking['menu'], cast: Cast): [eyebrow: Child[], headline: string, detail?: string] {
  const { outcome, seat, phase, prompt, order } = view;
  if (outcome) {
    const scores = sortedEntries(outcome.scores).map(([scorer, score]) => `${cast.label(scorer)} ${score}`);
    const reason = outcome.reason?.replace(/^./, (first) => first.toUpperCase());
    return [['Game over'], outcomeText(outcome, cast), [reason, scores.join(', ')].filter(Boolean).join(' · ')];
  }
  const awaited = view.waitingOn;
  const isAwaited = seat !== null && awaited.includes(seat);
  const role = view.eliminated?.includes(seat!)
    ? 'Out of the game'
    : isAwaited && (prompt ? 'Your answer' : 'Your turn');
  const parts = [role, phase && !cast.hides(phase) && cast.label(phase)].filter(Boolean);
  const eyebrow = [seat === null ? 'Watching' : cast.seat(seat), ...parts.map((part) => ` · ${part}`)];
  const context = prompt?.context;
  if (menu) return [eyebrow, menu.question, menu.note ?? (context == null ? undefined : cast.value(context))];
  if (isAwaited) return [eyebrow, menu === null ? '…' : 'No action with choices is open to you'];
  const waiting = awaited.length > 0 ? `Waiting for ${listText(awaited.map((other) => cast.label(other)))}` : 'Waiting';
  return [eyebrow, waiting, order && `Your order is sealed. ${draftText(order as Draft, cast)}`];
}
