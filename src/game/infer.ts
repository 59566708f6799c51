import type { Game } from './game';

/** The names and shapes of a game, for rules kept outside its definition: `Transaction<TypesOf<typeof game>>`. */
export type TypesOf<G> = G extends Game<infer T, infer _Action> ? T : never;

/** The union of a game's actions, as a client sends them. */
export type ActionOf<G> = G extends Game<infer _T, infer Action> ? Action : never;
