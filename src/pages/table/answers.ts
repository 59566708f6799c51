import { isObject } from '../../base/json';
import type { Offer } from '../../game/api/offers';
import type { GameState, GameView } from '../../game/api/types';
import type { Game } from '../../game/game';
import { isCell, isPlace } from '../../space/location';
import type { SeatEvent, View } from '../../view/types';
import { movementsIn } from '../stage/scene';
import { withPick } from './drafts';
import type { Draft, SeatQuestions } from './seat';

const NO_OFFER: Offer = { choice: '', options: [] };
/** A preview gives up on an action that needs more picks than this. */
const MOST_PICKS = 20;

/** Answers the table from a seat's view alone, so that no answer can tell a secret. */
export function answersFor(game: Game, currentView: () => View | GameView): SeatQuestions {
  let supposed: { view: unknown; state: GameState } | undefined;
  const world = (): { seat: string; state: GameState } | undefined => {
    const view = currentView() as GameView;
    if (view.seat === null) return undefined;
    if (supposed?.view !== view) supposed = { view, state: game.suppose(view) };
    return { seat: view.seat, state: supposed.state };
  };
  const options = (draft: Draft): Offer | null => {
    const here = world();
    if (here === undefined || !isDraft(draft)) return NO_OFFER;
    return game.options(here.state, { type: draft.type, seat: here.seat, payload: draft.payload });
  };

  /** The draft with the first option for each choice that is left. */
  const completed = (draft: Draft): Draft | undefined => {
    let offer = options(draft);
    for (let picks = 0; offer !== null; picks++) {
      if (offer.options.length === 0 || picks === MOST_PICKS) return undefined;
      draft = withPick(draft, offer, offer.options[0]!);
      offer = options(draft);
    }
    return draft;
  };

  const preview = (draft: Draft): SeatEvent[] => {
    const values = Object.values((isDraft(draft) && draft.payload) || {});
    const namesPlace = isPlace(values.at(-1)) || isCell(values.at(-1));
    const whole = namesPlace ? completed(draft) : options(draft) === null ? draft : undefined;
    if (whole === undefined) return [];
    const { seat, state } = world()!;
    const step = game.step(state, { type: whole.type, seat, payload: whole.payload });
    // After a look, the supposed world is a guess. It is good only for the way to a place that the seat chose.
    if (!step.ok || step.fizzled || (step.look !== null && !namesPlace)) return [];
    const movements = movementsIn(game.delta(step, seat).events).filter(({ type }) => type !== 'conveyed');
    const traveller = movements.find(({ id }) => values.includes(id)) ?? movements[0];
    return movements.filter(
      (movement) => movement === traveller || (movement.id !== null && movement.id === traveller?.id),
    );
  };

  return {
    outline: async () => game.outline({ view: currentView() as GameView }),
    async actions() {
      const here = world();
      return here ? game.actions(here.state, here.seat) : [];
    },
    options: async (draft) => options(draft),
    // A rule may stumble on the blanks of a supposed world, and a preview is only a courtesy.
    preview: (draft) => new Promise<SeatEvent[]>((resolve) => resolve(preview(draft))).catch(() => []),
  };
}

function isDraft(value: unknown): value is Draft {
  return isObject(value) && typeof value.type === 'string' && (value.payload === undefined || isObject(value.payload));
}
