import { quote } from '../../base/errors';
import { isObject, own } from '../../base/json';
import { parseGarrisonId } from '../../rules/garrison';
import { isCoord, sameCoord } from '../../space/location';
import { standsOn } from '../../world/entity';
import type { PlacedEntity, Position } from '../api/position';
import { entityProblem } from '../compile/checks';
import type { Rulebook } from '../compile/rulebook';
import { expectKeys, expectOneOf, expectSomeOf, expectThat, fieldsAt, itemsAt, wrong } from './paths';

/** Checks all but whether the entities have room, which putting them in place shows. */
export function checkContainers(rules: Rulebook, { containers, gates = {} }: Position, seats: readonly string[]): void {
  const { schema } = rules;
  const lists = fieldsAt(containers, 'position.containers');
  const found = new Map<string, PlacedEntity & { readonly container: string }>();
  for (const [list, path, container] of lists) {
    for (const [placed, here] of itemsAt(list, path)) {
      checkEntity(rules, placed, here, seats);
      const { id } = placed.entity;
      if (found.has(id)) wrong(`${here}.entity.id`, `there is already an entity ${quote(id)}`);
      found.set(id, { ...placed, container });
    }
  }
  const garrisonsOf = ({ entity, garrisons }: PlacedEntity): readonly string[] =>
    garrisons ?? schema.families.filter(({ traits }) => traits.isHost(entity)).map(({ id }) => id);

  for (const [list, path, id] of lists) {
    const fixed = schema.containers.get(id);
    expectInPlay(rules, id, path, seats);
    if (fixed === undefined) {
      const { family, host } = parseGarrisonId(id) ?? {};
      if (rules.parts.get(family!)?.kind !== 'garrison') expectOneOf(id, path, [...schema.containers.keys()]);
      const keeper = found.get(host!);
      if (!keeper || !garrisonsOf(keeper).includes(family!)) wrong(path, `no entity ${quote(host)} has this garrison`);
    }
    for (const [placed, here] of itemsAt(list, path)) {
      const { at, mount } = placed;
      if (fixed === undefined || fixed.kind === 'zone')
        expectThat(at === undefined, at, `${here}.at`, 'nothing in a list');
      else expectThat(isCoord(at) && fixed.accepts(at), at, `${here}.at`, `a location in ${quote(id)}`);
      if (fixed === undefined && garrisonsOf(placed).length > 0) wrong(here, 'a host cannot be in a garrison');
      for (const coord of fixed?.kind === 'board' ? standsOn(placed.entity, at!, mount !== undefined) : []) {
        const closed = rules.doorways.at(id, coord).find((gate) => !own(gates, gate.id));
        if (closed) wrong(`${here}.at`, `the gate ${quote(closed.id)} is closed, so nothing can stand in its doorway`);
      }
      if (mount === undefined) continue;
      const under = fixed?.kind === 'board' ? found.get(mount) : undefined;
      const carries = under?.container === id && sameCoord(under.at, at) && under.mount === undefined;
      expectThat(carries, mount, `${here}.mount`, 'the id of a piece that stands on the same cell');
    }
  }
}

export function expectInPlay({ schema }: Rulebook, container: string, path: string, seats: readonly string[]): void {
  const seat = schema.seatOf?.get(container);
  if (seat !== undefined && !seats.includes(seat)) wrong(path, `the seat ${quote(seat)} is not in play`);
}

function checkEntity(rules: Rulebook, placed: PlacedEntity, path: string, seats: readonly string[]): void {
  expectKeys(placed, path, ['entity', 'at', 'mount', 'revealedTo', 'garrisons']);
  const { entity, revealedTo, garrisons } = placed;
  expectThat(isObject(entity) && typeof entity.id === 'string', entity, `${path}.entity`, 'an entity with a string id');
  const problem = entityProblem(rules, entity, seats);
  if (problem !== undefined) wrong(`${path}.entity`, problem);
  if (revealedTo !== 'everyone' && revealedTo !== 'nobody') expectSomeOf(revealedTo, `${path}.revealedTo`, seats);
  const families = rules.schema.families.map(({ id }) => id);
  expectSomeOf(garrisons, `${path}.garrisons`, families);
}
