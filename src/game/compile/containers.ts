import { mistake, quote } from '../../base/errors';
import { compareText, isObject } from '../../base/json';
import type { ContainerSpec, PerSeat } from '../api/container-spec';
import type { AnyDefinition } from '../api/definition';
import { entriesOf } from './checks';

const isPerSeat = (spec: unknown): spec is PerSeat => isObject(spec) && typeof spec.perSeat === 'function';

/** A definition's containers in code-unit order of their ids, with each `perSeat` spelled out. */
export function containersOf({ containers, seats }: AnyDefinition): [string, ContainerSpec][] {
  if (containers === undefined) throw mistake('a game needs containers, such as { deck: deck() }.');
  const specs = entriesOf(containers, 'containers').flatMap(([key, spec]): [string, ContainerSpec][] =>
    isPerSeat(spec)
      ? seats.map((seat) => [seat + key.charAt(0).toUpperCase() + key.slice(1), spec.perSeat(seat)])
      : [[key, spec]],
  );
  specs.sort(([a], [b]) => compareText(a, b));
  const twin = specs.find(([id], i) => id === specs[i + 1]?.[0]);
  if (twin) throw mistake(`perSeat makes a second container with the id ${quote(twin[0])}. Rename one.`);
  return specs;
}
