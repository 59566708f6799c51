import type { Board } from '../../world/board';
import type { Entity } from '../../world/entity';
import { deriveVisibility } from '../../world/visibility';
import type { Trial } from './trial';

/** Everything but its location that decides where a piece can go next. Plain walks share one. */
export interface Condition {
  /** The world as the piece's last portal or gate left it. */
  readonly trial: Trial;
  readonly board: Board | undefined;
  readonly form: Entity;
  readonly riding: boolean;
  /** In a zone where the viewer could no longer name it, so the route can only end here. */
  readonly outOfSight: boolean;
  /** Whether it rides, who rides it, and how they have all changed, as far as any portal can tell. */
  readonly party: string;
  readonly balances: readonly number[];
  /** The rows of the gates that are not as they were. */
  readonly gates: string;
}

export function conditionOf(trial: Trial, row: number): Condition {
  const { world, rules } = trial;
  const { known, forms } = world;
  const container = world.containerOf(row);
  const riding = world.spot(row).mount !== undefined;
  let party = riding ? 'riding' : '';
  for (const member of [row, ...world.ridersOf(row)])
    party += ` ${member}${forms.keyOf(world.entity(member), known.entity(member))}`;
  const balances: number[] = [];
  for (const name of rules.accounts.keys()) balances.push(world.field('resources')[name]!);
  return {
    trial,
    board: container.kind === 'board' ? container : undefined,
    form: world.entity(row),
    riding,
    outOfSight: container.kind !== 'board' && !(deriveVisibility(world, row)[0] & known.viewer),
    party,
    balances,
    gates: world.changedGates(),
  };
}

/** Gates aside, whether the `known` condition makes the `next` pointless: the same, with no less to spend. */
export function isNoWorse(known: Condition, next: Condition): boolean {
  return known.party === next.party && known.balances.every((balance, i) => balance >= next.balances[i]!);
}
