import { isObject, put } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import type { Looks } from './looks';

/** Decides, for each lookup of an id that the actor does not know, whether to answer that there is no such entity. */
export interface GuessFilter {
  isGuess(id: string, looks: Looks): boolean;
  /** Told of an id that the engine has picked for the rule, which is therefore not the client's guess. */
  deal?(id: string): void;
}

/** One lookup of an id in a rehearsal. */
interface Rehearsed {
  readonly isFromPayload: boolean;
  readonly isAfterLook: boolean;
}

/** A noncharacter, which no id has a reason to hold. */
const DISGUISE = '\uffff';

/** Past this many, the ids are rehearsed all at once, which is a look. */
const MOST_REHEARSALS = 8;

/**
 * Keeps a payload from reaching hidden entities: an unknown id that comes from it names nothing, and is no look.
 *
 * A rule may also handle a hidden entity of its own accord, and a client must not be able to keep a trap from going off
 * by naming it. So when an id that the payload holds is looked up, `rehearse` runs the action once more with that
 * string disguised, which shows for each lookup where its id came from. A lookup that the rehearsal did not reach,
 * because the rule turned the disguise away, is taken to come from the payload.
 */
export class Guesses implements GuessFilter {
  private named: Set<string> | undefined;
  private dealt: Set<string> | undefined;
  /** For each id that has been rehearsed: its lookups there, and how many the true run has made. */
  private lookups: Map<string, { rehearsed: Rehearsed[]; made: number }> | undefined;

  constructor(
    private readonly payload: unknown,
    private readonly rehearse: (payload: unknown, filter: GuessFilter) => void,
  ) {}

  deal(id: string): void {
    this.dealt = (this.dealt ?? new Set<string>()).add(id);
  }

  isGuess(id: string, looks: Looks): boolean {
    this.named ??= idsIn(this.payload);
    if (!this.named.has(id)) return false;
    this.lookups ??= new Map();
    if (!this.lookups.has(id)) {
      if (this.lookups.size === MOST_REHEARSALS) looks.take('many unknown ids in the payload');
      // Before a look, which ids are disguised must not depend on which of them exist.
      if (!looks.pending && looks.knew(id) === undefined) return true;
      this.trace(looks.pending ? [id] : [...this.named].filter((name) => looks.knew(name) === false));
    }
    const lookups = this.lookups.get(id)!;
    const lookup = lookups.rehearsed[lookups.made++];
    // The disguise may send the rule another way, and what it finds there must not steer a step that has not looked.
    if (lookup === undefined || (lookup.isAfterLook && looks.pending)) return !this.dealt?.has(id);
    return lookup.isFromPayload;
  }

  private trace(ids: readonly string[]): void {
    const lookups = this.lookups!;
    for (const id of [...lookups.keys(), ...ids]) lookups.set(id, { rehearsed: [], made: lookups.get(id)?.made ?? 0 });
    const suffix = unusedSuffix(this.named!);
    const isTraced = (text: string): boolean => lookups.has(text) || lookups.has(parseGarrisonId(text)?.host as string);
    const isGuess = (name: string, rehearsal: Looks): boolean => {
      const isDisguised = name.endsWith(suffix);
      const id = isDisguised ? name.slice(0, -suffix.length) : name;
      lookups.get(id)?.rehearsed.push({ isFromPayload: isDisguised, isAfterLook: !rehearsal.pending });
      return isDisguised;
    };
    try {
      this.rehearse(
        mapStrings(this.payload, (text) => (isTraced(text) ? text + suffix : text)),
        { isGuess },
      );
    } catch {
      // A rule that cannot cope with the disguise fails here. If the fault is real, the true run throws it too.
    }
  }
}

/** Every string of a payload, and the host in each that reads as a garrison. */
export function idsIn(payload: unknown): Set<string> {
  const ids = new Set<string>();
  mapStrings(payload, (text) => {
    ids.add(text).add(parseGarrisonId(text)?.host ?? text);
    return text;
  });
  return ids;
}

/** One that no string of the payload ends in, so that a client cannot pass its own string off as disguised. */
function unusedSuffix(texts: Iterable<string>): string {
  const used = new Set([...texts].map((text) => text.slice(text.lastIndexOf(DISGUISE))));
  let number = 0;
  while (used.has(DISGUISE + number)) number++;
  return DISGUISE + number;
}

/** A schema's output need not be JSON, so sets, maps and the fields of instances count too. */
function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (value instanceof Set) return new Set(mapStrings([...value], change) as unknown[]);
  if (value instanceof Map) return new Map(mapStrings([...value], change) as [unknown, unknown][]);
  if (!isObject(value) || Object.keys(value).length === 0) return value;
  const fields: Record<string, unknown> = Object.create(Object.getPrototypeOf(value));
  for (const key of Object.keys(value)) {
    const item = mapStrings(value[key], change);
    const name = change(key);
    put(fields, name, item);
    // The old key can still be read, in case it is a field's name, but is not listed.
    if (name !== key) Object.defineProperty(fields, key, { value: item });
  }
  return fields;
}
