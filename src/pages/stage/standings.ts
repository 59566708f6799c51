import { own, sortedEntries } from '../../base/json';
import type { View } from '../../view/types';
import type { Outcome } from '../../world/state';
import { type Cast, tint } from './cast';
import { html } from './dom';
import { listText, shown } from './text';

/** A plate for each seat with its balances, and one for the values that belong to no seat. `tagOf` may add a word. */
export function standings(
  view: View,
  cast: Cast,
  tagOf: (seat: string) => string | undefined = () => undefined,
): HTMLElement[] {
  const resources = sortedEntries(view.resources);
  const figures = (values: readonly (readonly [string, unknown])[]): HTMLElement[] =>
    values
      .filter(([name, value]) => value !== undefined && !cast.hides(name))
      .map(([name, value]) => {
        const glyph = cast.given('glyphs', name);
        const label = html(
          'span',
          '',
          glyph && `${shown(glyph, 8)} `,
          html('span', glyph ? 'glossed' : '', cast.label(name)),
        );
        return html('span', 'figure', label, html('b', '', shown(cast.value(value), 60)));
      });
  const plateOf = (seat: string): HTMLElement => {
    const balances = resources.map(
      ([name, all]) => [name, typeof all === 'number' ? undefined : own(all, seat)] as const,
    );
    const values = [...balances, ...(seat === view.seat ? sortedEntries(view.seatVars ?? {}) : [])];
    const tag = view.outcome?.winners.includes(seat)
      ? 'Winner'
      : view.eliminated?.includes(seat)
        ? 'Out'
        : view.done?.includes(seat)
          ? 'Ready'
          : tagOf(seat);
    const name = html('div', 'who', cast.seat(seat), tag && html('small', '', tag));
    const plate = html('div', 'plate', name, html('div', 'figures', ...figures(values)));
    plate.classList.toggle('awaited', view.waitingOn.includes(seat));
    return tint(plate, cast.seatColor(seat));
  };
  const shared = figures([...resources.filter(([, all]) => typeof all === 'number'), ...sortedEntries(view.vars)]);
  return [...view.seats.map(plateOf), ...(shared.length > 0 ? [html('div', 'plate shared figures', ...shared)] : [])];
}

export function outcomeText({ winners }: Outcome, cast: Cast): string {
  if (winners.length === 0) return 'Nobody wins';
  return `${listText(winners.map((seat) => cast.label(seat)))} ${winners.length === 1 ? 'wins' : 'win'}`;
}
