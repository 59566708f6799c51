import { mistake, quote, requireKnownKeys } from '../../base/errors';
import { isCell, isPlace, type LocationRef } from '../../space/location';
import { type Mask, REFEREE, SPECTATOR } from '../../world/seats';
import type { RouteOptions, RouteStep } from '../api/transaction';
import { boardKit } from '../compile/board-kit';
import { asPlace } from '../compile/checks';
import { familyOf } from '../compile/network';
import type { Lookup } from '../context/lookup';
import { SeenLookup } from '../context/seen-lookup';
import type { KeptSearches } from './kept-search';
import { Knowledge } from './knowledge';
import { Search } from './search';

/** `actingSeat` is the default viewer. */
export function findRoute(
  lookup: Lookup,
  id: string,
  goal: unknown,
  options: RouteOptions = {},
  actingSeat?: string,
): RouteStep[] | null {
  requireKnownKeys(options, ['seat'], 'route');
  const { rules, world } = lookup;
  const { seat = actingSeat } = options;
  const viewer = seat === undefined ? REFEREE : seat === null ? SPECTATOR : rules.schema.seats.bitOf(lookup.seat(seat));
  if (seat !== actingSeat) lookup.readsEverything("a route on another's knowledge");

  const seen = new SeenLookup(rules, world, viewer);
  const target = isNowhere(seen, asPlace(goal)) ? undefined : lookup.place(goal);
  const row = seen.find(id);
  if (row === null || target === undefined) return null;

  return askNewSearch(lookup, viewer, row, (search) => search.routeTo(target));
}

/** A wall, a cell off the board, or a garrison that the viewer does not see: no way leads there, but it is no mistake. */
export function isNowhere(seen: SeenLookup, goal: unknown): boolean {
  if (!isPlace(goal)) return false;
  const container = seen.findContainer(goal.container);
  if (container !== undefined)
    return container.kind === 'board' && isCell(goal.coord) && !container.accepts(goal.coord);
  return seen.rules.parts.get(familyOf(seen.rules, goal.container) as string)?.kind === 'garrison';
}

/** Where a piece could come to rest for no more than `range`, as far as the viewer knows. */
export function reachOf(seen: SeenLookup, id: string, range: number): LocationRef[] {
  if (typeof range !== 'number' || !(range >= 0))
    throw mistake(`reach needs a range of 0 or more, not ${quote(range)}.`);
  const row = seen.find(id);
  return row === null ? [] : askSearch(seen, row, (search) => search.within(range));
}

/** Without a board a search is short, and none is kept. */
export function askSearch<T>(seen: SeenLookup, row: number, ask: (search: Search) => T): T {
  const kit = boardKit<KeptSearches>(seen.rules);
  return kit ? kit.askKeptSearch(seen, row, ask) : askNewSearch(seen, seen.viewer, row, ask);
}

function askNewSearch<T>(asker: Lookup, viewer: Mask, row: number, ask: (search: Search) => T): T {
  const search = new Search(asker.rules, new Knowledge(asker, viewer, asker.world), row);
  const answer = ask(search);
  search.release();
  return answer;
}
