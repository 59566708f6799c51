import { frozenJson, type Json, type JsonObject } from '../../base/json';
import { unknownName } from '../compile/checks';
import type { Play } from '../context/play';

export function setVariable({ world }: Play, group: 'vars' | 'secrets', name: string, value: Json): void {
  world.setField(group, assigned(world.field(group), name, value, group));
}

export function setSeatVariable({ world }: Play, seat: string, name: string, value: Json): void {
  const seatVars = world.field('seatVars');
  world.setField('seatVars', { ...seatVars, [seat]: assigned(seatVars[seat]!, name, value, 'seatVars') });
}

function assigned(variables: JsonObject, name: string, value: Json, group: string): JsonObject {
  if (!Object.hasOwn(variables, name)) throw unknownName(`in ${group}, the variable`, name, Object.keys(variables));
  return { ...variables, [name]: frozenJson(value, `${group}.${name}`) };
}
