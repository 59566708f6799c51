import { beforeAll, expect, test } from 'vitest';
import { recheckTranscript } from 'waygate';
import { tablePage } from '../../src/cli/play';
import bazaar from '../pages/bazaar';
import { accessibilityFaults, attributesOf, PHONE, useChromium } from './chromium';
import { press, savedTranscript, settled, start } from './player';

const open = useChromium();
let html;
beforeAll(async () => {
  html = await tablePage('test/pages/bazaar.ts');
});

const texts = (page, selector) => page.locator(selector).allTextContents();
const asks = (page, question) => expect.poll(() => page.textContent('.dock h2')).toBe(question);
const litOnStage = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('.stage .lit')].map((one) => one.dataset.id ?? one.ariaLabel).sort(),
  );
const held = (page, container) => attributesOf(page, `[data-container=${container}] [data-id]`, 'data-id');
const CHOOSE = 'Choose something lit, or an action';

async function handOver(page, seat) {
  await press(page, `Hand over to ${seat}`);
  await press(page, `I am ${seat}`);
}

/** Two people, past the auction, with north to move. */
async function trading(options = {}) {
  const page = await open(html, '', options);
  await start(page, { South: 'Person' });
  await press(page, 'I am North');
  await press(page, '1');
  await handOver(page, 'South');
  await press(page, '0');
  await handOver(page, 'North');
  await asks(page, CHOOSE);
  return page;
}

test('the start screen sets the seats and options, and says what is wrong with them', async () => {
  const page = await open(html);
  expect(await accessibilityFaults(page)).toEqual([]);
  await start(page, { South: 'Empty' });
  expect(await page.textContent('.problem')).toBe('This game needs at least 2 seats.');
  await page.getByLabel('Purse').fill('12');
  await start(page, { East: 'Bot' });
  expect(await page.textContent('.problem')).toContain('purse');
  await page.getByLabel('Purse').fill('7');
  await page.getByLabel('Mood').selectOption('Wild');
  await press(page, 'Play');
  await asks(page, 'How much do you bid?');
  expect(await texts(page, '.plate .seat')).toEqual(['North', 'East']);
  expect(await page.locator('[data-container=southHand]').count()).toBe(0);
  const header = JSON.parse((await savedTranscript(page)).split('\n')[0]);
  expect(header).toMatchObject({ seats: ['north', 'east'], options: { purse: 7, mood: 'wild' } });
});

test('a curtain parts the people at one screen, and the document holds only what the seat may see', async () => {
  const page = await open(html);
  await start(page, { South: 'Person' });
  expect(await page.locator('.stage').count()).toBe(0);
  await press(page, 'I am North');
  await press(page, '1');
  await asks(page, 'Waiting for South');
  expect(await page.textContent('.words p')).toBe('Your order is sealed. Bid: 1');
  expect(await page.content()).not.toMatch(/secret/i);
  await press(page, 'Hand over to South');
  expect(await page.content()).not.toMatch(/plum|Bid:/);
  await page.reload();
  await press(page, 'I am South');
  await asks(page, 'How much do you bid?');
  expect(await held(page, 'southHand')).toEqual(['secret-pearl']);
  expect(await page.content()).not.toMatch(/plum|Bid: 1|secret-(lamp|rug)/i);
});

test('a piece lights where it can go, pointing shows the route, and a choice can be cancelled or undone', async () => {
  const page = await trading();
  expect(await litOnStage(page)).toEqual(['date', 'fig', 'plum', 'porter']);
  await page.click('[data-id=porter]');
  expect(await litOnStage(page)).toEqual(['Roof 0,0', 'Roof 1,0', 'Yard 1,0']);
  await page.getByLabel('Roof 1,0').hover();
  await expect.poll(() => texts(page, '.tag.leap')).toEqual(['Ladder']);
  expect(await page.locator('.arrow.plan').count()).toBe(3);
  await page.keyboard.press('Escape');
  await asks(page, CHOOSE);
  await page.click('[data-id=porter]');
  await press(page, 'Roof 1,0');
  await expect.poll(() => held(page, 'roof')).toEqual(['porter']);
  expect((await texts(page, '.log .sentence')).at(-1)).toBe('Porter moves from Yard 0,0 to Roof 1,0, by Ladder');
  await press(page, 'Undo');
  await expect.poll(() => held(page, 'yard')).toEqual(['porter']);
});

test('a slot is lit, and a multiple choice is changed until it is confirmed', async () => {
  const page = await trading({ viewport: PHONE });
  await page.click('[data-id=plum]');
  await press(page, 'Right');
  await expect.poll(() => held(page, 'stall')).toEqual(['plum']);
  await press(page, 'Discard');
  for (const id of ['date', 'fig', 'date']) await page.click(`[data-id=${id}]`);
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Discard (1)');
  await expect.poll(() => held(page, 'bin')).toEqual(['fig']);
  await press(page, 'Rules');
  expect(await texts(page, 'dialog li')).toEqual(['Walk', 'Display']);
  expect(await page.locator('img').count()).toBe(0);
});

