import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { recheckTranscript } from 'waygate';
import { awkward, awkwardText, keep, keepText, record } from '../pages/games';
import { randomSteps } from '../support/random-actions';
import { randomGame } from '../support/random-game';
import { useChromium } from './chromium';

const open = useChromium();

const random = randomGame();
const accepted = [...randomSteps(random, 'chromium', 300)].filter(({ result }) => result.ok);
const randomText = record(
  random,
  accepted.map(({ action }) => action),
  'chromium',
);

const contents = `
  import { recheckTranscript } from 'waygate';
  import { awkward, keep } from './test/pages/games';
  import { randomGame } from './test/support/random-game';
  const games = { awkward, keep, random: randomGame() };
  globalThis.recheck = (json) => {
    const [name, text] = JSON.parse(json);
    return JSON.stringify(recheckTranscript(games[name], text));
  };`;
const bundle = buildSync({ stdin: { contents, resolveDir: '.' }, bundle: true, platform: 'browser', write: false });

async function recheckInChromium(name, text) {
  const page = await open('<!doctype html><meta charset="utf-8">');
  await page.evaluate(bundle.outputFiles[0].text);
  return JSON.parse(await page.evaluate((json) => globalThis.recheck(json), JSON.stringify([name, text])));
}

test.each([
  ['keep', keep, keepText],
  ['awkward', awkward, awkwardText],
  ['random', random, randomText],
])('a transcript of %s, recorded in Node, gives the same state and digest in Chromium', async (name, game, text) => {
  const inNode = recheckTranscript(game, text);
  expect(inNode.ok && inNode.steps).toBeGreaterThan(3);
  expect(await recheckInChromium(name, text)).toEqual(inNode);
});

test('an edited transcript fails at the same step in Chromium', async () => {
  const edited = keepText.replace('secret-note', 'another note');
  const inChromium = await recheckInChromium('keep', edited);
  expect(inChromium).toMatchObject({ ok: false, step: 2 });
  expect(inChromium).toEqual(recheckTranscript(keep, edited));
});
