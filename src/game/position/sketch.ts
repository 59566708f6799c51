import { put, sortedEntries } from '../../base/json';
import type { View } from '../../view/types';
import { BLANK } from '../../world/blank';
import type { Board } from '../../world/board';
import type { PlacedEntity, Position } from '../api/position';
import { boardKit } from '../compile/board-kit';
import type { Rulebook } from '../compile/rulebook';
import type { sketchPieces } from './sketch-pieces';
import { Sketcher } from './sketcher';
import type { TerrainPositions } from './terrain';

export interface PieceSketches {
  readonly sketchPieces: typeof sketchPieces;
}

/** Stands for whatever waits behind a prompt. No turn has this number, so it does nothing. */
const IDLE = { hook: 'turn', number: Number.MAX_SAFE_INTEGER } as const;

/**
 * A position that gives a view's seat exactly that view. Each hidden entity that the view shows a trace of is a blank,
 * and every other hidden thing is left out, so that it has its first value.
 */
export function sketch(rules: Rulebook, view: View): Position {
  const { seat, seatVars, order, prompt } = view;
  const sketcher = new Sketcher(rules, view);
  const containers: Record<string, PlacedEntity[]> = {};
  const boards = boardKit<PieceSketches & TerrainPositions>(rules);
  for (const [id, seen] of sortedEntries(view.containers)) {
    const contents =
      seen.kind === 'board'
        ? boards!.sketchPieces(sketcher, rules.schema.containers.get(id) as Board, seen)
        : sketcher.cards(id, seen);
    put(containers, id, contents);
  }
  const unseen = { container: BLANK };
  return {
    seats: view.seats,
    containers,
    ...boards?.sketchTerrain(rules, view, containers),
    vars: view.vars,
    seatVars: seat === null ? {} : { [seat]: seatVars! },
    resources: view.resources,
    turn: view.turn ?? undefined,
    outcome: view.outcome ?? undefined,
    phase: view.phase ?? undefined,
    done: view.done,
    barred: view.barred,
    orders: order && { [seat!]: order },
    prompts: prompt && [
      { seat: prompt.seat, name: prompt.name, context: prompt.context ?? null },
      ...(prompt.more ? [IDLE] : []),
    ],
    eliminated: view.eliminated,
    gates: view.gates,
    signals: view.signals,
    triggers: view.triggers,
    portals: sortedEntries(view.portals).map(([id, { from, to, bidirectional, rules: options }]) => ({
      ...options,
      id,
      from: from ?? unseen,
      to: to ?? unseen,
      bidirectional,
    })),
  };
}
