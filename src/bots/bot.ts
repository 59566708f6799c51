import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import { jsonEqual, own } from '../base/json';
import { keyedState } from '../base/random';
import type { BotAdvice } from '../game/api/bots';
import type { GameState, GameTypes } from '../game/api/types';
import { checkAdvice } from '../game/compile/advice';
import { phaseOf } from '../game/flow/turns';
import type { Game } from '../game/game';
import { emptyWorldOf, writePosition } from '../game/position/write-position';
import type { Delta, View } from '../view/types';
import type { Order } from '../world/agenda';
import type { World } from '../world/world';
import type { Bot, BotOptions, ThinkOptions } from './api';
import { Dice } from './dice';
import { legalMove, makesLook, randomMove } from './legal-move';
import { Memory } from './memory';
import { type Move, sendable } from './move-finder';
import { readFeed } from './random-bot';
import { Rehearsals } from './rehearsals';
import { cannotGuess, Sampler } from './sampler';
import { type Considered, Search } from './search';
import { Trail } from './trail';

/** How long `think` works before it lets the event loop run, in milliseconds. */
const SLICE = 15;

/** A bot that searches. It is given a view and deltas, and never a state, so it cannot cheat. */
export function createBot<T extends GameTypes, Action>(game: Game<T, Action>, options: BotOptions<T>): Bot<T, Action> {
  return new SearchingBot(game as unknown as Game, options as unknown as BotOptions) as unknown as Bot<T, Action>;
}

class SearchingBot implements Bot {
  considered: readonly Considered<Move>[] = [];
  readonly #game: Game;
  readonly #seat: string;
  readonly #seed: string;
  readonly #iterations: number;
  readonly #advice: BotAdvice;
  readonly #memory: Memory;
  readonly #trail: Trail;
  readonly #rehearsals: Rehearsals;
  #sampler: Sampler | undefined;
  #samples = 0;
  /** A lone seat's move that is refused after a look brings no delta. These are the moves that may have gone that way. */
  #doubted: Move[] = [];

  constructor(game: Game, given: BotOptions) {
    requireKnownKeys(
      given,
      ['view', 'deltas', 'seed', 'iterations', 'options', 'evaluate', 'imagine', 'depth'],
      'createBot',
    );
    const { view, seat, seed, deltas } = readFeed(game, given);
    const { advice } = game.rules;
    const { iterations = 1000, evaluate = advice.evaluate, imagine = advice.imagine, depth = advice.depth } = given;
    this.#game = game;
    this.#seat = seat;
    this.#seed = seed;
    this.#iterations = requireInteger(iterations, 1, 'iterations');
    this.#advice = checkAdvice({ evaluate, imagine, depth }, 'createBot');
    this.#memory = new Memory(game.rules.schema, view);
    this.#trail = new Trail(game, view);
    this.#rehearsals = new Rehearsals(game, view, seed, given.options);
    for (const delta of deltas) this.observe(delta);
  }

  get view(): View {
    return this.#memory.view;
  }

  readonly observe = (delta: Delta): void => {
    this.#memory.observe(delta);
    this.#trail.add(this.view);
    this.#sampler = undefined;
    this.#samples = 0;
    this.#doubted = [];
  };

  sample(): GameState {
    const dice = new Dice(`${this.#seed} ${this.#memory.age} sample ${this.#samples++}`);
    const world = this.#sampled(dice);
    const state = world.snapshot();
    const { done = [], prompt } = this.view;
    if (phaseOf(this.#game.rules, world)?.mode !== 'sealed' || prompt) return state;
    const orders = done.toSorted().flatMap((seat): [string, Order][] => {
      const order = own(state.orders ?? {}, seat) ?? randomMove(this.#game, { ...state, done: undefined }, seat, dice);
      return order
        ? [[seat, { ...(order.payload !== undefined && { payload: order.payload }), type: order.type }]]
        : [];
    });
    if (orders.length > 0) world.setField('orders', Object.fromEntries(orders));
    return world.snapshot();
  }

  choose(): Move | null {
    const { search, finish } = this.#begin();
    while (search && search.iterations < this.#iterations) search.iterate();
    return finish();
  }

  async think(options: ThinkOptions = {}): Promise<Move | null> {
    requireKnownKeys(options, ['ms', 'iterations', 'signal'], 'think');
    const { ms = Infinity, signal, iterations = options.ms === undefined ? this.#iterations : undefined } = options;
    if (typeof ms !== 'number' || !(ms >= 0)) throw mistake(`ms is a number, 0 or more, not ${quote(ms)}.`);
    const most = iterations === undefined ? Infinity : requireInteger(iterations, 1, 'iterations');
    const end = performance.now() + ms;
    for (;;) {
      const { age } = this.#memory;
      const { search, finish } = this.#begin();
      while (this.#memory.age === age) {
        const pause = Math.min(end, performance.now() + SLICE);
        do search?.iterate();
        while (search && search.iterations < most && performance.now() < pause);
        if (!search || search.iterations >= most || performance.now() >= end || signal?.aborted) return finish();
        await new Promise((resume) => setTimeout(resume));
      }
    }
  }

  /** The search for the view as it is, if there is a choice to make, and a way to get the move from it. */
  #begin(): { search?: Search; finish(): Move | null } {
    const game = this.#game;
    const seat = this.#seat;
    this.considered = [];
    if (!this.view.waitingOn.includes(seat)) return { finish: () => null };
    // What is legal follows from the view alone, so a move is taken from this state, which holds no guess.
    const supposed = game.suppose(this.view);
    const [first, second] = game.moves(supposed, seat);
    if (second === undefined) return { finish: () => (first as Move | undefined) ?? null };

    const dice = new Dice(`${this.#seed} ${this.#memory.age}`);
    if (this.#guessing().guesses.length > 0) this.#sampled(dice);
    const search = new Search(game, seat, this.#guessing(), dice, this.#advice);
    const finish = (): Move | null => {
      this.considered = search.considered();
      const leadsBack = (move: Move): boolean => this.#trail.leadsBack(supposed, move);
      const isDoubted = (move: Move): boolean => this.#doubted.some((other) => jsonEqual(other, sendable(move)));
      const best = (isShunned: typeof isDoubted) => legalMove(game, supposed, seat, search.best(), isShunned);
      const move = best((move) => isDoubted(move) || leadsBack(move)) ?? best(isDoubted) ?? (first as Move);
      if (this.view.seats.length === 1 && makesLook(game, supposed, move)) this.#doubted.push(move);
      return move;
    };
    return { search, finish };
  }

  #guessing(): Sampler {
    this.#sampler ??= new Sampler(this.#game.rules, this.#memory, this.#rehearsals, this.#advice.imagine);
    return this.#sampler;
  }

  /** A sample, which has been checked against the view. */
  #sampled(dice: Dice): World {
    const game = this.#game;
    const world = emptyWorldOf(game.rules, keyedState(Object.values(dice.state()).join()));
    writePosition(game.rules, world, this.#guessing().next(dice), this.view);
    const view = game.view(world.snapshot(), this.#seat);
    const keys = Object.keys({ ...view, ...this.view }) as (keyof View)[];
    const part = keys.find((key) => !jsonEqual(view[key], this.view[key]));
    if (part === undefined) return world;
    if (this.#advice.imagine)
      throw mistake(`imagine changed view.${part}. It may change only what the seat cannot see.`);
    throw cannotGuess(`what is hidden in a way that leaves view.${part} as it is`);
  }
}