test('typed input is read as text or a number, and a refusal and a fizzle are each explained', async () => {
  const page = await trading();
  const warning = () => page.textContent('.warning');
  const wager = async (amount) => {
    await press(page, 'Wager');
    await page.keyboard.type(`${amount}\n`);
  };
  await wager(9);
  await expect.poll(warning).toContain('5');
  await wager(4);
  await press(page, 'Menu');
  await press(page, 'Shout');
  await page.keyboard.type('42\n');
  await expect.poll(() => texts(page, '.shared b')).toEqual(['42', '4']);
  await press(page, 'Gamble');
  await expect.poll(warning).toBe('Your action fizzled. The dice are against you.');
  await asks(page, 'Waiting for South');
});

test('a rule that throws after a roll is explained, and costs the turn', async () => {
  const page = await trading();
  await press(page, 'Cheat');
  await expect.poll(() => page.textContent('.warning')).toContain('the scales are broken');
  await asks(page, 'Waiting for South');
});

test('a prompt is put to its seat, and the finished match can be saved and watched', async () => {
  const page = await trading();
  await press(page, 'Haggle');
  await handOver(page, 'South');
  await expect.poll(() => texts(page, '.words p')).toEqual(['price 2']);
  await press(page, 'Yes');
  await asks(page, 'North wins');
  expect(recheckTranscript(bazaar, await savedTranscript(page))).toMatchObject({ ok: true, steps: 4 });
  await press(page, 'Watch the replay');
  await page.keyboard.press('End');
  expect(await page.textContent('.deed h2')).toBe('South: Reply');
  await press(page, 'Back to the table');
  await press(page, 'I am North');
  await press(page, 'New game');
  await page.reload();
  expect(await page.isVisible('text=Play')).toBe(true);
});

test('the log tells who is asked, and puts the answer under that seat', async () => {
  const page = await trading();
  await press(page, 'Haggle');
  await handOver(page, 'South');
  await press(page, 'No');
  await handOver(page, 'North');
  const lastRows = async () => (await texts(page, '.log > *')).slice(-4);
  await expect.poll(lastRows).toEqual(['North’s turn', 'South is asked: Reply', 'South’s answer', 'South answers']);
  expect(await texts(page, '.plate small')).toEqual(['You']);
});

test('resigning is confirmed first, and the seat is then out of the game', async () => {
  const page = await open(html);
  await start(page, { South: 'Person', East: 'Person' });
  await press(page, 'I am North');
  await settled(page);
  await press(page, 'Menu');
  await press(page, 'Resign');
  await asks(page, 'Go ahead?');
  await press(page, 'Resign');
  await asks(page, 'Waiting for South and East');
  expect(await page.textContent('.dock .eyebrow')).toContain('Out of the game');
});

test('a kept match that does not fit the rules gives way to the start screen', async () => {
  const page = await trading();
  await page.evaluate(() => {
    const key = localStorage.key(0);
    localStorage.setItem(key, localStorage.getItem(key).replace('bid', 'nod'));
  });
  await page.reload();
  expect(await page.textContent('.note')).toContain('cannot be taken up again');
});

const ticTacToe = () => tablePage('examples/tic-tac-toe.ts');

test('a bot thinks in a worker while the page answers, and undo takes back its reply too', async () => {
  const page = await open(await ticTacToe());
  await page.getByLabel('Strong').check();
  const [worker] = await Promise.all([page.waitForEvent('worker'), press(page, 'Play')]);
  // The reply is held back, so that the bot is still awaited however long the next click takes.
  await worker.evaluate(() => {
    const [post, released] = [postMessage, new Promise((release) => (globalThis.release = release))];
    globalThis.postMessage = (reply) => released.then(() => post(reply));
  });
  await press(page, '1,1');
  await press(page, 'Rules');
  expect([page.workers().length, await page.textContent('.dock h2')]).toEqual([1, 'Waiting for O']);
  await worker.evaluate('release()');
  await page.keyboard.press('Escape');
  await asks(page, 'Mark a square');
  expect(await held(page, 'grid')).toHaveLength(2);
  await press(page, 'Undo');
  await expect.poll(() => held(page, 'grid')).toEqual([]);
});

test('people with no secrets take turns without a curtain, moves are animated, and a hint finds the win', async () => {
  const page = await open(await ticTacToe(), '', { reducedMotion: 'no-preference' });
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      globalThis.animated = [...(globalThis.animated ?? []), this.dataset.id];
      return animate.apply(this, args);
    };
  });
  await start(page, { O: 'Person' });
  const marks = ['0,0', '0,1', '1,0', '1,1'];
  for (const square of marks) await press(page, square);
  await page.waitForSelector('.target.lit');
  expect(await page.evaluate('animated')).toEqual(marks);
  await press(page, 'Hint');
  expect(await page.getAttribute('.hinted', 'aria-label')).toBe('2,0');
  await page.click('.hinted');
  await asks(page, 'X wins');
});

test('a bot whose search throws moves at random, and the table says why', async () => {
  const page = await open(await tablePage('test/pages/stumble.ts'));
  await start(page);
  await press(page, 'Left');
  await expect.poll(() => page.textContent('.warning')).toMatch(/moved at random.*no idea/);
  await asks(page, 'Choose an action');
});
