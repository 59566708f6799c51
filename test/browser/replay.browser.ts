import { expect, test } from 'vitest';
import { createReplay, recheckTranscript, referee } from 'waygate';
import { replayPage } from 'waygate/inspector';
import duel from '../../examples/duel/game';
import gemRun from '../../examples/showcase/game';
import { play } from '../../examples/showcase/play';
import { AWKWARD, awkward, awkwardText, keep, keepText, MARKUP, record } from '../pages/games';
import { randomSteps } from '../support/random-actions';
import { randomGame } from '../support/random-game';
import { accessibilityFaults, attributesOf, boxesOf, LAPTOP, PHONE, stopClock, useChromium } from './chromium';

const open = useChromium();
const { html } = replayPage(keep, keepText);
const gemRunHtml = replayPage(gemRun, play('gem-run', () => {}).transcript()).html;

const texts = (page, selector) => page.locator(selector).allTextContents();
const idsIn = (page, selector) => attributesOf(page, `${selector} [data-id]`, 'data-id');
const stepOf = async (page) => Number(await page.textContent('.counter b'));

test('draws every container, inside the window', async () => {
  const page = await open(html);
  expect(await attributesOf(page, '.panel', 'data-container')).toEqual(keep.outline().containers.map(({ id }) => id));
  for (const { x, y, width, height } of await boxesOf(page, '.panel')) {
    expect([x >= 0, y >= 0, x + width <= LAPTOP.width, y + height <= LAPTOP.height, width > 50]).not.toContain(false);
  }
  expect(await idsIn(page, '[data-place*=right]')).toEqual(['lamp']);
  expect(await idsIn(page, '[data-place$="hold/wagon"]')).toEqual(['secret-cargo']);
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
  const [track] = await boxesOf(page, '.track');
  for (const [share, step] of [
    [0.79, 3],
    [0.61, 3],
    [0.59, 2],
    [0.21, 1],
  ]) {
    await page.mouse.click(track.x + share * track.width, track.y + 15);
    expect(await stepOf(page)).toBe(step);
  }
  await page.keyboard.press('ArrowRight');
  expect(await stepOf(page)).toBe(2);
  await page.waitForURL(/#step=2&viewer=referee$/);
  await page.keyboard.press('Space');
  await expect.poll(() => stepOf(page)).toBe(4);
  expect(await page.textContent('.deed h2')).toBe('Undo of March (step 3)');
  expect(await stepOf(await open(html, '#step=3'))).toBe(3);
  expect(await stepOf(await open(html, '#step=x&viewer=length'))).toBe(0);
});

test('a transit is an arrow that ends at the piece, with what it caused beneath it', async () => {
  const page = await open(html, '#step=1');
  expect(await texts(page, '.tag.transit')).toEqual(['Stairs']);
  const [head] = await boxesOf(page, '.arrow.transit .head');
  const [knight] = await boxesOf(page, '[data-container=cave] [data-id=knight]');
  expect(Math.hypot(head.x - knight.x - knight.width / 2, head.y - knight.y - knight.height / 2)).toBeLessThan(
    knight.width,
  );

  const rows = await page.evaluate(() =>
    [...document.querySelectorAll('.sentence')].map(
      (row) => `${row.style.getPropertyValue('--depth')} ${row.textContent}`,
    ),
  );
  expect(rows.sort()).toEqual([
    '0 Knight moves from Field 1,0 to 2,0',
    '1 Knight moves from Field 2,0 to Cave 0,0, by Stairs',
    '2 Knight sets off Secret alarm',
    '2 Lever is set off',
    '3 Door opens',
    '3 Secret bell: 1',
  ]);
  expect(await texts(page, '.sections > .fields dd')).toEqual(['Knight', '2,0']);
  expect(await page.locator('.patch').count()).toBe(createReplay(keep, keepText).replay.entry(1).patches.length);
  expect(await page.locator('.panel .gate.open').count()).toBe(1);
});

test('a rejection gives its reason and marks the cell', async () => {
  const page = await open(html, '#step=3');
  expect(await texts(page, '.sentence code')).toEqual([expect.stringContaining('destination_blocked')]);
  expect(await page.getAttribute('[data-container=field] .touched.refused', 'd')).not.toBe('');
});

test('a portal from a whole container is drawn only on request', async () => {
  const page = await open(html);
  expect(await page.locator('.arrow').count()).toBe(3);
  await page.hover('[data-container=northHand]');
  expect(await texts(page, '.tag')).toEqual(['Deploy']);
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
  expect(await texts(page, '.deed h2, .sentence')).toEqual(['South acts', 'A card is drawn from Deck to South’s hand']);
  expect(await page.content()).not.toMatch(/secret/i);
});

test("a seat's own page has no other viewer", async () => {
  const page = await open(replayPage(keep, keepText, { seat: 'north' }).html, '#step=1');
  expect(await texts(page, '.viewers button')).toEqual(['North']);
  expect(await idsIn(page, '[data-container=cave]')).toEqual(['knight']);
});

test('game text stays text', async () => {
  const page = await open(replayPage(awkward, awkwardText).html);
  expect(await page.textContent('h1')).toBe(MARKUP);
  expect(await page.locator('.token').count()).toBe(AWKWARD.length);
  for (let step = 1; step <= AWKWARD.length; step++) {
    await page.keyboard.press('ArrowRight');
    expect(await page.locator('.stage .card.face').count()).toBe(step);
    expect(await page.locator('img, script').count()).toBe(0);
    expect(await page.textContent('.sidebar')).not.toContain('\u202e');
  }
  expect(await page.textContent('.deed h2')).toBe(`${MARKUP}: ${MARKUP}`);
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
  for (const viewer of [referee, ...game.seats, null]) {
    for (const step of [200, 3, 129, 128, 127, 60, 61, accepted.length]) {
      await page.evaluate(
        (hash) =>
          new Promise((done) => {
            addEventListener('hashchange', () => done(0), { once: true });
            location.hash = hash;
          }),
        `step=${step}&${viewer === referee ? 'viewer=referee' : viewer ? `seat=${viewer}` : 'viewer=spectator'}`,
      );
      const { containers } = game.view(accepted[step - 1].result.state, viewer);
      for (const id of ['field', 'ring', 'plaza', 'map']) {
        expect(await idsIn(page, `[data-container=${id}]`)).toEqual(Object.keys(containers[id].pieces).sort());
      }
    }
  }
});

test('a link is followed even if the page writes its own address at that moment', async () => {
  const page = await open(html);
  await page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener('hashchange', () => done(0));
        location.hash = 'step=3&seat=north';
        history.replaceState(null, '', '#step=0&viewer=referee');
      }),
  );
  expect(await texts(page, '[aria-pressed=true], .counter b')).toEqual(['North', '3']);
});

