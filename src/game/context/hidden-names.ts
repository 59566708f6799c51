import { isObject, put } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import type { Mask } from '../../world/seats';
import type { World } from '../../world/world';

/** Asked at each lookup of an id: whether it must look as if there were no such entity. */
export type Hides = (id: string, dealt?: boolean) => boolean;

/** A noncharacter, which no id has a reason to hold. */
const DISGUISE = '\uffff';

/**
 * Undefined for a payload that names nothing hidden from the viewer, which is nearly every one.
 *
 * A client's string may equal a hidden id by chance or as a guess, and rules may handle hidden entities of their own
 * accord, so hiding every such id would itself give one away. `rehearse` runs the action once with those strings
 * disguised, which shows for each lookup whether its id came from the payload. A lookup that the rehearsal did not
 * reach, because the rule turned the disguise away, is taken to come from the payload, unless a draw has `dealt`
 * that id to the rule.
 */
export function hideNamed(
  world: World,
  viewer: Mask,
  payload: unknown,
  rehearse: (payload: unknown, note: Hides) => void,
): Hides | undefined {
  const hasGarrisons = world.schema.families.length > 0;
  const namesHidden = (text: string): boolean =>
    isHidden(world, viewer, text) || (hasGarrisons && isHidden(world, viewer, parseGarrisonId(text)?.host));
  if (!someString(payload, namesHidden)) return undefined;

  const suffix = unusedSuffix(payload);
  const fromPayload = new Map<string, boolean[]>();
  const disguised = mapStrings(payload, (text) => {
    if (!namesHidden(text)) return text;
    for (const id of [text, parseGarrisonId(text)?.host]) if (isHidden(world, viewer, id)) fromPayload.set(id!, []);
    return text + suffix;
  });
  try {
    rehearse(disguised, (name) => {
      const isDisguised = name.endsWith(suffix);
      fromPayload.get(isDisguised ? name.slice(0, -suffix.length) : name)?.push(isDisguised);
      return false;
    });
  } catch {
    // A rule that cannot cope with the disguise fails here. If the fault is real, the true run throws it again.
  }

  for (const lookups of fromPayload.values()) lookups.reverse();
  return (id, dealt) => fromPayload.has(id) && (fromPayload.get(id)!.pop() ?? !dealt);
}

function isHidden(world: World, viewer: Mask, id: string | undefined): boolean {
  const row = id === undefined ? null : world.rowOf(id);
  return row !== null && !world.knows(viewer, row);
}

/** One that no string of the payload ends in, so that a client cannot pass its own string off as disguised. */
function unusedSuffix(payload: unknown): string {
  const used = new Set<string>();
  someString(payload, (text) => {
    if (text.includes(DISGUISE)) used.add(text.slice(text.lastIndexOf(DISGUISE)));
    return false;
  });
  let number = 0;
  while (used.has(DISGUISE + number)) number++;
  return DISGUISE + number;
}

/** A schema's output need not be JSON, so sets, maps and the fields of instances count too. */
function someString(value: unknown, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  if (Array.isArray(value)) return value.some((item) => someString(item, test));
  if (value instanceof Set || value instanceof Map) return someString([...value], test);
  return isObject(value) && Object.keys(value).some((key) => test(key) || someString(value[key], test));
}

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
