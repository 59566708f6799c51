import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { tidy } from '../space/rounding';

/** An account as it stands. Its bounds default to 0 and no limit. */
export interface Account {
  readonly balance: number;
  readonly min?: number;
  readonly max?: number;
}

/** A credit or, when negative, a debit. */
export interface ResourceChange {
  readonly account: string;
  readonly amount: number;
}

/** The new balances of the accounts that a transaction touches. */
export interface ResourceTransaction {
  readonly ok: true;
  readonly balances: ReadonlyMap<string, number>;
}

function plus(a: number, b: number): number {
  return tidy(a + b, 2, Math.max(Math.abs(a), Math.abs(b)));
}

/** All of the changes or none. Those to one account are netted before its bounds are checked. */
export function resolveResourceTransaction(
  changes: readonly ResourceChange[],
  accountOf: (name: string) => Account | undefined,
): ResourceTransaction | Refusal<'unknown_account' | 'unaffordable' | 'over_limit'> {
  const balances = new Map<string, number>();
  for (const { account, amount } of changes) {
    if (!Number.isFinite(amount))
      throw mistake(`the change to ${quote(account)} is ${quote(amount)}. Use a finite number.`);
    balances.set(account, plus(balances.get(account) ?? 0, amount));
  }
  for (const [name, net] of balances) {
    const account = accountOf(name);
    if (account === undefined) return refusal('unknown_account', `There is no account ${quote(name)}.`);
    const { balance, min = 0, max = Number.MAX_SAFE_INTEGER } = account;
    if (!Number.isFinite(balance))
      throw mistake(`the balance of ${quote(name)} is ${quote(balance)}. Use a finite number.`);
    const next = plus(balance, net);
    if (net < 0 && next < min) return refusal('unaffordable', `${quote(name)} cannot pay ${-net}.`);
    if (net > 0 && next > max) return refusal('over_limit', `${quote(name)} cannot hold ${net} more.`);
    balances.set(name, next);
  }
  return { ok: true, balances };
}
