import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { defineGame } from 'waygate';
import connectFour from '../../examples/connect-four';
import { recheckSealed } from '../../src/client/fairness';
import { accessibilityFaults, LAPTOP, launchChromium, PHONE } from '../browser/chromium';
import { press, settled } from '../browser/player';
import { scratchFolder, startHost } from './fixture';
import { startServer } from './processes';

const joust = defineGame({
  id: 'joust',
  version: 1,
  seats: ['north', 'south'],
  turns: true,
  containers: {},
  presentation: { title: 'The Joust', rules: 'Ride well.', labels: { north: 'Sir Kay', south: 'Sir Bors' } },
  actions: (action) => ({ ride: action.run((tx) => tx.endTurn()) }),
});

/** Gives `open(url)`. Each page has a browser profile of its own, and fails the test if it throws. */
async function useBrowser() {
  const browser = await launchChromium();
  const errors = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  return async (url, viewport = LAPTOP) => {
    const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
    await page.goto(url);
    return page;
  };
}

const linksOn = async (page) => {
  await page.waitForSelector('.link a');
  return page.evaluate(() => [...document.querySelectorAll('.link a')].map(({ href }) => href));
};

test('two pages play a game to its end, through a reload and a server kill', async () => {
  let server = await startServer('examples/tic-tac-toe.ts', ['examples/connect-four.ts', '--data', scratchFolder()]);
  const open = await useBrowser();
  const lobby = await open(server.url);
  await press(lobby, 'Connect Four');
  await lobby.getByLabel('Person').last().check();
  expect(await accessibilityFaults(lobby)).toEqual([]);
  await press(lobby, 'Play');
  const links = await linksOn(lobby);
  await lobby.reload();
  expect([await linksOn(lobby), await accessibilityFaults(lobby)]).toEqual([links, []]);

  const first = await open(links[0]);
  await first.getByText(/^Waiting for .* to join/).waitFor();
  const [second, spectator] = [await open(links[1], PHONE), await open(links[2])];
  const drop = async (page, column) => {
    expect(await settled(page)).toBe('asking');
    await page.locator('.lit').nth(column).click();
    await page.waitForSelector('.dock:not([data-state=asking])');
  };
  const round = async () => {
    await drop(first, 0);
    await drop(second, -1);
  };
  await round();
  await first.reload();
  await round();
  await server.kill();
  await second.getByText('The connection was lost').waitFor();
  server = await server.restart();
  await round();
  await drop(first, 0);

  for (const page of [first, second]) await page.getByText('Fair play checked').waitFor();
  expect(await settled(spectator)).toBe('over');
  const download = first.waitForEvent('download');
  await press(first, 'Save the transcript');
  const transcript = readFileSync(await (await download).path(), 'utf8');
  const [publicKey] = /[0-9a-f]{64}/.exec(server.output());
  const { ok, steps, state } = await recheckSealed(connectFour, [transcript], publicKey);
  expect([ok, steps, state.outcome.winners]).toEqual([true, 7, [connectFour.seats[0]]]);

  const elsewhere = await open(links[0]);
  await elsewhere.getByText('Fair play could not be confirmed').waitFor();
  await (await open(`${links[0]}x`)).getByText('There is no match with this id and key.').waitFor();
  await press(spectator, 'New match');
  await spectator.getByText('Choose a game').waitFor();
});

test('a link is copied, its page says who is awaited, and a page that loses its seat can take it back', async () => {
  const { url } = await startHost({ games: [joust], pages: true });
  const open = await useBrowser();
  const lobby = await open(url, PHONE);
  await lobby.getByLabel('Person').last().check();
  await lobby.getByLabel('5 min').check();
  await press(lobby, 'Play');
  const links = await linksOn(lobby);
  expect(await lobby.textContent('.note')).toContain('only on this computer');
  await lobby.context().grantPermissions(['clipboard-read']);
  await lobby.getByText('Copy').nth(1).click();
  await expect.poll(() => lobby.evaluate('navigator.clipboard.readText()')).toBe(links[1]);

  const first = await open(links[0], PHONE);
  await first.getByText('Waiting for Sir Bors to join.').waitFor();
  const rows = ['The Joust', 'You play Sir Kay', 'Waiting for Sir Bors to join.', 'Ride well.'];
  expect([await first.locator('.sheet > *').allTextContents(), await accessibilityFaults(first)]).toEqual([rows, []]);
  await open(links[1]);
  expect(await settled(first)).toBe('asking');
  expect(await first.locator('.plate small').allTextContents()).toEqual(['You, 300 s a turn', '300 s a turn']);

  await open(links[0]);
  await first.getByText('joined from somewhere else').waitFor();
  expect(await first.locator('.lit').count()).toBe(0);
  await press(first, 'Join again');
  expect(await settled(first)).toBe('asking');
});
