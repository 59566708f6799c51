import { sortedEntries, thaw } from '../../base/json';
import type { LocationCoord, LocationRef, Place } from '../../space/location';
import type { ContainerOutline } from '../api/container-spec';
import type { AnyDefinition } from '../api/definition';
import type { Rulebook } from './rulebook';

/** The fixed map of a game, as plain JSON for drawing. It comes from the definition alone, and holds no state. */
export interface GameOutline {
  /** In code-unit order of their ids. */
  readonly containers: readonly (ContainerOutline & { readonly id: string })[];
  /** One for each entrance. `to` is null where the exit depends on the entity. */
  readonly portals: readonly {
    readonly id: string;
    readonly from: Place;
    readonly to: Place | null;
    readonly bidirectional: boolean;
  }[];
  readonly gates: readonly {
    readonly id: string;
    readonly doorway: readonly LocationRef[];
    readonly plates: readonly LocationRef[];
  }[];
  readonly triggers: readonly { readonly id: string; readonly at: LocationRef | null }[];
  readonly conveyors: readonly {
    readonly id: string;
    readonly board: string;
    readonly cells: readonly LocationCoord[];
  }[];
}

export function outlineOf(definition: AnyDefinition, rules: Rulebook): GameOutline {
  const { edges } = rules.network;
  return thaw({
    containers: sortedEntries(definition.containers).map(([id, spec]) => ({ id, ...spec.outline() })),
    portals: edges.map(({ id, from, to, forward, bidirectional = false }) => ({
      id,
      from,
      to: forward.exit ? null : to,
      bidirectional,
    })),
    gates: [...rules.gates.values()].map(({ id, doorway, plates }) => ({ id, doorway, plates })),
    triggers: [...rules.triggers.values()].map(({ id, seenAt }) => ({ id, at: seenAt[0] ?? null })),
    conveyors: [...rules.belts].map(([id, { board, cells }]) => ({ id, board: board.id, cells })),
  }) as GameOutline;
}
