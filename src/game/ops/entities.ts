import { mistake, quote } from '../../base/errors';
import { frozenJson, isObject, jsonEqual, type Mutable, thaw } from '../../base/json';
import { type PassengerFate, planHostRemoval } from '../../rules/garrison';
import type { Place } from '../../space/location';
import type { Entity } from '../../world/entity';
import { createEntity, destroyEntity } from '../../world/lifecycle';
import { NOBODY } from '../../world/seats';
import { markPassengersStale } from '../../world/visibility';
import type { RemoveOptions } from '../api/transaction';
import { entityProblem } from '../compile/checks';
import type { Play } from '../context/play';
import { carry, obstacle, relocationTo } from './carry';
import { gatesUnder, TouchedGates } from './gates';
import { land } from './movement';
import { movementEvent, NOWHERE, sightingOf } from './sightings';

export function spawn(play: Play, template: Entity, where: unknown): void {
  const { world } = play;
  if (!isObject(template) || typeof template.id !== 'string') {
    play.refuse('invalid_entity', `An entity needs a string id, and this has ${quote(template?.id)}.`);
  }
  const entity = checked(play, template);
  if (world.rowOf(entity.id) !== null)
    play.refuse('duplicate_entity', `There is already an entity ${quote(entity.id)}.`);
  const place = play.place(where);

  const row = createEntity(world, entity);
  const move = relocationTo(play, row, place);
  const refused = obstacle(play, row, entity, move.container, move.coord) ?? move.container.admit(world, [move]);
  if (refused) play.refuse(refused.code, refused.message);
  play.rederive();

  // Nobody is told a setup's events, and keeping one per entity would make V8 treat all later events as long-lived.
  const isSetup = play.actingSeat === null;
  const cause = isSetup
    ? play.cause
    : play.record(movementEvent('spawned', entity.id, NOWHERE, sightingOf(world, row)));
  const gates = new TouchedGates();
  gates.add(gatesUnder(play, row), cause);
  gates.update(play);
}

export function update(play: Play, row: number, recipe: (entity: Mutable<Entity>) => void): void {
  const { world } = play;
  const was = world.entity(row);
  if (typeof recipe !== 'function')
    throw mistake(`tx.update needs a function that edits the entity, not ${quote(recipe)}.`);
  const copy = thaw(was);
  const returned: unknown = play.requireFinished(recipe(copy));
  // As in Immer, a recipe may return the new entity in place of editing the old.
  const draft = isObject(returned) && returned.id === was.id && jsonEqual(copy, was) ? (returned as Entity) : copy;
  if (draft.id !== was.id) throw mistake(`an update changed the id of ${quote(was.id)}. Remove it and spawn another.`);
  if (world.get('entities', row) !== was)
    throw mistake(`${quote(was.id)} was changed from inside its own update. Write to tx afterwards.`);
  const entity = checked(play, draft);

  const container = world.containerOf(row);
  const { coord, mount, shown = NOBODY } = world.spot(row);
  const gates = new TouchedGates();
  gates.add(gatesUnder(play, row), play.cause);
  const refused =
    obstacle(play, row, entity, container, coord, mount !== undefined) ?? container.amend(world, row, entity, shown);
  if (refused) play.refuseAbout(entity.id, refused);
  if (entity.owner !== was.owner) markPassengersStale(world, row);
  play.rederive();
  gates.add(gatesUnder(play, row), play.cause);
  gates.update(play);
}

export function remove(play: Play, row: number, options: RemoveOptions): void {
  const { world } = play;
  const { id } = world.entity(row);
  const [passengerFate, riderFate] = [options.passengers, options.riders].map((fate) => checkedFate(play, fate));
  if (riderFate === 'remove') for (const rider of world.ridersOf(row)) remove(play, rider, options);
  const riders = world.ridersOf(row);

  const holds = world.garrisonsOf(row);
  const passengers = holds.flatMap((hold) => hold.rows(world)).map((passenger) => world.entity(passenger).id);
  const plan = planHostRemoval(id, passengers, passengerFate);
  if (!plan.ok) play.refuseAbout(id, plan);

  const ridersTo = typeof riderFate === 'object' ? riderFate.to : undefined;
  const gates = new TouchedGates();
  if (holds.some((hold) => hold.id === ridersTo?.container || hold.id === plan.moved[0]?.to.container)) {
    play.refuseAbout(id, {
      code: 'invalid_location',
      message: `Nothing can stay in ${quote(id)} once it is removed.`,
    });
  }
  for (const goner of plan.removed) {
    const gone = world.rowOf(goner)!;
    gates.add(gatesUnder(play, gone), play.record(movementEvent('removed', goner, sightingOf(world, gone), NOWHERE)));
    // The host is lifted first, so that a rider or a passenger can take its cell.
    world.containerOf(gone).lift(world, gone);
    if (gone !== row) destroyEntity(world, gone);
  }

  const moves = [
    ...riders.map((rider) => relocationTo(play, rider, ridersTo ?? world.placeOf(rider))),
    ...plan.moved.map((passenger) => relocationTo(play, world.rowOf(passenger.id)!, passenger.to)),
  ];
  const landed = moves.length === 0 ? [] : carry(play, moves, 'moved');
  destroyEntity(world, row);
  play.rederive();
  gates.update(play);
  // Riders that only drop have not arrived anywhere new.
  land(play, ridersTo ? landed : landed.slice(riders.length));
}

function checkedFate(play: Play, fate: PassengerFate<unknown> | undefined): PassengerFate<Place> | undefined {
  if (fate === undefined || fate === 'remove') return fate;
  if (!isObject(fate))
    throw mistake(`tx.remove was given ${quote(fate)} for those it carries. Use "remove" or { to }.`);
  return { to: play.place(fate.to) };
}

function checked(play: Play, template: Entity): Entity {
  const entity = frozenJson(template, 'entity');
  const problem = entityProblem(play.rules, entity);
  if (problem)
    play.refuseAbout(entity.id, { code: 'invalid_entity', message: `${quote(entity.id)} is not valid: ${problem}.` });
  return entity;
}
