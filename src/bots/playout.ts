import type { Position } from '../game/api/position';
import type { Game } from '../game/game';
import { emptyWorldOf, writePosition } from '../game/position/write-position';
import type { View } from '../view/types';
import { waitingOn } from '../world/seating';
import type { WorldState } from '../world/state';
import type { Dice } from './dice';
import { FlatWorld } from './flat-world';
import { atRandom, type Chooser, type Move, MoveFinder } from './move-finder';

/** A game that is played in place. Its steps are the engine's own, with no state, patches or deltas made of them. */
export class Playout {
  readonly world: FlatWorld;
  readonly random: Chooser;
  private readonly finder: MoveFinder;
  private readonly open = (): FlatWorld => this.world.undo();

  /** Without a state, it is empty until it is given a position. */
  constructor(
    private readonly game: Game,
    private readonly dice: Dice,
    state: WorldState = emptyWorldOf(game.rules).base,
  ) {
    this.world = new FlatWorld(game.rules.schema, state);
    this.random = atRandom(dice);
    this.finder = new MoveFinder(game.rules, this.world, (move) => this.take(move));
  }

  /** Starts an empty playout again, from a position. */
  load(position: Position, view?: View): void {
    writePosition(this.game.rules, this.world.undo(0), position, view);
    this.reseed();
  }

  /** Gives the world dice that have not been rolled. */
  reseed(): void {
    this.world.setField('random', this.dice.state());
    this.world.settle();
  }

  /** Takes a move whose action is open to its seat, and whose payload is made of options. False if it is refused. */
  take(move: Move): boolean {
    const { engine, rules } = this.game;
    const isRefused = 'code' in engine.take(this.open, rules.actions.get(move.type)!, move, true);
    if (isRefused) this.world.undo();
    else this.world.settle();
    return !isRefused;
  }

  /** Makes a move for a seat, if it has one. */
  play(seat: string, chooser: Chooser = this.random): Move | undefined {
    return this.finder.find(seat, chooser);
  }

  /** Makes a move for any seat that the game waits for. Undefined if it is over, or none of them has a move. */
  step(chooserOf?: (seat: string) => Chooser): Move | undefined {
    const seats = waitingOn(this.world);
    const first = this.dice.below(seats.length);
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[(first + i) % seats.length]!;
      const move = this.play(seat, chooserOf?.(seat));
      if (move) return move;
    }
    return undefined;
  }
}
