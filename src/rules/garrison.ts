import { mistake, quote, type Refusal, refusal } from '../base/errors';

const SEPARATOR = '/';

/** The id of the zone that belongs to one host: `inside('hold', 'ferry')` is `hold/ferry`. */
export function inside<const Family extends string>(family: Family, hostId: string): `${Family}/${string}` {
  if (typeof family !== 'string' || family.includes(SEPARATOR)) {
    throw mistake(`a garrison is named ${quote(family)}. Use a name without "${SEPARATOR}".`);
  }
  return `${family}${SEPARATOR}${typeof hostId === 'string' ? hostId : quote(hostId)}`;
}

export function parseGarrisonId(id: string): { readonly family: string; readonly host: string } | undefined {
  const cut = id.indexOf(SEPARATOR);
  return cut < 0 ? undefined : { family: id.slice(0, cut), host: id.slice(cut + 1) };
}

/** What happens to a host's passengers when it is removed: they go with it, or they move. */
export type PassengerFate<Where> = 'remove' | { readonly to: Where };

/** The entities to remove, the host last, and those to move first. */
export interface HostRemoval<Where> {
  readonly ok: true;
  readonly removed: readonly string[];
  readonly moved: readonly { readonly id: string; readonly to: Where }[];
}

/** Accounts for every passenger of a host that is to be removed. With passengers and no fate for them, it refuses. */
export function planHostRemoval<Where>(
  hostId: string,
  passengers: readonly string[],
  fate?: PassengerFate<Where>,
): HostRemoval<Where> | Refusal<'has_passengers'> {
  if (fate !== undefined && fate !== 'remove' && fate?.to === undefined) {
    throw mistake(`the fate of the passengers of ${quote(hostId)} is ${quote(fate)}. Use "remove" or { to }.`);
  }
  if (fate === undefined && passengers.length > 0) {
    return refusal('has_passengers', `${quote(hostId)} has passengers. Say whether they are removed or where they go.`);
  }
  if (typeof fate !== 'object') return { ok: true, removed: [...passengers, hostId], moved: [] };
  return { ok: true, removed: [hostId], moved: passengers.map((id) => ({ id, to: fate.to })) };
}
