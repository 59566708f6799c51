import { jsonEqual } from '../../base/json';
import type { Board } from '../../world/board';
import type { Entity } from '../../world/entity';
import { deriveVisibility } from '../../world/visibility';
import type { Trial } from './knowledge';

/** Everything but its location that decides where a piece can go next. Plain walks share one. */
export interface Condition {
  /** The world as the piece's last portal or gate left it. */
  readonly trial: Trial;
  readonly board: Board | undefined;
  readonly form: Entity;
  readonly riding: boolean;
  /** In a zone where the viewer could no longer name it, so the route can only end here. */
  readonly outOfSight: boolean;
  readonly riders: readonly Entity[];
  readonly balances: readonly number[];
  /** The gates that are not as they were. */
  readonly gates: string;
}

/** Past this many stops at one place, gates no longer tell two apart: n latching plates would give 2ⁿ. */
const MAX_RIVALS = 16;

export function conditionOf(trial: Trial, row: number): Condition {
  const { world, rules } = trial;
  const container = world.containerOf(row);
  const resources = world.field('resources');
  return {
    trial,
    board: container.kind === 'board' ? container : undefined,
    form: world.entity(row),
    riding: world.spot(row).mount !== undefined,
    outOfSight: container.kind !== 'board' && !(deriveVisibility(world, row)[0] & world.viewer),
    riders: world.ridersOf(row).map((rider) => world.entity(rider)),
    balances: [...rules.accounts.keys()].map((name) => resources[name]!),
    gates: world.changedRows('switches').join(),
  };
}

/** Whether a stop in the `known` condition makes one in the `next` pointless: the same, with no less to spend. */
export function isNoWorse(known: Condition, next: Condition, rivals: number): boolean {
  return (
    known === next ||
    (known.riding === next.riding &&
      (known.gates === next.gates || rivals >= MAX_RIVALS) &&
      known.balances.every((balance, i) => balance >= next.balances[i]!) &&
      jsonEqual(known.form, next.form) &&
      jsonEqual(known.riders, next.riders))
  );
}
