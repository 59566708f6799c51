import { mistake } from '../../base/errors';
import type { Errand, PhaseStart } from '../../world/agenda';
import { remainingSeats, seatAfter } from '../../world/seating';
import type { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import type { FlowRequest } from '../context/play';

const isStart = (errand: Errand): errand is PhaseStart => 'hook' in errand && errand.hook === 'start';

/**
 * The errands that wait, in the order in which they will be taken. They are taken out of the state when a step needs
 * them, and those that are left are put back when it ends.
 */
export class Agenda {
  private errands: Errand[];
  /** Those from earlier steps. No view shows them. */
  private readonly inherited: ReadonlySet<Errand>;

  constructor(
    private readonly rules: Rulebook,
    private readonly world: World,
  ) {
    this.errands = [...(world.field('prompts') ?? [])];
    this.inherited = new Set(this.errands);
    // A copy left in the world would go on waiting for a prompt that has been answered.
    if (this.errands.length > 0) world.setField('prompts', undefined);
  }

  get first(): Errand | undefined {
    return this.errands[0];
  }

  /** Whether the phase is going to change. */
  get hasStart(): boolean {
    return this.errands.some(isStart);
  }

  isInherited(errand: Errand): boolean {
    return this.inherited.has(errand);
  }

  shift(): void {
    this.errands.shift();
  }

  /** Adds what a rule has asked for, in its order, either ahead of all that wait or behind them. */
  add(requests: readonly FlowRequest[] | undefined, where: 'ahead' | 'behind'): void {
    const { errands } = this;
    let index = where === 'ahead' ? 0 : errands.length;
    const firstTurns: (string | undefined)[] = [];
    for (const request of requests ?? []) {
      if ('name' in request || request.hook === 'turn' || request.hook === 'end') errands.splice(index++, 0, request);
      else if (request.hook === 'first turn') firstTurns.push(request.seat);
      else index = this.addStart(request, index);
    }
    // These come last, so that a rule may name the first seat before it names the phase.
    for (const seat of firstTurns) {
      const last = errands.findLastIndex(isStart);
      errands[last] = this.withFirstTurn(errands[last] as PhaseStart | undefined, seat);
    }
  }

  /** Drops the starts of turns that wait. They belong to a phase that is over. */
  dropTurns(): void {
    this.errands = this.errands.filter((errand) => !('hook' in errand) || errand.hook !== 'turn');
  }

  save(): void {
    const isOver = this.errands.length === 0 || this.world.field('outcome') !== null;
    this.world.setField('prompts', isOver ? undefined : [...this.errands]);
  }

  /** Adds a change of phase at `index`, or after one that already waits. Gives the index for the next request. */
  private addStart(start: PhaseStart, index: number): number {
    const { errands } = this;
    const last = errands.findLastIndex(isStart);
    const pending = errands[last] as PhaseStart | undefined;
    if (pending?.isDefault) {
      errands[last] = { ...start, ...(pending.seat !== undefined && { seat: pending.seat }) };
      return index;
    }
    // A rule is cutting the phase short. Any sealed orders will never run, so `onEnd` must not be given them.
    if (pending === undefined && !start.isDefault) this.world.setField('orders', undefined);
    const at = Math.max(index, last + 1);
    errands.splice(at, 0, { hook: 'end' }, start);
    return at === index ? index + 2 : index;
  }

  /** Where there is no turn to end, `tx.endTurn` says who starts the phase of turns that is about to begin. */
  private withFirstTurn(pending: PhaseStart | undefined, seat: string | undefined): PhaseStart {
    const { rules, world } = this;
    if (pending === undefined || rules.phases.get(pending.phase)!.mode !== 'turns') {
      throw mistake(
        'tx.endTurn was called in a phase without turns, and none with turns is about to start. Use tx.done.',
      );
    }
    const first = seat ?? seatAfter(world, pending.seat ?? remainingSeats(world)[0]!);
    return first === undefined ? pending : { ...pending, seat: first };
  }
}
