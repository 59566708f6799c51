import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { isObject, type Json, type JsonObject, own } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import type { Game } from '../../game/game';

/** One of a game's options, as a form needs it. */
export interface OptionField {
  /** Null for one field that takes all the options, where the schema does not tell its keys. */
  readonly name: string | null;
  readonly kind: 'number' | 'string' | 'json';
  /** All that it may be, if they can be listed. */
  readonly values?: readonly Json[];
  readonly first?: Json;
  readonly min?: number;
  readonly max?: number;
}

/** What must be settled before a match of a game, as JSON. */
export interface Setup extends Pick<GameOutline, 'id' | 'version' | 'seats' | 'presentation'> {
  readonly minSeats: number;
  /** Left out if the game takes none. */
  readonly options?: readonly OptionField[];
}

export function describeSetup(game: Game): Setup {
  const { id, version, seats, presentation } = game.outline();
  const { minSeats, optionsSchema } = game;
  return { id, version, seats, presentation, minSeats, options: optionsSchema && fieldsOf(optionsSchema) };
}

/** From the schema's JSON Schema if it has one, and otherwise from the defaults that it fills in. */
function fieldsOf(schema: StandardSchemaV1): OptionField[] {
  const result = schema['~standard'].validate({});
  const defaults = ('value' in result && isObject(result.value) ? result.value : {}) as JsonObject;
  const properties = propertiesOf(schema);
  const names = Object.keys(properties ?? defaults);
  if (names.length === 0) return [{ name: null, kind: 'json', first: {} }];
  return names.map((name) => {
    const spec = own(properties ?? {}, name) ?? {};
    const first = spec.default ?? own(defaults, name);
    const type = spec.type === 'integer' ? 'number' : (spec.type ?? typeof first);
    const constants = spec.anyOf?.every((one) => 'const' in one) ? spec.anyOf.map((one) => one.const!) : undefined;
    const values = type === 'boolean' ? [false, true] : (spec.enum ?? constants);
    return {
      name,
      kind: type === 'number' || type === 'string' ? type : 'json',
      values,
      first,
      min: spec.minimum,
      max: spec.maximum,
    };
  });
}

interface Property {
  readonly type?: string;
  readonly default?: Json;
  readonly enum?: Json[];
  readonly anyOf?: { readonly const?: Json }[];
  readonly minimum?: number;
  readonly maximum?: number;
}

function propertiesOf(schema: StandardSchemaV1): Record<string, Property> | undefined {
  try {
    const { jsonSchema } = (schema as unknown as StandardJSONSchemaV1)['~standard'];
    return jsonSchema.input({ target: 'draft-2020-12' }).properties as Record<string, Property> | undefined;
  } catch {
    // The library has no converter, or this schema is beyond it.
    return undefined;
  }
}
