import { quote, type Refusal, refusal } from '../../base/errors';
import { isObject, type Json, jsonEqual, own } from '../../base/json';
import type { Blueprint, Choice, Chosen } from '../api/offers';
import type { Seen } from '../api/reader';
import { parseWith } from '../compile/checks';
import { requireFinished } from '../context/guard';
import { asOption, countOf, givenOptions, optionsOf, positionsOf, withChoice } from './choice';

type Read<Value> = { readonly value: Value } | Refusal;

/** The depth leaves room for a rule to keep a payload inside an entity or a variable. */
export const PAYLOAD_LIMITS = { size: 1 << 20, depth: 32 };

const NOTHING_CHOSEN: Chosen = Object.freeze({});

export function isOffered({ conditions }: Blueprint, seen: Seen): boolean {
  return conditions.every((condition) => requireFinished(condition(seen)));
}

export function hasInput({ choices }: Blueprint): boolean {
  return choices.some(({ kind }) => kind === 'input');
}

/** What the rule of a built action is given, if the action and every part of the payload are on offer. */
export function readChosen(built: Blueprint, seen: Seen, payload: Json | undefined): Read<Chosen> {
  if (!isOffered(built, seen)) return refusal('not_offered', 'That action is not on offer now.');
  const given = payload === undefined ? NOTHING_CHOSEN : payload;
  const stray = strayPart(built, given);
  if (stray) return stray;
  let chosen = NOTHING_CHOSEN;
  for (const choice of built.choices) {
    const read = readPart(choice, seen, chosen, own(given as Chosen, choice.name));
    if ('code' in read) return read;
    chosen = withChoice(chosen, choice.name, read.value);
  }
  return { value: Object.freeze(chosen) };
}

/** Refuses a payload that is not an object, or that has a key which is no choice. */
export function strayPart({ choices }: Blueprint, payload: unknown): Refusal | undefined {
  const stray = isObject(payload)
    ? Object.keys(payload).find((key) => !choices.some(({ name }) => name === key))
    : payload;
  if (isObject(payload) && stray === undefined) return undefined;
  const names = quote(choices.map(({ name }) => name));
  return refusal('not_offered', `The payload is an object with the keys ${names}, and cannot have ${quote(stray)}.`);
}

/** A list of picks is put in the order of its options, so that it is one move however it was picked. */
export function readPart(choice: Choice, seen: Seen, chosen: Chosen, value: unknown): Read<unknown> {
  const { name } = choice;
  if (choice.kind === 'input') {
    const parsed = parseWith(choice.schema, value, `payload.${name}`);
    return 'problem' in parsed ? refusal('invalid_payload', parsed.problem) : parsed;
  }
  if (value === undefined) return refusal('not_offered', `The payload needs a choice of ${quote(name)}.`);
  if (choice.kind === 'one') {
    const options = givenOptions(choice, seen, chosen);
    if (options.some((option) => jsonEqual(value, option))) return { value };
    // No payload equals an option that is not JSON, and that is the author's mistake, not the player's.
    for (const option of options) asOption(choice, option);
    return refusal('not_offered', `${quote(value)} is not an option for ${quote(name)}.`);
  }
  const { min, max } = countOf(choice, seen, chosen);
  if (!Array.isArray(value) || value.length < min || value.length > max) {
    const size = min === max ? min : max === Infinity ? `at least ${min}` : `${min} to ${max}`;
    return refusal('not_offered', `${quote(name)} takes a list of ${size}, not ${quote(value)}.`);
  }
  const options = optionsOf(choice, seen, chosen);
  const positions = positionsOf(value, options);
  if (positions) return { value: Object.freeze(positions.map((position) => options[position]!)) };
  return refusal('not_offered', `${quote(value)} is not a list of distinct options for ${quote(name)}.`);
}
