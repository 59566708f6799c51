import { mistake, quote } from '../../base/errors';
import { remainingSeats, seatAfter, withSeat } from '../../world/seating';
import type { World } from '../../world/world';
import type { PhaseDefinition } from '../api/flow';
import type { Rulebook } from '../compile/rulebook';
import type { Play } from '../context/play';

export function phaseOf({ phases }: Rulebook, world: World): PhaseDefinition | undefined {
  const name = world.field('phase');
  return name === undefined ? undefined : phases.get(name);
}

export function endTurn(play: Play, next?: string): void {
  const { rules, world, names } = play;
  if (next !== undefined && !remainingSeats(world).includes(names.seat(next))) {
    play.guard.refuse('eliminated', `${quote(next)} has been eliminated, and takes no turn.`);
  }
  const turn = world.field('turn');
  if (turn === null) {
    if (rules.phases.size === 0) throw mistake('this game has no turns to end. Add turns: true to its definition.');
    play.leave({ hook: 'first turn', seat: next });
    return;
  }
  const number = turn.number + 1;
  world.setField('turn', { number, seat: next ?? seatAfter(world, turn.seat) ?? turn.seat });
  if (world.field('barred')) world.setField('barred', undefined);
  if (phaseOf(rules, world)?.onTurnStart) play.leave({ hook: 'turn', number });
}

/** The phase changes once the rule, and whatever it has left before this, is done. */
export function startPhase(play: Play, name = phaseOf(play.rules, play.world)?.next): void {
  if (name === undefined) throw mistake('tx.startPhase needs the name of a phase, since this one has no next.');
  play.names.defined(play.rules.phases, name, 'phase');
  play.leave({ hook: 'start', phase: name });
}

export function done({ rules, world, names, seat }: Play): void {
  const mode = phaseOf(rules, world)?.mode ?? 'turns';
  if (mode === 'turns') throw mistake('tx.done is for a phase of mode "together". Here, use tx.endTurn.');
  world.setField('done', withSeat(world, world.field('done'), names.seat(seat)));
}

/** If the seat has the turn, that passes once the step is otherwise done, so a rule may still end it itself. */
export function eliminate({ world, names }: Play, seat: string): void {
  world.setField('eliminated', withSeat(world, world.field('eliminated'), names.seat(seat)));
}
