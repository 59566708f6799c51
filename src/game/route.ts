import { requireKnownKeys } from '../base/errors';
import { breadthFirst } from '../space/breadth-first';
import type { LocationRef } from '../space/location';
import { REFEREE, SPECTATOR } from '../world/seats';
import type { RouteOptions, RouteStep } from './api';
import { supposeFor, type Trial } from './knowledge';
import type { Lookup } from './reader';
import { RouteGraph } from './route-graph';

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
  const trial = supposeFor(rules, world.snapshot(), viewer);

  // A garrison that the viewer does not see is like one that does not exist, and neither is the caller's mistake.
  const target = isAbsentGarrison(trial, goal) ? undefined : lookup.place(goal);
  const row = trial.find(id);
  if (row === null || target === undefined) return null;

  const graph = new RouteGraph(trial, row);
  return breadthFirst(graph, 0, { isGoal: graph.testFor(target) })?.map((stop) => graph.stepTo(stop)) ?? null;
}

function isAbsentGarrison(trial: Trial, goal: unknown): boolean {
  const id = typeof goal === 'string' ? goal : (goal as LocationRef | null)?.container;
  if (typeof id !== 'string' || trial.findContainer(id) !== undefined) return false;
  return trial.rules.schema.families.some((family) => id.startsWith(`${family.id}/`));
}
