import { mistake, quote, type Refusal } from '../../base/errors';
import { own, sortedEntries } from '../../base/json';
import { type Errand, isAsk, type Order, type PhaseStart, type Prompt } from '../../world/agenda';
import { remainingSeats, seatsInPlay, waitingOn } from '../../world/seating';
import type { World } from '../../world/world';
import type { Transaction } from '../api/transaction';
import type { Play } from '../context/play';
import { Agenda } from './agenda';
import { costsOf, keepCosts, refusalToTell, UNEXPLAINED } from './fizzle';
import { endTurn, phaseOf } from './turns';

/** How the flow has rules run. */
export interface Runner {
  run(world: World, seat: string | null, hook: (tx: Transaction, play: Play) => unknown): Play;
  /** Runs, in a layer, a sealed order or an action left with `tx.later`. A refusal means that its rule did not start. */
  runStored(world: World, seat: string | null, order: Order, context?: Prompt['context']): Play | Refusal;
  canAnswer(world: World, prompt: Prompt & { readonly seat: string }): boolean;
  /** Goes on without a hook that was refused. Without this, the step throws. */
  dropHook?(play: Play, hook: Play, name: string): void;
}

/** The engine's own hook, which takes the turn from an eliminated seat. */
export const PASSING_THE_TURN = 'passing the turn';

/**
 * Does all that follows from an action, until the game waits for a seat or is over. Nothing here can refuse the action.
 * `isAnswer` says that the action answered the first prompt.
 */
export function advance(play: Play, runner: Runner, isAnswer: boolean): void {
  const { world } = play;
  const isIdle = !play.requests && !world.field('prompts') && !world.field('done') && !world.field('eliminated');
  if (isIdle) return;
  const flow = new Advance(play, runner);
  if (isAnswer) flow.agenda.shift();
  flow.agenda.add(play.requests, isAnswer ? 'ahead' : 'behind');
  flow.run();
}

/** `advance` for a setup, which first has the first phase started. */
export function begin(play: Play, runner: Runner): void {
  const { firstPhase } = play.rules;
  if (firstPhase !== undefined) play.world.setField('prompts', [{ hook: 'start', isDefault: true, phase: firstPhase }]);
  const flow = new Advance(play, runner);
  flow.agenda.add(play.requests, 'behind');
  flow.run();
}

/** How many of the last errands the report of a loop names. */
const LOOP_SHOWN = 8;

class Advance {
  readonly agenda: Agenda;
  private readonly world: World;

  constructor(
    private readonly play: Play,
    private readonly runner: Runner,
  ) {
    this.world = play.world;
    this.agenda = new Agenda(play.rules, play.world);
  }

  run(): void {
    const { agenda, world, play } = this;
    const taken: Errand[] = [];
    while (world.field('outcome') === null) {
      const errand = agenda.first;
      if (errand === undefined) {
        if (this.moveOn()) continue;
        break;
      }
      if (agenda.isInherited(errand)) play.looks.take('a prompt that was waiting');
      if (isAsk(errand) && this.awaitsAnswer(errand)) break;
      if (taken.push(errand) > play.rules.maxJobs) throw loopIn(taken);
      agenda.shift();
      if ('name' in errand) {
        if (errand.later) this.runStored(errand.seat, { type: errand.name }, errand.context);
      } else if (errand.hook === 'start') this.startPhase(errand);
      else if (errand.hook === 'end') this.endPhase();
      else this.startTurn(errand.number);
    }
    agenda.save();
  }

  private awaitsAnswer(prompt: Prompt & { readonly seat: string }): boolean {
    if (!remainingSeats(this.world).includes(prompt.seat)) return false;
    if (prompt.seat !== this.play.seat) this.play.looks.atEverything('whether another seat has an answer');
    return this.runner.canAnswer(this.world, prompt);
  }

  /**
   * Where the game would wait for nobody, this ends it if no seat remains, passes the turn of an eliminated seat, or ends
   * a phase in which all are done. False if there is a seat to wait for.
   */
  private moveOn(): boolean {
    const { world, play } = this;
    if (waitingOn(world).length > 0) return false;
    if (remainingSeats(world).length === 0) {
      world.setField('outcome', { winners: [] });
      return true;
    }
    if (world.field('turn') !== null) {
      this.runHook(PASSING_THE_TURN, play.seat, (_, hook) => endTurn(hook));
      return true;
    }
    const { mode, next = world.field('phase')! } = phaseOf(play.rules, world)!;
    this.agenda.add([{ hook: 'start', isDefault: true, phase: next }], 'ahead');
    if (mode === 'sealed') this.runOrders();
    return true;
  }

