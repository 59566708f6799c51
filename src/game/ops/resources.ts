import { own } from '../../base/json';
import { type ResourceChange, resolveResourceTransaction } from '../../rules/resources';
import type { Play } from '../context/play';

/** Applies all of the changes, or refuses the action. */
export function transact(play: Play, changes: readonly ResourceChange[]): void {
  const { rules, world } = play;
  const balances = world.field('resources');
  const result = resolveResourceTransaction(changes, (name) => {
    const account = rules.accounts.get(name);
    return account && { balance: own(balances, name)!, min: account.min, max: account.max };
  });
  if (!result.ok) play.refuse(result.code, result.message);
  else world.setField('resources', { ...balances, ...Object.fromEntries(result.balances) });
}
