import { resolve } from 'node:path';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { exportSeatReplay, recheckTranscript, referee } from 'waygate';
import { freshSeed } from '../../src/base/random';
import { tablePage } from '../../src/cli/play';
import { sightingsIn } from '../../src/pages/stage/scene';
import { accessibilityFaults, LAPTOP, PHONE, useChromium } from './chromium';
import { clickLit, playOn, savedTranscript, settled, start } from './player';

const open = useChromium();
const SCREENS = { laptop: { viewport: LAPTOP }, phone: { viewport: PHONE, hasTouch: true, isMobile: true } };
/** Each with whether it hides anything. */
const EXAMPLES = {
  'tic-tac-toe': false,
  'connect-four': false,
  draughts: false,
  'showcase/game': true,
  'duel/game': true,
  'dungeon/game': true,
};
const LONG = 600_000;
const CLICKS_BETWEEN_CHECKS = 15;

/** The entities that the first seat has never been shown. */
function unseenIn(game, text) {
  const seen = JSON.stringify(exportSeatReplay(game, text, game.seats[0]));
  const everything = game.view(recheckTranscript(game, text).state, referee);
  return [...sightingsIn(everything).keys()].filter((id) => !seen.includes(id));
}

/** Gives how many entities the seat has yet to see, having checked that the document names none of them. */
async function expectNoSecrets(page, game) {
  const [kept, content] = await page.evaluate(
    '[localStorage.getItem(localStorage.key(0)), document.documentElement.outerHTML]',
  );
  const unseen = unseenIn(game, JSON.parse(kept).transcript);
  expect(unseen.filter((id) => content.includes(id))).toEqual([]);
  return unseen.length;
}

async function expectFinished(page, game) {
  const { ok, state } = recheckTranscript(game, await savedTranscript(page));
  expect([ok, state.outcome === null]).toEqual([true, false]);
  expect(await page.locator('.plate:has-text("Winner")').count()).toBe(state.outcome.winners.length);
  expect(await page.textContent('.warning')).not.toContain('went wrong');
}

describe.each(Object.entries(EXAMPLES))('%s', async (name, hasSecrets) => {
  const { default: game } = await import(resolve(`examples/${name}.ts`));

  test.each(Object.keys(SCREENS))(
    'is played to its end on a %s, by clicking only what is lit',
    async (screen) => {
      const page = await open(await tablePage(`examples/${name}.ts`), '', SCREENS[screen]);
      const random = seedrandom(freshSeed());
      await start(page);
      await playOn(page, () => clickLit(page, random), hasSecrets ? 6 : 2);
      await settled(page);

      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(SCREENS[screen].viewport.width);
      expect((await expectNoSecrets(page, game)) > 0).toBe(hasSecrets);

      await page.reload();
      const checkAndClick = async (clicks) => {
        if (hasSecrets && clicks % CLICKS_BETWEEN_CHECKS === 0) await expectNoSecrets(page, game);
        await clickLit(page, random);
      };
      expect(await playOn(page, checkAndClick)).toBe(true);
      await expectNoSecrets(page, game);
      await expectFinished(page, game);
    },
    LONG,
  );
});

test(
  'the duel is played to its end by keyboard alone',
  async () => {
    const { default: game } = await import('../../examples/duel/game');
    const page = await open(await tablePage('examples/duel/game.ts'));
    const random = seedrandom(freshSeed());
    const tabTo = async (selector) => {
      for (let i = 0; i < 20 && (await page.locator(`${selector}:focus`).count()) === 0; i++)
        await page.keyboard.press('Tab');
    };
    await tabTo('.settings input');
    await page.keyboard.press('ArrowLeft');
    await tabTo('.primary');
    await page.keyboard.press('Enter');
    const pressKeys = async () => {
      for (let presses = Math.ceil(random() * 2); presses > 0; presses--) await page.keyboard.press('ArrowLeft');
      expect(await page.locator('.lit:focus').count()).toBe(1);
      await page.keyboard.press(random() < 0.5 ? 'Enter' : 'Space');
    };
    expect(await playOn(page, pressKeys)).toBe(true);
    await expectFinished(page, game);
  },
  LONG,
);
