import { isObject, type Json } from '../base/json';
import { parseGarrisonId } from '../rules/garrison';
import type { Mask } from '../world/seats';
import type { World } from '../world/world';

/** A noncharacter, which no id has a reason to end in. */
const DISGUISE = '\uffff';

/** A payload with every string that names a hidden entity changed to name none. */
export interface Disguise {
  readonly payload: Json;
  /** The id that a changed string stands for. */
  unmask(name: string): string | undefined;
}

/**
 * Undefined for a payload that names nothing hidden, which is nearly every one.
 *
 * A client's string may equal a hidden id by chance or as a guess, and rules may handle hidden entities of their own
 * accord, so hiding every such id would itself give one away. Running the action once on the disguised payload
 * shows which strings it really uses as ids.
 */
export function disguiseHiddenNames(world: World, viewer: Mask, payload: Json): Disguise | undefined {
  const isHidden = (id: string | undefined): boolean => {
    const row = id === undefined ? null : world.rowOf(id);
    return row !== null && !world.knows(viewer, row);
  };
  const hasGarrisons = world.schema.families.length > 0;
  const namesHidden = (text: string): boolean =>
    isHidden(text) || (hasGarrisons && isHidden(parseGarrisonId(text)?.host));
  if (!someString(payload, namesHidden)) return undefined;

  return {
    payload: mapStrings(payload, (text) => (namesHidden(text) ? text + DISGUISE : text)),
    unmask: (name) => (name.endsWith(DISGUISE) && isHidden(name.slice(0, -1)) ? name.slice(0, -1) : undefined),
  };
}

function someString(value: Json, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  if (Array.isArray(value)) return value.some((item) => someString(item, test));
  return isObject(value) && Object.keys(value).some((key) => test(key) || someString(value[key] as Json, test));
}

function mapStrings(value: Json, change: (text: string) => string): Json {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isObject(value)) return value;
  // The field keeps its old key as well, in case that is what the rule reads.
  const fields = Object.entries(value).map(([key, item]) => [key, mapStrings(item as Json, change)] as const);
  return Object.fromEntries([...fields.map(([key, item]) => [change(key), item]), ...fields]);
}
