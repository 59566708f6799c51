import { type Json, jsonEqual, own } from '../../base/json';
import type { Offer } from '../../game/api/offers';
import type { Draft } from './seat';

/** The picks so far of a multiple choice. */
export function picksIn({ payload = {} }: Draft, choice: string): readonly Json[] {
  return (own(payload, choice) as readonly Json[] | undefined) ?? [];
}

export function withValue({ type, payload }: Draft, choice: string, value: Json): Draft {
  return { type, payload: { ...payload, [choice]: value } };
}

export function withPick(draft: Draft, { choice, many }: Offer, option: Json): Draft {
  return withValue(draft, choice, many ? [...picksIn(draft, choice), option] : option);
}

/** Whether more picks could turn a draft into `whole`. `openChoice` is a multiple choice that may still grow. */
export function leadsTo(draft: Draft, whole: Draft, openChoice?: string): boolean {
  const agrees = ([choice, value]: [string, Json]): boolean =>
    choice === openChoice
      ? picksIn(draft, choice).every((pick) => picksIn(whole, choice).some((other) => jsonEqual(pick, other)))
      : sameValue(value, own(whole.payload ?? {}, choice));
  return draft.type === whole.type && Object.entries(draft.payload ?? {}).every(agrees);
}

/** The picks of a multiple choice may have been made in any order. */
function sameValue(a: Json, b: Json | undefined): boolean {
  if (jsonEqual(a, b)) return true;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length || typeof a[0] === 'number') return false;
  return a.every((pick) => b.some((other) => jsonEqual(pick, other)));
}
