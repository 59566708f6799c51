import { messageOf } from '../../../base/errors';
import type { Game } from '../../../game/game';
import { createMatch } from '../../../history/match';
import { fill, html } from '../../stage/dom';
import { describeSetup } from '../setup';
import { type LineUp, startScreen, switchRow } from '../start-screen';
import { gameIn } from './game-module';
import type { Saved } from './session';
import { PACES, Sitting } from './sitting';
import { serveBots } from './worker';

/**
 * The whole program of the page that `waygate play` writes, given the exports of a game's module. In a document it
 * shows the table, in a worker it runs the bots, and anywhere else it only checks that there is a game.
 */
export function playModule(exports: Readonly<Record<string, unknown>>): void {
  const game = gameIn(exports, 'the module');
  if ('importScripts' in globalThis) serveBots(game);
  else if ('document' in globalThis) {
    // The rules name every card, so their text is taken out of the document.
    const script = document.currentScript!;
    script.remove();
    openPage(game, script.textContent!);
  }
}

function openPage(game: Game, script: string): void {
  const key = `waygate:${game.id}:${game.version}`;
  const sit = (saved: Saved): Sitting =>
    new Sitting(game, saved, {
      script,
      keep: (now) => localStorage.setItem(key, JSON.stringify(now)),
      leave() {
        showStart();
        localStorage.removeItem(key);
      },
    });

  function showStart(note?: string): void {
    const pace = switchRow('Bots', Object.keys(PACES), 'Normal');
    const start = async ({ seats, bots, options }: LineUp): Promise<undefined> => {
      const transcript = createMatch(game, { seats, options }).transcript();
      sit({ transcript, options, bots, pace: pace.value(), takers: [] });
    };
    const extra = html('div', 'settings', pace.element, note && html('p', 'note', note));
    document.body.className = '';
    fill(document.body, startScreen(describeSetup(game), start, extra));
  }

  try {
    const saved = localStorage.getItem(key);
    if (saved === null) showStart();
    else sit(JSON.parse(saved));
  } catch (error) {
    showStart(`The last match cannot be taken up again: ${messageOf(error)}`);
  }
}
