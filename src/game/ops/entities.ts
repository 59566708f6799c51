import { mistake, quote } from '../../base/errors';
import { frozenJson, isObject, jsonEqual, type Mutable, thaw } from '../../base/json';
import { type PassengerFate, planHostRemoval } from '../../rules/garrison';
import type { Place } from '../../space/location';
import type { Entity } from '../../world/entity';
import { createEntity, destroyEntity } from '../../world/lifecycle';
import { seatsInPlay } from '../../world/seating';
import { NOBODY } from '../../world/seats';
import { markPassengersStale } from '../../world/visibility';
import type { RemoveOptions } from '../api/transaction';
import { entityProblem } from '../compile/checks';
import type { Cause } from '../context/cascade';
import { requireFinished } from '../context/guard';
import type { Play } from '../context/play';
import { carry, type Landed, ridersWith } from './carry';
import { entryAt, relocationTo, requireEntry, requirePlaced } from './entry';
import { land } from './movement';
import { movementEvent, NOWHERE, sightingOf } from './sightings';
import { closePortalsInto } from './spawned-portals';
import { write } from './write';

export function spawn(play: Play, template: Entity, where: unknown): void {
  const { world, looks, cascade } = play;
  if (!isObject(template) || typeof template.id !== 'string') {
    play.guard.refuse('invalid_entity', `An entity needs a string id, and this has ${quote(template?.id)}.`);
  }
  const entity = checked(play, template);
  const { id } = entity;
  const refuseTwin = (): never => play.guard.refuse('duplicate_entity', `There is already an entity ${quote(id)}.`);
  const twin = world.rowOf(id);
  if (twin !== null && looks.knows(twin)) refuseTwin();
  const { container, coord, position } = entryAt(play, play.names.place(where), undefined);

  const row = createEntity(world, entity);
  const change = (): void => {
    const move = { row, container, coord, position };
    requireEntry(play, entity, move);
    requirePlaced(play, move.container.admit(world, [move]));
    // A hidden entity may have the id. That is asked last, so that any other refusal is free.
    looks.atUnknownId(id);
    if (twin !== null) refuseTwin();
  };
  // Nobody is told a setup's events, and keeping one per entity would make V8 treat all later events as long-lived.
  write(play, [row], change, () => [
    play.seat === null ? cascade.cause : cascade.record(movementEvent('spawned', id, NOWHERE, sightingOf(world, row))),
  ]);
}

export function update(play: Play, row: number, recipe: (entity: Mutable<Entity>) => void): void {
  const { world, looks } = play;
  const was = world.entity(row);
  if (typeof recipe !== 'function')
    throw mistake(`tx.update needs a function that edits the entity, not ${quote(recipe)}.`);
  const copy = thaw(was);
  const returned: unknown = requireFinished(recipe(copy));
  // As in Immer, a recipe may return the new entity in place of editing the old.
  const draft = isObject(returned) && returned.id === was.id && jsonEqual(copy, was) ? (returned as Entity) : copy;
  if (draft.id !== was.id) throw mistake(`an update changed the id of ${quote(was.id)}. Remove it and spawn another.`);
  if (world.get('entities', row) !== was)
    throw mistake(`${quote(was.id)} was changed from inside its own update. Write to tx afterwards.`);
  const entity = checked(play, draft);

  const container = world.containerOf(row);
  const { coord, mount, shown = NOBODY } = world.spot(row);
  const isReshaped = !jsonEqual(entity.footprint, was.footprint);
  if (isReshaped && container.kind === 'board') {
    looks.atRiders(row);
    requireEntry(play, entity, { row, container, coord, mount });
  }
  if (isReshaped || entity.owner !== was.owner || entity.faceDown !== was.faceDown) looks.atPassengers(row);
  const change = (): void => {
    requirePlaced(play, container.amend(world, row, entity, shown));
    if (entity.owner !== was.owner) markPassengersStale(world, row);
  };
  write(play, isReshaped ? [row] : [], change, () => [play.cascade.cause]);
}

export function remove(play: Play, row: number, options: RemoveOptions): void {
  const { world, cascade } = play;
  const { id } = world.entity(row);
  const [passengerFate, riderFate] = [options.passengers, options.riders].map((fate) => checkedFate(play, fate));
  const holds = world.garrisonsOf(row);
  const passengers = holds.flatMap((hold) => hold.rows(world)).map((passenger) => world.entity(passenger).id);
  const plan = planHostRemoval(id, passengers, passengerFate);
  if (!plan.ok) play.guard.refuse(plan.code, plan.message);
  const ridersTo = typeof riderFate === 'object' ? riderFate.to : undefined;
  if (holds.some((hold) => hold.id === ridersTo?.container || hold.id === plan.moved[0]?.to.container)) {
    play.guard.refuse('invalid_location', `Nothing can stay in ${quote(id)} once it is removed.`);
  }
  if (riderFate === 'remove' && ridersWith(play, row).length > 0) {
    // Their passengers may move into this one's garrison, so the plan is made again.
    for (const rider of world.ridersOf(row)) remove(play, rider, options);
    remove(play, row, options);
    return;
  }

  const riders = ridersWith(play, row);
  const goners = plan.removed.map((goner) => world.rowOf(goner)!);
  const events: Cause[] = [];
  let landed: Landed[] = [];
  const change = (): void => {
    for (const goner of goners) {
      events.push(cascade.record(movementEvent('removed', world.entity(goner).id, sightingOf(world, goner), NOWHERE)));
      // The host is lifted first, so that a rider or a passenger can take its cell.
      world.containerOf(goner).lift(world, goner);
      if (goner !== row) destroyEntity(world, goner);
    }
    const moves = [
      ...riders.map((rider) => relocationTo(play, rider, ridersTo ?? world.placeOf(rider))),
      ...plan.moved.map((passenger) => relocationTo(play, world.rowOf(passenger.id)!, passenger.to)),
    ];
    if (moves.length > 0) landed = carry(play, moves, 'moved');
    destroyEntity(world, row);
    closePortalsInto(play, holds);
  };
  write(play, goners, change, () => events);
  // Riders that only drop have not arrived anywhere new.
  land(play, ridersTo ? landed : landed.slice(riders.length));
}

function checkedFate(play: Play, fate: PassengerFate<unknown> | undefined): PassengerFate<Place> | undefined {
  if (fate === undefined || fate === 'remove') return fate;
  if (!isObject(fate))
    throw mistake(`tx.remove was given ${quote(fate)} for those it carries. Use "remove" or { to }.`);
  return { to: play.names.place(fate.to) };
}

function checked(play: Play, template: Entity): Entity {
  const entity = frozenJson(template, 'entity');
  const problem = entityProblem(play.rules, entity, seatsInPlay(play.world));
  if (problem) play.guard.refuse('invalid_entity', `${quote(entity.id)} is not valid: ${problem}.`);
  return entity;
}
