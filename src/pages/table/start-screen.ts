import type { Json } from '../../base/json';
import { Cast, tint } from '../stage/cast';
import { button, type Child, fill, html, withAttributes } from '../stage/dom';
import { fixtureIcon } from '../stage/fixtures';
import { shown } from '../stage/text';
import { rulesText } from './rules-sheet';
import type { OptionField, Setup } from './setup';

/** What the start screen was told. */
export interface LineUp {
  /** The seats in play. */
  readonly seats: readonly string[];
  readonly bots: readonly string[];
  /** Undefined if the game has none. */
  readonly options: Json | undefined;
}

/** A form for the seats and options. `start` gives what is wrong with them, if anything. `extra` goes above the button. */
export function startScreen(
  setup: Setup,
  start: (lineUp: LineUp) => Promise<string | undefined>,
  extra?: Child,
): HTMLElement {
  const { seats, minSeats, presentation } = setup;
  const cast = new Cast({ ...setup, containers: [] });
  const kinds = ['Person', 'Bot', ...(minSeats < seats.length ? ['Empty'] : [])];
  const players = seats.map((seat, i) =>
    switchRow(cast.seat(seat), kinds, i === 0 ? 'Person' : i < Math.max(2, minSeats) ? 'Bot' : (kinds[2] ?? 'Bot')),
  );
  const fields = (setup.options ?? []).map((field) => ({ name: field.name, ...optionRow(field, cast) }));
  const problem = withAttributes(html('p', 'problem'), { role: 'alert' });

  const read = (): LineUp => {
    const seatsOf = (...wanted: string[]): string[] => seats.filter((_, i) => wanted.includes(players[i]!.value()));
    const given = fields.map(({ name, value }) => [name, value()] as const).filter(([, value]) => value !== undefined);
    const options = fields[0]?.name === null ? given[0]?.[1] : setup.options && Object.fromEntries(given);
    return { seats: seatsOf('Person', 'Bot'), bots: seatsOf('Bot'), options };
  };
  const submit = async (): Promise<string | undefined> => {
    const lineUp = read();
    return lineUp.seats.length < minSeats ? `This game needs at least ${minSeats} seats.` : start(lineUp);
  };
  const show = (text: string | undefined): unknown => fill(problem, text && shown(text.replace(/^waygate: /, ''), 500));
  const play = button('button primary large', 'Play', () => void submit().then(show, (error) => show(error.message)));
  const [opening = ''] = presentation.rules?.trim().split(/\n\s*\n/) ?? [];
  const rest = presentation.rules?.trim().slice(opening.length);
  const sheet = html(
    'div',
    'sheet',
    html('header', '', fixtureIcon('portal'), html('h1', '', cast.title)),
    opening && rulesText(opening),
    rest && html('details', '', html('summary', '', 'How to play'), rulesText(rest)),
    ...[...players, ...fields].map(({ element }) => element),
    extra,
    problem,
    play,
  );
  document.title = cast.title;
  return tint(html('main', 'screen', sheet), cast.seatColor(seats[0]));
}

let groups = 0;

/** A row with a name and a few buttons, of which one is on. */
export function switchRow(
  name: Node | string,
  labels: readonly string[],
  on: string,
): { element: HTMLElement; value(): string } {
  const group = `switch-${groups++}`;
  const inputs = labels.map((label) =>
    Object.assign(html('input'), { type: 'radio', name: group, checked: label === on }),
  );
  const title = withAttributes(html('span', '', name), { id: group });
  const row = html('div', 'switch', ...inputs.map((input, i) => html('label', '', input, labels[i])));
  withAttributes(row, { role: 'radiogroup', 'aria-labelledby': group });
  return {
    element: html('div', 'setting', title, row),
    value: () => labels[inputs.findIndex(({ checked }) => checked)]!,
  };
}

function optionRow(
  { name, kind, values, first, min, max }: OptionField,
  cast: Cast,
): { element: HTMLElement; value(): Json | undefined } {
  const title = name === null ? 'Options, as JSON' : cast.label(name);
  const row = (control: HTMLElement): HTMLElement => html('label', 'setting', html('span', '', title), control);
  if (values !== undefined) {
    const select = html('select', '', ...values.map((value) => html('option', '', cast.value(value))));
    select.selectedIndex = Math.max(0, values.indexOf(first!));
    return { element: row(select), value: () => values[select.selectedIndex] };
  }
  const input = withAttributes(html('input'), {
    type: kind === 'number' ? 'number' : 'text',
    step: 'any',
    min: min ?? '',
    max: max ?? '',
  });
  input.value = first === undefined ? '' : kind === 'string' ? String(first) : JSON.stringify(first);
  const value = (): Json | undefined =>
    input.value === ''
      ? undefined
      : kind === 'string'
        ? input.value
        : kind === 'number'
          ? input.valueAsNumber
          : JSON.parse(input.value);
  return { element: row(input), value };
}
