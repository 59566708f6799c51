import { mistake, quote } from '../../base/errors';
import { thaw } from '../../base/json';
import { coordKey, type LocationCoord, type LocationRef, type Place } from '../../space/location';
import type { Shown, shownCells } from '../../view/shown-cells';
import type { ContainerOutline } from '../api/container-spec';
import type { AnyDefinition } from '../api/definition';
import type { Presentation } from '../api/presentation';
import { boardKit } from './board-kit';
import type { Rulebook } from './rulebook';

/** The fixed map of a game, as plain JSON for drawing. It holds no state. */
export interface GameOutline {
  readonly id: string;
  readonly version: number;
  readonly seats: readonly string[];
  readonly presentation: Presentation;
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
  readonly triggers: readonly { readonly id: string; readonly at: Place | null }[];
  readonly conveyors: readonly {
    readonly id: string;
    readonly board: string;
    readonly cells: readonly LocationCoord[];
  }[];
}

export interface BoardOutlines {
  readonly shownCells: typeof shownCells;
}

export function outlineOf(definition: AnyDefinition, rules: Rulebook, viewer?: Shown): GameOutline {
  const { edges } = rules.network;
  const whole = thaw({
    id: definition.id,
    version: definition.version,
    seats: definition.seats,
    presentation: definition.presentation ?? {},
    containers: rules.specs.map(([id, spec]) => ({ id, ...spec.outline() })),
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
  return viewer === undefined ? whole : withoutUnseen(rules, whole, viewer);
}

/** Leaves out the portals, gates, levers and belts that have stayed under a viewer's fog. */
function withoutUnseen(rules: Rulebook, outline: GameOutline, viewer: Shown): GameOutline {
  if (viewer?.view?.containers === undefined) {
    throw mistake(`outline takes what a viewer was shown, as { view, deltas }, not ${quote(viewer)}.`);
  }
  const fogged = new Map(
    Object.entries(viewer.view.containers)
      .filter(([, container]) => container.kind === 'board' && container.lit !== null)
      .map(([id]) => [id, boardKit<BoardOutlines>(rules)?.shownCells(viewer, id)]),
  );
  const wasSeen = (place: Place | null): boolean =>
    place !== null && (place.coord === undefined || (fogged.get(place.container)?.has(coordKey(place.coord)) ?? true));

  return {
    ...outline,
    portals: outline.portals.flatMap((portal) => {
      const { from, to } = portal;
      if (wasSeen(from)) return [{ ...portal, to: wasSeen(to) ? to : null }];
      return portal.bidirectional && wasSeen(to) ? [{ ...portal, from: to!, to: null }] : [];
    }),
    gates: outline.gates
      .map(({ id, doorway, plates }) => ({ id, doorway: doorway.filter(wasSeen), plates: plates.filter(wasSeen) }))
      .filter(({ doorway, plates }) => doorway.length + plates.length > 0),
    triggers: outline.triggers.filter(({ at }) => wasSeen(at)),
    conveyors: outline.conveyors
      .map((belt) => ({ ...belt, cells: belt.cells.filter((coord) => wasSeen({ container: belt.board, coord })) }))
      .filter(({ cells }) => cells.length > 0),
  };
}
