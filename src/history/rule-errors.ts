import { mistake, quote, type Refusal, refusal } from '../base/errors';
import type { GameState, GameTypes, Step } from '../game/api/types';
import { requireKnownPhase } from '../game/compile/check-flow';
import { mayHideAnything } from '../game/context/hidden';
import type { Play } from '../game/context/play';
import { PASSING_THE_TURN, type Runner } from '../game/flow/advance';
import { endTurn } from '../game/flow/turns';
import type { Game } from '../game/game';
import type { RuleRunner } from '../game/runner';
import { World } from '../world/world';

type OnError = (error: unknown) => void;

export const RULE_ERROR = /* @__PURE__ */ refusal('rule_error', "The game's rules failed. The cause has been logged.");

/**
 * The same game for a server, where a throw must not tell a seat anything for free. Its `step` gives what a rule throws to
 * `onError`. The action is then refused as `rule_error` or, if the throw may have depended on something hidden, fizzles.
 */
export function catchRuleErrors<T extends GameTypes, Action>(game: Game<T, Action>, onError: OnError): Game<T, Action>;
export function catchRuleErrors(game: Game, onError: OnError): Game {
  if (game?.rules === undefined) throw mistake(`catchRuleErrors needs a game from defineGame, not ${quote(game)}.`);
  if (typeof onError !== 'function') throw mistake(`onError is a function, not ${quote(onError)}.`);
  const step: Game['step'] = (state, action) => {
    // These throw on a state that is not this game's, which is no fault of its rules.
    game.waitingOn(state);
    return caughtStep(game, requireKnownPhase(game.rules, state), action, onError);
  };
  return Object.freeze({ ...game, step, uncaught: game.uncaught ?? game });
}

/** Rules are deterministic, so a step that throws can be taken again with more care, in a recheck too. */
export function caughtStep(game: Game, state: GameState, action: unknown, onError: OnError): Step | Refusal {
  const { rules, engine } = game;
  const stepAsUsual = (): Step | Refusal => withViews(game, engine.step(state, action));
  try {
    return stepAsUsual();
  } catch (error) {
    onError(error);
  }
  // A throw that does not come again, such as a full stack, must not be recorded: no recheck could confirm it.
  const again = orRuleError(stepAsUsual);
  if (again !== RULE_ERROR) return again;
  const lenient = lenientRunner(engine.runner);
  const stepBy = (runner: RuleRunner): Step | Refusal => variantOf(engine, { runner }).step(state, action);
  // Whether anything in the step, hooks and other seats' orders included, could have depended on what the actor cannot see.
  const hasLooked = ({ seat }: Play): boolean => {
    if (mayHideAnything(rules, new World(rules.schema, state), rules.schema.seats.bitOf(seat))) return true;
    const whole = orRuleError(() => stepBy(lenient));
    return whole.ok && whole.look !== null;
  };
  // If the action's own rule goes through, the throw came from what follows it, and the action answers for that.
  const perform: RuleRunner['perform'] = (...args) => {
    const play = lenient.perform(...args);
    if ('code' in play || play.guard.refusal) return play;
    if (hasLooked(play)) play.looks.take('what follows from the action');
    return refuse(play);
  };
  return orRuleError(() => withViews(game, stepBy(variantOf(lenient, { perform }))));
}

/** A game's `derive` is a rule too, and runs on what each viewer sees. */
function withViews(game: Game, step: Step | Refusal): Step | Refusal {
  if (step.ok && game.rules.derive) {
    for (const viewer of [...(step.state.seats ?? game.seats), null]) game.delta(step, viewer);
  }
  return step;
}

/** A runner for which a throw is a refusal, so that an order or a hook that throws is dropped. */
function lenientRunner(strict: RuleRunner): RuleRunner {
  const lenient: RuleRunner = variantOf<RuleRunner & Pick<Runner, 'dropHook'>>(strict, {
    run(world, seat, rule, ...rest) {
      let running: Play;
      const noted: typeof rule = (tx, play) => {
        running = play;
        return rule(tx, play);
      };
      try {
        return strict.run(world, seat, noted, ...rest);
      } catch {
        return refuse(running!);
      }
    },
    runStored: (...args) => orRuleError(() => strict.runStored.apply(lenient, args)),
    canAnswer: (...args) => orRuleError(() => strict.canAnswer(...args)) === true,
    dropHook,
  });
  return lenient;
}

/** Everyone is told, since the game goes on without something that its rules call for. */
function dropHook(play: Play, hook: Play, name: string): void {
  const { world, cascade } = play;
  const { code, message } = RULE_ERROR;
  world.setField('random', hook.world.field('random'));
  play.absorbLooks(hook);
  cascade.record({
    type: 'dropped',
    action: name,
    code,
    message,
    detail: message,
    seenBy: world.schema.seats.everyone,
  });
  if (name === PASSING_THE_TURN) endTurn(play);
}

function refuse(play: Play): Play {
  play.guard.refusal = RULE_ERROR;
  play.guard.isAuthored = true;
  return play;
}

function orRuleError<Result>(run: () => Result): Result | Refusal {
  try {
    return run();
  } catch {
    return RULE_ERROR;
  }
}

/** An object with some members replaced. A subclass would put the whole engine in the bundle of every client. */
function variantOf<Base extends object>(base: Base, members: Partial<Base>): Base {
  return Object.assign(Object.create(base), members);
}
