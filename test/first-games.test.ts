import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { recheckTranscript } from 'waygate';
import { joinMatch, openMatch } from 'waygate/client';
import { createHost, memoryStore } from 'waygate/host';
import { playtest } from 'waygate/testing';
import { tablePage } from '../src/cli/play';
import { blocksOf, examplesOf, pageText } from './support/markdown';

mkdirSync('out', { recursive: true });
const folder = resolve(mkdtempSync(join('out', 'first-games-')));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const gameAt = async (path) => (await import(path)).default;

test("the README's game passes a playtest and makes a page", async () => {
  const path = save('readme.ts', examplesOf(pageText('README.md'))[0].code.join('\n'));
  expect(playtest(await gameAt(path), { games: 30 }).faults).toEqual([]);
  expect(await tablePage(path)).toContain('thin-ice');
});

describe('the tutorial', () => {
  const blocks = blocksOf(pageText('docs/tutorial.md'));
  const textsOf = (wanted) => blocks.filter(({ language }) => language === wanted).map(({ code }) => code.join('\n'));
  const [draft, bots] = textsOf('ts');
  const [printedFault, printedWinner] = textsOf('text');

  function applyDiff(text, diff) {
    const without = (sign) => diff.split('\n').flatMap((line) => (line[0] === sign ? [] : [line.slice(1)]));
    const parts = text.split(without('+').join('\n'));
    if (parts.length !== 2) throw new Error(`This diff does not fit in exactly one place:\n${diff}`);
    return parts.join(without('-').join('\n'));
  }
  const finished = save('game.ts', textsOf('diff').reduce(applyDiff, draft));

  test('its first draft has the fault that it shows, for the reason that it gives', async () => {
    const game = await gameAt(save('draft.ts', draft));
    const { faults } = playtest(game);
    expect(faults.map(({ kind, message }) => `Fault (${kind}): ${message}`)).toEqual([printedFault]);

    const world = game.read(recheckTranscript(game, faults[0].transcript).state);
    const { seat } = world.turn;
    expect(world.locationOf(`${seat}-magpie`).coord).toEqual([2, 2]);
    expect(new Set(world.contents(`${seat}Hand`).map((id) => world.entity(id).range))).toEqual(new Set([3]));
  });

  test('the finished game passes a playtest and makes a page', async () => {
    expect(playtest(await gameAt(finished)).faults).toEqual([]);
    expect(await tablePage(finished)).toContain('Where do you fly?');
  });

  test('its bots play to the end that it shows', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    await import(save('bots.ts', bots));
    expect(log.mock.calls).toEqual([[printedWinner]]);
  });

  test('a host keeps the other hand from a seat, and the finished match rechecks', async () => {
    const game = await gameAt(finished);
    const host = await createHost({ games: [game], store: memoryStore(), port: 0, limits: { botMs: 10 } });
    onTestFinished(() => host.close());
    const { id, keys } = await openMatch(host.url, { game: 'magpies', bots: ['south'] });
    const north = await joinMatch(host.url, { id, key: keys.north });
    onTestFinished(() => north.leave());
    const nextTurn = () => vi.waitUntil(() => north.status === 'over' || north.view?.waitingOn[0] === 'north', 30_000);

    await nextTurn();
    expect(north.view.containers.southHand).toMatchObject({ count: 3, order: null });
    expect(north.view.containers.southHand.entities).toEqual({});
    for (; north.status !== 'over'; await nextTurn()) {
      const [{ type, payload }] = game.moves(game.suppose(north.view), 'north');
      expect(await north.act({ type, payload })).toEqual({ ok: true });
    }
    expect(await north.verify({ game })).toMatchObject({ ok: true });
  });
});
