import { editionOf } from '../../world/edition';
import { standsOn } from '../../world/entity';
import { hasFlag, ON } from '../../world/fixtures';
import { type Gate, placesOfGates } from '../compile/mechanisms';
import type { Rulebook } from '../compile/rulebook';
import type { Knowledge } from './knowledge';
import type { Stops } from './stops';

/** So few gates have so few settings that it is quicker to try them all. */
const FEW_GATES = 4;

/**
 * The latching gates that a piece could open by their plates. Each doubles the settings that a search must tell apart,
 * and most have no bearing on a question. So the search ignores a gate, and walks through its doorway as if there were
 * none, until an answer leads through it or a portal asks whether it is open. Then it heeds that gate, and begins again.
 *
 * Ignoring a doorway only adds ways. So a best way that uses none of the added ones is also the best that there is.
 */
export class Latches {
  /** Set when a gate has come to be heeded. The search must then begin again. */
  isOutdated = false;
  /**
   * The rules for a step onto no entrance, in which an ignored gate bars nothing. A portal has to ask, since one whose
   * exit is barred lets a piece walk past it.
   */
  onFoot: Rulebook | undefined;
  /** By row. */
  private ignored: Set<number>;

  static of(rules: Rulebook, known: Knowledge): Latches | undefined {
    if (rules.gates.size <= FEW_GATES || !editionOf(known.base).exactRoutes) return undefined;
    const isLatch = (gate: Gate): boolean =>
      gate.mode === 'latching' && gate.plates.length > 0 && !hasFlag(known, gate, ON);
    const rows = [...rules.gates.values()].filter(isLatch).map(({ row }) => row);
    return rows.length > FEW_GATES ? new Latches(rules, known, rows) : undefined;
  }

  private constructor(
    private readonly rules: Rulebook,
    known: Knowledge,
    private readonly rows: readonly number[],
  ) {
    this.ignored = new Set(rows);
    known.onSwitchRead = (row) => this.heed(row);
  }

  /** Ignores them all again, so that whether a question meets the limit on settings never depends on earlier ones. */
  reset(): void {
    if (this.ignored.size === this.rows.length) return;
    this.ignored = new Set(this.rows);
    this.isOutdated = true;
  }

  /** The rules for a search that begins again. In them, no plate or doorway works a gate that is ignored. */
  restart(): Rulebook {
    this.isOutdated = false;
    const heeded = placesOfGates([...this.rules.gates.values()].filter(({ row }) => !this.ignored.has(row)));
    this.onFoot = { ...this.rules, ...heeded };
    return { ...this.rules, gatesAt: heeded.gatesAt };
  }

  /** Told of the stops on which an answer rests. It heeds each gate in whose doorway the piece stands at one. */
  check(stops: Stops, answer: readonly number[]): void {
    for (const stop of answer) {
      const { board, form, riding } = stops.conditions[stops.conditionOf(stop)]!;
      for (const coord of board ? standsOn(form, stops.locationOf(stop).coord, riding) : []) {
        for (const { row } of this.rules.doorways.at(board!.id, coord)) this.heed(row);
      }
    }
  }

  private heed(row: number): void {
    if (this.ignored.delete(row)) this.isOutdated = true;
  }
}
