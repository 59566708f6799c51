import { quote } from '../../base/errors';
import { isWhole, own } from '../../base/json';
import { type ResourceChange, resolveResourceTransaction } from '../../rules/resources';
import type { Amounts } from '../api/types';
import { accountName } from '../compile/catalogue';
import { entriesOf } from '../compile/checks';
import type { Play } from '../context/play';

/** Gives (1) or takes (-1) all of the amounts, or refuses the action. */
export function transfer(play: Play, amounts: Amounts, seat: string | null, sign: 1 | -1): void {
  const changes = entriesOf(amounts, 'amounts, such as { gold: 1 },').map(([resource, amount]) => {
    const account = accountOf(play, resource, seat);
    if (!isWhole(amount))
      play.guard.refuse('invalid_count', `${quote(amount)} is not an amount of ${quote(resource)}.`);
    return { account, amount: sign * amount! };
  });
  transact(play, changes);
}

/** The old balance plays no part, so setting a private one is no look. */
export function setBalance(play: Play, resource: string, amount: number, seat: string | null): void {
  const { rules, world, guard } = play;
  const name = accountOf(play, resource, seat);
  const { min, max = Infinity } = rules.accounts.get(name)!;
  if (!Number.isSafeInteger(amount))
    guard.refuse('invalid_count', `${quote(amount)} is not an amount of ${quote(resource)}.`);
  if (amount < min) guard.refuse('unaffordable', `${quote(name)} cannot hold less than ${min}.`);
  if (amount > max) guard.refuse('over_limit', `${quote(name)} cannot hold more than ${max}.`);
  // Adding 0 turns -0, which JSON cannot keep, into 0.
  world.setField('resources', { ...world.field('resources'), [name]: amount + 0 });
}

function accountOf({ rules, names }: Play, resource: string, seat: string | null): string {
  const shared = names.defined(rules.resources, resource, 'resource');
  return accountName(rules, resource, shared ? null : names.seat(seat));
}

/** Applies all of the changes, or refuses the action. */
export function transact(play: Play, changes: readonly ResourceChange[]): void {
  const { rules, world, looks } = play;
  const balances = world.field('resources');
  const result = resolveResourceTransaction(changes, (name) => {
    const account = rules.accounts.get(name);
    if (account === undefined) return undefined;
    looks.atValue(account.viewers, "another seat's balance");
    return { balance: own(balances, name)!, min: account.min, max: account.max };
  });
  if (!result.ok) play.guard.refuse(result.code, result.message);
  world.setField('resources', { ...balances, ...Object.fromEntries(result.balances) });
}
