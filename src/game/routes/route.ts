import { requireKnownKeys } from '../../base/errors';
import { breadthFirst } from '../../space/breadth-first';
import { isCell, isPlace } from '../../space/location';
import { REFEREE, SPECTATOR } from '../../world/seats';
import type { RouteOptions, RouteStep } from '../api/transaction';
import { asPlace } from '../compile/checks';
import { familyOf } from '../compile/network';
import type { Lookup } from '../context/lookup';
import { RouteGraph } from './graph';
import { supposeFor, type Trial } from './knowledge';

/** `actingSeat` is the default viewer. */
export function findRoute(
  lookup: Lookup,
  id: string,
  goal: unknown,
  options: RouteOptions = {},
  actingSeat?: string,
): RouteStep[] | null {
  requireKnownKeys(options, ['seat'], 'route');
  const { rules } = lookup;
  const { seat = actingSeat } = options;
  const viewer = seat === undefined ? REFEREE : seat === null ? SPECTATOR : rules.schema.seats.bitOf(lookup.seat(seat));
  if (seat !== actingSeat) lookup.readsEverything("a route on another's knowledge");
  const trial = supposeFor(lookup, viewer);

  const target = isNowhere(trial, asPlace(goal)) ? undefined : lookup.place(goal);
  const row = trial.names.find(id);
  if (row === null || target === undefined) return null;

  const graph = new RouteGraph(trial, row);
  return breadthFirst(graph, 0, { isGoal: graph.testFor(target) })?.map((stop) => graph.stepTo(stop)) ?? null;
}

/** A wall, a cell off the board, or a garrison that the viewer does not see: no way leads there, but it is no mistake. */
function isNowhere(trial: Trial, goal: unknown): boolean {
  if (!isPlace(goal)) return false;
  const container = trial.names.findContainer(goal.container);
  if (container !== undefined)
    return container.kind === 'board' && isCell(goal.coord) && !container.accepts(goal.coord);
  return trial.rules.parts.get(familyOf(trial.rules, goal.container) as string)?.kind === 'garrison';
}
