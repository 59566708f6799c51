import { hashText } from '../../base/hash';
import type { ResourceAccount, Switch } from '../../world/fixtures';
import type { Garrisons } from '../../world/garrison';
import type { Container } from '../../world/world';
import type { AnyDefinition } from '../api/definition';
import type { Catalogue } from './catalogue';

export const FOREIGN_STATE = 'this state was made by another game, or by this one with other containers or variables';

/** Whether a state says that it is laid out for another game. One of the first edition does not say. */
export function isForeign(rules: { readonly fingerprint: string }, state: { readonly fingerprint?: unknown }): boolean {
  return state.fingerprint !== undefined && state.fingerprint !== rules.fingerprint;
}

/** 64 bits that cover whatever gives a state's rows and masks their meaning. Stored states depend on how it is made. */
export function fingerprintOf(
  definition: AnyDefinition,
  { schema, parts, switches }: Catalogue & { readonly switches: readonly Switch[] },
  accounts: ReadonlyMap<string, ResourceAccount>,
): string {
  const layout = [
    definition.id,
    schema.seats.names,
    definition.turns === true,
    [...parts].map(([id, part]) => [id, part.kind, ...layoutOf(part)]),
    switches.map(({ kind, id }) => [kind, id]),
    [...accounts.keys()],
    [definition.vars, definition.seatVars, definition.secrets].map((group) => Object.keys(group ?? {}).sort()),
  ];
  return hashText(JSON.stringify(layout)).slice(0, 16);
}

function layoutOf(part: Container | Garrisons): unknown[] {
  if (part.kind === 'garrison') return [part.traits.viewers];
  if (part.kind !== 'board') return [part.traits.identityViewers, part.kind === 'slots' ? part.slots : null];
  const { cells, fog, terrain } = part;
  const ground = terrain.ground === null ? [] : [terrain.ground];
  return [cells.numbered?.numbering.shape(), fog?.range, [...(fog?.allies.values() ?? [])], ...ground];
}