test('a number of two digits stays inside its badge', async () => {
  const page = await open(replayPage(duel, record(duel, [])).html);
  const [ring, digits] = (await boxesOf(page, '.badge > *')).slice(-2);
  expect([(await texts(page, '.badge')).at(-1), digits.width < 0.8 * ring.width]).toEqual(['12', true]);
});

test('a torn last line is left out, and the page says so', async () => {
  const torn = keepText.split('\n').slice(0, 3).join('\n').slice(0, -20);
  const page = await open(replayPage(keep, torn).html);
  expect(await page.textContent('.counter')).toBe('0 / 1');
  expect(await texts(page, '.notices p')).toEqual([recheckTranscript(keep, torn).message]);
});

test('the head of a one-cell move points the way it went', async () => {
  const page = await open(html, '#step=1');
  const [tipX, , baseX] = (await page.getAttribute('.arrow.move .head', 'd')).match(/[\d.]+/g).map(Number);
  expect(tipX).toBeGreaterThan(baseX);
});

test.each(['viewer=1', 'seat=west', 'seat=referee', 'saet=north', 'seat=west&viewer=referee'])(
  'a link with %s opens as a spectator, and says so',
  async (viewer) => {
    const page = await open(html, `#step=2&${viewer}`);
    expect(await texts(page, '[aria-pressed=true], .notices p')).toEqual([
      'Spectator',
      expect.stringContaining('viewer'),
    ]);
  },
);

test('a piece is reached by keyboard, keeps the focus as it moves, and is followed through its own steps', async () => {
  const page = await open(html);
  const focused = () => page.evaluate('document.activeElement.dataset.id');
  for (let i = 0; i < 40 && (await focused()) !== 'squire'; i++) await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  expect(await texts(page, '.chapter b')).toEqual(['3', '4']);
  await page.keyboard.press('ArrowRight');
  expect([await stepOf(page), await focused()]).toEqual([3, 'squire']);
  await page.keyboard.press('ArrowRight');
  expect(await texts(page, '.sentence')).toEqual(['Squire moves from Field 0,2 to 0,1']);
  await page.keyboard.press('Escape');
  await page.keyboard.press('Home');
  expect(await stepOf(page)).toBe(0);
});

test('on a phone, the way to stop following stays in sight, and a jump to a transit keeps to the piece', async () => {
  const page = await open(gemRunHtml, '#step=13', { viewport: PHONE });
  await page.click('[data-id=north-raider]');
  const chapters = (await texts(page, '.chapter b')).map(Number);
  await page.keyboard.press(']');
  expect(await stepOf(page)).toBe(chapters.find((step) => step > 13));
  await page.keyboard.press('End');
  const [panel, stop, row] = await boxesOf(page, '.sections, [data-key=unfollow], .chapter[aria-current=true]');
  expect([stop.top >= panel.top, row.top >= stop.bottom, row.bottom <= panel.bottom + 1]).toEqual([true, true, true]);
});

test('Space presses the focused control, and a step ends playback', async () => {
  const page = await open(html);
  await stopClock(page);
  await page.focus('.controls .last');
  await page.keyboard.press('Space');
  expect(await stepOf(page)).toBe(4);
  await page.click('.controls .play');
  await page.keyboard.press('ArrowRight');
  await page.clock.runFor(5000);
  expect(await stepOf(page)).toBe(1);
});

test.each([LAPTOP, PHONE])('at %j, axe finds nothing serious', async (viewport) => {
  const page = await open(html, '#step=1', { viewport });
  await page.click('[data-id=knight]');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('on a phone, every mover is in sight, and so are the heading, the legend and a wide timeline', async () => {
  const page = await open(gemRunHtml, '', { viewport: PHONE });
  expect((await boxesOf(page, '.track'))[0].width).toBeGreaterThan(340);
  expect(await page.isVisible('.legend')).toBe(true);
  expect((await boxesOf(page, '.caption'))[0].height).toBeGreaterThan(11);
  expect((await boxesOf(page, '.deed'))[0].bottom).toBeLessThan(PHONE.height);
  let moves = 0;
  for (let step = 1; step <= 40; step++) {
    await page.keyboard.press('ArrowRight');
    const [stage, ...ends] = await boxesOf(page, '.stage, .arrow:is(.move, .transit) .head');
    if (ends.length === 0) continue;
    moves++;
    expect([step, ends.some(({ y }) => y > stage.top && y < stage.bottom)]).toEqual([step, true]);
  }
  expect(moves).toBeGreaterThan(30);
});
