import { mistake, quote, refusal } from '../base/errors';
import { isObject } from '../base/json';
import { HostError } from '../client/http';
import type { Game } from '../game/game';

/** The games that a host runs, in all their versions. */
export class Catalog {
  private readonly games: readonly Game[];

  constructor(games: readonly unknown[]) {
    if (!Array.isArray(games) || games.length === 0 || !games.every((game) => isObject(game) && 'step' in game)) {
      throw mistake('games is a list of at least one result of defineGame.');
    }
    this.games = [...(games as Game[])];
    const twin = this.games.find((game) => this.find(game.id, game.version) !== game);
    if (twin)
      throw mistake(`two games are version ${twin.version} of ${quote(twin.id)}. Raise the newer one's version.`);
  }

  /** The newest version of each game, in the order given. */
  newest(): Game[] {
    return [...new Set(this.games.map(({ id }) => this.find(id)))];
  }

  /** Without a version, the newest. */
  find(id: unknown, version?: number): Game {
    const matching = this.games.filter((game) => game.id === id && (version ?? game.version) === game.version);
    const [found] = matching.sort((a, b) => b.version - a.version);
    if (found) return found;
    const name = version === undefined ? `game ${quote(id)}` : `version ${version} of the game ${quote(id)}`;
    throw new HostError(refusal('unknown_game', `This host has no ${name}.`));
  }
}
