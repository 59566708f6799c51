import { mistake, quote } from '../../base/errors';
import { type Json, own } from '../../base/json';
import type { Blueprint, Chosen, Offer } from '../api/offers';
import type { Seen } from '../api/reader';
import { combinations, countOf, type Many, optionsOf, positionsOf, withChoice } from './choice';
import { readPart, strayPart } from './payload';

/** The most payloads that are tried in search of legal ones for a single offer. */
export const MOST_TRIALS = 100_000;

/** The legal payloads of one built action, for one seat in one world. */
export class Menu {
  private trials = 0;

  /** `isLegal` says whether the rule takes a complete payload as far as its first look. */
  constructor(
    private readonly type: string,
    private readonly built: Blueprint,
    private readonly seen: Seen,
    private readonly isLegal: (payload: Chosen) => boolean,
  ) {}

  /** Every legal payload, lazily, in the order of the options. An action with free input has no list. */
  *payloads(index = 0, chosen: Chosen = {}): Generator<Chosen> {
    const choice = this.built.choices[index];
    if (choice === undefined) {
      if (this.isLegal(Object.freeze(chosen))) yield chosen;
    } else if (choice.kind !== 'input') {
      const isLast = index === this.built.choices.length - 1;
      for (const value of this.valuesOf(choice, chosen)) {
        const next = withChoice(chosen, choice.name, value);
        // A generator for each whole payload would cost more than the choice does.
        if (!isLast) yield* this.payloads(index + 1, next);
        else if (this.isLegal(Object.freeze(next))) yield next;
      }
    }
  }

  /** Whether the choices so far can be completed. What follows free input cannot be known, and counts as possible. */
  leadsOn(index = 0, chosen: Chosen = {}): boolean {
    const choice = this.built.choices[index];
    if (choice?.kind === 'input') return true;
    if (++this.trials > MOST_TRIALS) throw this.tooManyTrials();
    if (choice === undefined) return this.isLegal(Object.freeze(chosen));
    for (const value of this.valuesOf(choice, chosen)) {
      if (this.leadsOn(index + 1, withChoice(chosen, choice.name, value))) return true;
    }
    return false;
  }

  /** What may be chosen next, or null if the payload is a legal move as it is. */
  offer(payload: unknown): Offer | null {
    const { choices } = this.built;
    if (strayPart(this.built, payload)) return deadEnd(choices[0]?.name);
    const given = payload as Chosen;
    const last = choices.findLastIndex(({ name }) => Object.hasOwn(given, name));
    let chosen: Chosen = {};
    for (let index = 0; index <= last; index++) {
      const choice = choices[index]!;
      const value = own(given, choice.name);
      // A list stays open until a later choice is made.
      if (index === last && choice.kind === 'many') return this.offerMore(index, choice, chosen, value);
      if (value === undefined && choice.kind !== 'input') return this.offerAt(index, chosen);
      const read = readPart(choice, this.seen, chosen, value);
      if ('code' in read) return deadEnd(choice.name);
      chosen = withChoice(chosen, choice.name, read.value);
    }
    return this.offerAt(last + 1, chosen);
  }

  private offerAt(index: number, chosen: Chosen): Offer | null {
    const { choices } = this.built;
    const choice = choices[index];
    if (choice === undefined) return this.leadsOn(index, chosen) ? null : deadEnd(choices.at(-1)?.name);
    if (choice.kind === 'input') return { choice: choice.name, options: [], input: true };
    if (choice.kind === 'many') return this.offerMore(index, choice, chosen, []);
    const leadsOn = (option: Json): boolean => this.leadsOn(index + 1, withChoice(chosen, choice.name, option));
    return { choice: choice.name, options: optionsOf(choice, this.seen, chosen).filter(leadsOn) };
  }

  /** One legal list that holds an option is enough to offer it, and every other option in that list too. */
  private offerMore(index: number, choice: Many, chosen: Chosen, picks: unknown): Offer | null {
    const options = optionsOf(choice, this.seen, chosen);
    const { min, max } = countOf(choice, this.seen, chosen);
    const picked = positionsOf(picks, options);
    if (picked === undefined || picked.length > max) return deadEnd(choice.name);
    const choosing = (positions: readonly number[]): Chosen => ({
      ...chosen,
      [choice.name]: listAt(options, positions),
    });

    const viable = new Set(picked);
    for (const position of options.keys()) {
      if (viable.has(position)) continue;
      for (const positions of lists(options, [...picked, position], min, max)) {
        if (!this.leadsOn(index + 1, choosing(positions))) continue;
        for (const member of positions) viable.add(member);
        break;
      }
    }
    const more = options.filter((_, position) => viable.has(position) && !picked.includes(position));
    const offer: Offer = { choice: choice.name, options: more, many: true };
    if (picked.length < min || !this.leadsOn(index + 1, choosing(picked))) return offer;
    const next = this.offerAt(index + 1, choosing(picked));
    // An empty list is offered even with nothing to add, since the payload must still name it.
    return more.length === 0 && picked.length > 0 ? next : { ...offer, canStop: true, next };
  }

  private valuesOf(choice: Exclude<Blueprint['choices'][number], { kind: 'input' }>, chosen: Chosen): Iterable<Json> {
    const options = optionsOf(choice, this.seen, chosen);
    return choice.kind === 'one' ? options : this.listsOf(choice, options, chosen);
  }

  private *listsOf(choice: Many, options: readonly Json[], chosen: Chosen): Generator<Json> {
    const { min, max } = countOf(choice, this.seen, chosen);
    for (const positions of lists(options, [], min, max)) yield listAt(options, positions);
  }

  private tooManyTrials(): TypeError {
    return mistake(
      `the action ${quote(this.type)} has had ${MOST_TRIALS} payloads tried in search of legal ones. ` +
        'Leave out of its options what its rule would refuse, or split it into choices that depend on each other.',
    );
  }
}

/** The offer for a payload that cannot become a legal move. */
export function deadEnd(choice = ''): Offer {
  return { choice, options: [] };
}

/** The lists of an allowed length that hold all that is picked, as positions, shortest first. */
function* lists(options: readonly Json[], picked: readonly number[], min: number, max: number): Generator<number[]> {
  const free = [...options.keys()].filter((position) => !picked.includes(position));
  for (let size = Math.max(min, picked.length); size <= Math.min(max, options.length); size++) {
    yield* combinations(picked, free, size - picked.length);
  }
}

export function listAt(options: readonly Json[], positions: readonly number[]): readonly Json[] {
  return Object.freeze(positions.map((position) => options[position]!));
}
