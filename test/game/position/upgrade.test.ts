import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { at, createMatch, loadSnapshot, pile, recheckTranscript, referee, resumeMatch } from 'waygate';
import { definition } from '../../../golden/format-1/game';
import heist from '../../../golden/format-1/heist/game';
import siege from '../../../golden/format-1/siege/game';
import { ferry, south, variant } from '../../history/fixture';

const frozen = (path) => readFileSync(new URL(`../../../golden/format-1/${path}`, import.meta.url), 'utf8');

test.each<any>([
  ['.', ferry],
  ['siege', siege],
  ['heist', heist],
])('the format 1 snapshot in %s moves to edition 2 by its position', (folder, game) => {
  const { state }: any = loadSnapshot(game, frozen(`${folder}/snapshot.json`));
  const moved = game.init({ position: game.positionOf(state) });
  expect([state.edition, moved.edition]).toEqual([undefined, 2]);
  expect(game.view(moved, referee)).toEqual(game.view(state, referee));
  expect(game.positionOf(moved)).toMatchObject(game.positionOf(state));
});

test('a running format 1 match moves to rules with another layout, and plays on', () => {
  const running = resumeMatch(ferry, `${frozen('transcript.jsonl').split('\n').slice(0, 12).join('\n')}\n`);
  const next = variant({
    version: 2,
    containers: { ...definition.containers, ashes: pile() },
    vars: { lastRoll: 0 },
    resources: { gold: { start: 7 } },
    actions: { burn: (tx, id) => tx.move(tx.own(id).id, 'ashes') },
  });
  const position = ferry.positionOf(running.state);
  expect(() => createMatch(next, { position })).toThrow('position.vars.rolled: there is no such key');

  position.vars = { lastRoll: position.vars.rolled };
  const continues = running.close();
  const match = createMatch(next, { position, continues });
  const { containers, ...rest } = ferry.view(running.state, 'south');
  expect(next.view(match.state, 'south')).toMatchObject({ ...rest, containers, vars: { lastRoll: 4 } });
  expect(next.contents(match.state, 'deck')).toEqual(ferry.contents(running.state, 'deck'));
  expect(match.dispatch(south('burn', 'lurker')).ok).toBe(true);
  expect(match.dispatch(south('move', { id: 'miller', to: at('roads', 'mill') })).ok).toBe(true);
  expect(next.view(match.state, 'south').resources).toEqual({ gold: { south: 1 } });
  expect(recheckTranscript(next, match.transcript())).toMatchObject({
    ok: true,
    steps: 2,
    fromPosition: { continues },
  });
});
