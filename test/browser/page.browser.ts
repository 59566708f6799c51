import { expect, test } from 'vitest';
import { recheckTranscript, referee } from 'waygate';
import { replayPage } from 'waygate/inspector';
import { AWKWARD, awkward, awkwardText, keep, keepText, MARKUP, record } from '../pages/games';
import { randomSteps } from '../support/random-actions';
import { randomGame } from '../support/random-game';
import { useChromium } from './chromium';

const open = useChromium();
const { html } = replayPage(keep, keepText);

const texts = (page, selector) => page.locator(selector).allTextContents();
const idsIn = (page, selector) =>
  page.$$eval(`${selector} [data-id]`, (all) => all.map(({ dataset }) => dataset.id).sort());
const stepOf = async (page) => Number(await page.textContent('.counter b'));

test('draws every container, inside the window', async () => {
  const page = await open(html);
  expect((await texts(page, '.panel h2')).sort()).toEqual(keep.outline().containers.map(({ id }) => id));
  for (const panel of await page.locator('.panel').all()) {
    const { x, y, width, height } = await panel.boundingBox();
    expect([x >= 0, y >= 0, x + width <= 1400, y + height <= 860, width > 90]).not.toContain(false);
  }
  expect(await idsIn(page, '[data-slot=right]')).toEqual(['lamp']);
  expect(await idsIn(page, '[data-zone="hold/wagon"]')).toEqual(['secret-cargo']);
  await page.click('[data-id=knight]');
  expect(await texts(page, 'dialog dd')).toEqual(['7', '"knight"', '"north"']);
});

