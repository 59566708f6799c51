import type { GameWorld } from './api/game-world';
import type { Seen } from './api/reader';
import type { Transaction } from './api/transaction';
import type { Game } from './game';

/** The names and shapes of a world or a game. Rules take them from the world, since the game's type depends on its rules. */
export type TypesOf<Source> =
  Source extends GameWorld<infer T> ? T : Source extends Game<infer T, infer _Action> ? T : never;

/** `tx` for a helper that any rule may call: the setup, a hook, an effect or an action. Its `seat` may be null. */
export type TransactionOf<Source> = Transaction<TypesOf<Source>, TypesOf<Source>['seat'] | null>;

/** `seen` for a helper that any choice, `derive` or rule (with `tx.seen`) may call. Its `seat` may be null. */
export type SeenOf<Source> = Seen<TypesOf<Source>, TypesOf<Source>['seat'] | null>;

/** The union of a game's actions, as a client sends them. */
export type ActionOf<G> = G extends Game<infer _T, infer Action> ? Action : never;
