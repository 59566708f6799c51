import { mistake } from '../base/errors';
import { jsonEqual, sortedEntries } from '../base/json';
import type { Position } from '../game/api/position';
import type { GameState } from '../game/api/types';
import type { Game } from '../game/game';
import { positionOf } from '../game/position/position-of';
import type { View } from '../view/types';
import { World } from '../world/world';
import { Dice } from './dice';
import { hideoutOf, type Sighted } from './places';
import { Playout } from './playout';

/** An entity as one of the bot's own matches began with it. */
export interface Starter extends Sighted {
  readonly hideout: string;
  readonly isHidden: boolean;
}

/** How many setups are tried for one that deals the seat the variables that it really has, such as a role. */
const TRIES = 8;
const LONGEST = 400;

/** Matches that a bot starts for itself, to learn what a game is made of and what its hidden values look like. */
export class Rehearsals {
  private readonly openings: GameState[] = [];

  constructor(
    private readonly game: Game,
    private readonly firstView: View,
    private readonly seed: string,
    private readonly options: unknown,
  ) {}

  /** The entities after the setup of the match with this number. */
  starters(number: number): Starter[] {
    const { schema } = this.game.rules;
    const world = new World(schema, this.opening(number));
    const viewer = schema.seats.bitOf(this.firstView.seat);
    return world.byId(world.filled('entities')).map((row) => {
      const place = world.placeOf(row);
      return {
        entity: world.entity(row),
        place,
        hideout: hideoutOf(schema, place),
        isHidden: !world.knows(viewer, row),
      };
    });
  }

  /** The match with this number, played at random until it has come as far as a view. */
  playedTo(number: number, { phase, turn }: View): Position {
    const playout = new Playout(this.game, new Dice(`${this.seed} ${number}`), this.opening(number));
    const { world } = playout;
    const isThere = (): boolean =>
      (world.field('phase') ?? null) === phase && (world.field('turn')?.number ?? 0) >= (turn?.number ?? 0);
    playout.reseed();
    for (let steps = 0; steps < LONGEST && !isThere() && playout.step(); ) steps++;
    return positionOf(this.game.rules, world);
  }

  private opening(number: number): GameState {
    const { seat, seatVars } = this.firstView;
    for (let i = 1; this.openings[number] === undefined; i++) {
      const state = this.init(`${this.seed} ${number} ${i}`);
      if (i === TRIES || jsonEqual(state.seatVars[seat!], seatVars)) this.openings[number] = state;
    }
    return this.openings[number];
  }

  private init(seed: string): GameState {
    const { game, options, firstView } = this;
    try {
      return game.init({ seed, seats: firstView.seats, options });
    } catch (cause) {
      if (options !== undefined || game.optionsSchema === undefined) throw cause;
      const error = mistake(
        "a bot cannot guess the match's options, and its own setup failed without them. Pass options.",
      );
      throw Object.assign(error, { cause });
    }
  }
}

/** Every entity of a position. */
export function entitiesIn({ containers }: Position): Sighted[] {
  return sortedEntries(containers).flatMap(([container, list]) =>
    list!.map(({ entity, at: coord }) => ({
      entity,
      place: coord === undefined ? { container } : { container, coord },
    })),
  );
}