test('keys, buttons, the slider and the address move through the steps', async () => {
  const page = await open(html);
  const presses = [
    ['ArrowLeft', 0],
    ['ArrowRight', 1],
    ['End', 4],
    ['ArrowRight', 4],
    ['[', 1],
    ['Home', 0],
    [']', 1],
    ['Shift+ArrowRight', 4],
  ];
  for (const [key, step] of presses) {
    await page.keyboard.press(key);
    expect([key, await stepOf(page)]).toEqual([key, step]);
  }
  await page.click('.controls .back');
  expect(await stepOf(page)).toBe(3);
  await page.fill('[type=range]', '1');
  await page.keyboard.press('ArrowRight');
  expect(await stepOf(page)).toBe(2);
  await page.waitForURL(/#step=2&viewer=0$/);
  await page.keyboard.press('Space');
  await expect.poll(() => stepOf(page), { timeout: 20_000 }).toBe(4);
  expect(await page.textContent('.action h2')).toContain('undo');
  expect(await stepOf(await open(html, '#step=3'))).toBe(3);
  expect(await stepOf(await open(html, '#step=x&viewer=length'))).toBe(0);
});

test('a transit is an arrow that ends at the piece, with what it caused beneath it', async () => {
  const page = await open(html, '#step=1');
  expect(await texts(page, '.tag.transit')).toEqual(['stairs']);
  const head = await page.locator('.arrow.transit .head').boundingBox();
  const knight = await page.locator('[data-container=cave] [data-id=knight]').boundingBox();
  expect(Math.hypot(head.x - knight.x - knight.width / 2, head.y - knight.y - knight.height / 2)).toBeLessThan(
    knight.width,
  );

  const rows = await page.$$eval('.event', (all) =>
    all.map((row) => `${row.style.getPropertyValue('--depth')} ${row.firstChild.textContent.trim()}`),
  );
  expect(rows.sort()).toEqual([
    '0 knight moves',
    '1 knight crosses stairs',
    '2 knight sets off secret-alarm',
    '2 lever fires',
    '3 door opens',
    '3 secret-bell',
  ]);
  expect(await page.locator('.patch').count()).toBe(JSON.parse(keepText.split('\n')[1]).patches.length);
  expect(await page.locator('.panel .gate.open').count()).toBe(1);
});

test('a rejection gives its reason and marks the cell', async () => {
  const page = await open(html, '#step=3');
  expect(await texts(page, '.rejections code')).toEqual(['destination_blocked']);
  expect(await page.getAttribute('[data-container=field] .touched.refused', 'd')).not.toBe('');
});

test('a portal from a whole container is drawn only on request', async () => {
  const page = await open(html);
  expect(await page.locator('.arrow').count()).toBe(3);
  await page.hover('[data-container=northHand]');
  expect(await texts(page, '.tag')).toEqual(['deploy']);
  await page.keyboard.press('p');
  expect(await page.locator('.tag').count()).toBe(4);
});

test("the seat switch shows a seat's own view and events", async () => {
  const page = await open(html, '#step=2');
  expect(await idsIn(page, '[data-container=southHand]')).toHaveLength(1);
  await page.click('.viewers >> text=north');
  expect(await idsIn(page, '.stage')).toEqual(['knight', 'lamp', 'spell', 'squire', 'wagon']);
  expect(await page.locator('.token.unknown').count()).toBe(1);
  expect(await page.getAttribute('[data-container=cave] .fog', 'd')).not.toBe('');
  expect(await texts(page, '.event')).toEqual(['something is drawndeck → southHand']);
  expect(await page.textContent('.sidebar')).not.toContain('secret');
});

test("a seat's own page has no other viewer", async () => {
  const page = await open(replayPage(keep, keepText, { seat: 'north' }).html, '#step=1');
  expect(await texts(page, '.viewers button')).toEqual(['north']);
  expect(await idsIn(page, '[data-container=cave]')).toEqual(['knight']);
});

test('game text stays text', async () => {
  const page = await open(replayPage(awkward, awkwardText).html);
  expect(await page.textContent('h1')).toBe(MARKUP);
  expect(await page.locator('.token').count()).toBe(AWKWARD.length);
  for (let step = 1; step <= AWKWARD.length; step++) {
    await page.keyboard.press('ArrowRight');
    expect(await page.locator('.card.face').count()).toBe(step);
    expect(await page.locator('img, body > script ~ script ~ script').count()).toBe(0);
    expect(await page.textContent('.sidebar')).not.toContain('\u202e');
  }
  expect(await page.textContent('.action h2')).toBe(MARKUP + MARKUP);
});

test('the policy stops a script that the page did not come with', async () => {
  const page = await open(html.replace('<noscript>', '<script>document.title = globalThis.ran = "ran"</script>$&'));
  expect(await page.evaluate('globalThis.ran')).toBeUndefined();
  expect(page.complaints.splice(0)).toEqual([expect.stringContaining('Content Security Policy')]);
});

test('in a random game, each viewer is shown the pieces of its view, seeking either way', async () => {
  const game = randomGame();
  const accepted = [...randomSteps(game, 'page', 400)].filter(({ result }) => result.ok);
  const page = await open(
    replayPage(
      game,
      record(
        game,
        accepted.map(({ action }) => action),
        'page',
      ),
    ).html,
  );
  expect(accepted.length).toBeGreaterThan(200);
  for (const [i, viewer] of [referee, ...game.seats, null].entries()) {
    for (const step of [200, 3, 129, 128, 127, 60, 61, accepted.length]) {
      await page.evaluate(
        (hash) =>
          new Promise((done) => {
            addEventListener('hashchange', () => done(0), { once: true });
            location.hash = hash;
          }),
        `step=${step}&viewer=${i}`,
      );
      const { containers } = game.view(accepted[step - 1].result.state, viewer);
      for (const id of ['field', 'ring', 'plaza', 'map']) {
        expect(await idsIn(page, `[data-container=${id}]`)).toEqual(Object.keys(containers[id].pieces).sort());
      }
    }
  }
});

test('a torn last line is left out, and the page says so', async () => {
  const torn = keepText.split('\n').slice(0, 3).join('\n').slice(0, -20);
  const page = await open(replayPage(keep, torn).html);
  expect(await page.textContent('.counter')).toBe('0 / 1');
  expect(await texts(page, '.warning')).toEqual([recheckTranscript(keep, torn).message]);
});

test('the head of a one-cell move points the way it went', async () => {
  const page = await open(html, '#step=1');
  const [tipX, , baseX] = (await page.getAttribute('.arrow.move .head', 'd')).match(/[\d.]+/g).map(Number);
  expect(tipX).toBeGreaterThan(baseX);
});