  private runOrders(): void {
    const { world, play } = this;
    if (seatsInPlay(world).length > 1) play.looks.take('the sealed orders');
    // Prompts wait until every order has run, and then come in the order in which they were made.
    const requests: NonNullable<Play['requests']> = [];
    const given = world.field('orders') ?? {};
    const ran: Record<string, Order> = {};
    for (const seat of seatsInPlay(world)) {
      const order = own(given, seat);
      const isDue = order && world.field('outcome') === null && remainingSeats(world).includes(seat);
      if (isDue && this.runStored(seat, order, undefined, requests)) ran[seat] = order;
    }
    world.setField('orders', Object.fromEntries(sortedEntries(ran)));
    this.agenda.add(requests, 'ahead');
  }

  /**
   * Runs a sealed order or an action left with `tx.later`. One that is refused is dropped, and its seat is told.
   * What it asks of the flow is collected in `held`, or without that goes ahead of all that waits.
   */
  private runStored(seat: string | null, order: Order, context?: Prompt['context'], held?: Play['requests']): boolean {
    const { play, world } = this;
    const part = this.runner.runStored(world, seat, order, context);
    if (!('code' in part) && part.guard.refusal === undefined) {
      play.absorb(part);
      if (held) held.push(...(part.requests ?? []));
      else this.agenda.add(part.requests, 'ahead');
      return true;
    }
    let told: { code: string; message: string } = 'code' in part ? part : refusalToTell(part);
    if (!('code' in part)) {
      // As in a fizzle. The refusal may tell of a draw, which must not come up again.
      const costs = costsOf(part);
      if (costs) keepCosts(play, seat, costs);
      // An order has cost its seat the phase, but an action left for later may have cost nothing.
      if (costs && !held) told = UNEXPLAINED;
      play.absorbLooks(part);
    }
    const { code, message } = told;
    const detail = 'code' in part ? message : part.guard.refusal!.message;
    const seenBy = world.schema.seats.only(seat);
    play.cascade.record({ type: 'dropped', action: order.type, code, message, detail, seenBy });
    return false;
  }

  private endPhase(): void {
    const { world, play } = this;
    const onEnd = phaseOf(play.rules, world)?.onEnd;
    if (onEnd) this.runHook('onEnd', play.seat, (tx) => onEnd(tx, world.field('orders') ?? {}));
  }

  /** From one phase of turns to another, the turn stays with the seat that has it, unless another was named. */
  private startPhase({ phase: name, seat }: PhaseStart): void {
    const { world, play } = this;
    const { mode, onStart, onTurnStart } = play.rules.phases.get(name)!;
    const current = world.field('turn') ?? { number: 1, seat: remainingSeats(world)[0] ?? seatsInPlay(world)[0]! };
    const turn = mode === 'turns' ? { number: current.number, seat: seat ?? current.seat } : null;
    world.setField('phase', name);
    world.setField('turn', turn);
    world.setField('done', undefined);
    world.setField('orders', undefined);
    world.setField('barred', undefined);
    play.cascade.record({ type: 'phase', phase: name });
    this.agenda.dropTurns();
    if (turn && onTurnStart) this.agenda.add([{ hook: 'turn', number: turn.number }], 'ahead');
    // Triggers that watch the state are asked after a hook, so they need one even if it does nothing.
    if (onStart || play.rules.watchers.length > 0) this.runHook('onStart', play.seat, (tx) => onStart?.(tx));
  }

  /** A turn that has been passed on, or whose phase is over, before it could begin has no start. */
  private startTurn(number: number): void {
    const { world, play } = this;
    const turn = world.field('turn');
    const onTurnStart = phaseOf(play.rules, world)?.onTurnStart;
    const begins = turn?.number === number && !this.agenda.hasStart && remainingSeats(world).includes(turn.seat);
    if (begins && onTurnStart) this.runHook('onTurnStart', turn.seat, onTurnStart as (tx: Transaction) => void);
  }

  private runHook(name: string, seat: string | null, hook: (tx: Transaction, play: Play) => unknown): void {
    const { world, play } = this;
    const part = this.runner.run(world.layer(), seat, hook);
    const { refusal } = part.guard;
    if (refusal === undefined) {
      play.absorb(part);
      this.agenda.add(part.requests, 'ahead');
    } else if (this.runner.dropHook) this.runner.dropHook(play, part, name);
    else {
      throw mistake(
        `${name} of phase ${quote(world.field('phase'))} was refused (${refusal.code}): ${refusal.message}`,
      );
    }
  }
}

function loopIn(taken: readonly Errand[]): TypeError {
  const names = taken.slice(-LOOP_SHOWN).map((errand) => {
    if ('name' in errand) return `${errand.later ? 'later' : 'ask'} ${quote(errand.name)}`;
    return errand.hook === 'start'
      ? `start of ${quote(errand.phase)}`
      : errand.hook === 'end'
        ? 'onEnd'
        : 'onTurnStart';
  });
  return mistake(
    `hooks and prompts ran ${taken.length - 1} times in one step, and are in a loop: … → ${names.join(' → ')}. ` +
      'End the game or wait for a seat, or raise maxJobs.',
  );
}
