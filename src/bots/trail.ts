import { jsonEqual } from '../base/json';
import type { GameState } from '../game/api/types';
import type { Game } from '../game/game';
import type { View } from '../view/types';
import { type Move, sendable } from './move-finder';

const MOST_VIEWS = 64;

/** The views that a seat has had since the game began to wait for it. A search that is losing would gladly circle among them. */
export class Trail {
  private views: View[];

  constructor(
    private readonly game: Game,
    first: View,
  ) {
    this.views = [first];
  }

  /** Coming back to a view, as an undo does, forgets those after it. */
  add(view: View): void {
    if (!view.waitingOn.includes(view.seat!)) {
      this.views = [];
      return;
    }
    const index = this.views.findIndex((earlier) => jsonEqual(earlier, view));
    this.views = [...(index < 0 ? this.views.slice(-MOST_VIEWS) : this.views.slice(0, index)), view];
  }

  /** Whether a move is sure to bring one of the views back. `supposed` has the latest. */
  leadsBack(supposed: GameState, move: Move): boolean {
    try {
      const step = this.game.step(supposed, sendable(move));
      if (!step.ok || step.look !== null) return false;
      const view = this.game.view(step.state, move.seat);
      return this.views.some((earlier) => jsonEqual(earlier, view));
    } catch {
      // After a look, a rule may stumble on the blanks of a supposed state.
      return false;
    }
  }
}
