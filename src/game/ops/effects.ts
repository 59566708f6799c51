import { resolveArrival } from '../../rules/arrivals';
import { resolveLatchedTriggers } from '../../rules/triggers';
import { frozenPlace, type Place, samePlace } from '../../space/location';
import { hasFlag, ON, setFlag, switchWatchers } from '../../world/fixtures';
import type { ArrivalDefinition } from '../api/definition';
import type { Trigger } from '../compile/mechanisms';
import { familyOf } from '../compile/network';
import type { Cause, Task } from '../context/cascade';
import { requireFinished } from '../context/guard';
import type { Play } from '../context/play';
import type { Landed } from './carry';
import { signalGate } from './gates';

/** Schedules what an entity sets off by coming to rest where it is. */
export function scheduleArrival(play: Play, { row, from, cause }: Landed): void {
  const { rules, world } = play;
  if (rules.effects.length === 0 || world.hypothetical) return;
  const to = world.placeOf(row);
  const family = familyOf(rules, to.container);
  if (!rules.effectSites.has(to.container) && !rules.effectSites.has(family as string)) return;
  const entity = world.entity(row);
  const held = world.containerOf(row).held(world, row);
  const occupied = held.map(({ coord }) => coord).filter((coord) => coord !== undefined);
  const scene = { world: play.reader, from: cameFrom(play, from) };
  const effects = resolveArrival(scene, { entity, to, occupied }, rules.effects);
  if (family !== undefined) {
    effects.push(...resolveArrival(scene, { entity, to: { container: family } }, rules.effects));
    effects.sort((a, b) => (a.priority ?? 0) - (b.priority ?? 0) || a.order - b.order);
  }

  const arrive =
    (arrival: ArrivalDefinition): Task =>
    (tx, by) => {
      // An earlier effect may have moved or removed it.
      const now = world.rowOf(entity.id);
      if (now === null || !samePlace(world.placeOf(now), to)) return;
      play.cascade.cause = play.cascade.record({ type: 'arrived', id: entity.id, effect: arrival.id }, by);
      requireFinished(arrival.run(tx, world.entity(now), scene.from));
    };
  for (const effect of effects) {
    if ('trigger' in effect) scheduleTrigger(play, effect.trigger, cause);
    else play.cascade.schedule(arrive(effect.arrival), cause);
  }
}

/** A slot that the actor does not see is left out, so that being told where a piece came from is never a look. */
function cameFrom({ world, looks }: Play, from: Place): Place {
  const isSlotHidden =
    looks.actor !== 0 && from.coord !== undefined && !(world.container(from.container)!.orderViewers & looks.actor);
  return frozenPlace(isSlotHidden ? { container: from.container } : from);
}

export function scheduleTrigger(play: Play, trigger: Trigger, cause: Cause): void {
  const { world } = play;
  play.cascade.schedule((tx, by) => {
    play.looks.atSwitch(trigger);
    for (const fired of resolveLatchedTriggers([trigger], (item) => hasFlag(world, item, ON))) {
      setFlag(world, fired, ON, true);
      play.cascade.cause = play.cascade.record(
        { type: 'triggered', trigger: fired.id, seenBy: switchWatchers(world, fired) },
        by,
      );
      if (fired.opens) signalGate(play, fired.opens, true, play.cascade.cause);
      requireFinished(fired.definition.run?.(tx));
    }
  }, cause);
}
