import { expect, test } from 'vitest';
import { replayPage } from 'waygate/inspector';
import { boxesOf, stopClock, useChromium } from './chromium';
import { large, largeText, STEPS } from './large-game';

const open = useChromium();

test('10,000 cards, 10,000 cells and thousands of steps make a small document that can still be explored', async () => {
  const page = await open(replayPage(large, largeText).html);
  await page.keyboard.press('End');
  expect(await page.textContent('.counter b')).toBe(String(STEPS));
  expect(await page.locator('*').count()).toBeLessThan(3000);

  const [before] = await boxesOf(page, '[data-id=scout]');
  for (let i = 0; i < 3; i++) await page.click('[data-container=plain] [aria-label="Zoom in"]');
  await page.keyboard.press('Shift+ArrowLeft');
  const [frame, after] = await boxesOf(page, '[data-container=plain] .viewport, [data-id=scout]');
  expect(after.width).toBeGreaterThan(6 * before.width);
  expect([
    after.x > frame.x,
    after.y > frame.y,
    after.x < frame.x + frame.width,
    after.y < frame.y + frame.height,
  ]).not.toContain(false);

  await stopClock(page);
  await page.click('.controls .play');
  await page.click('[data-container=library] .rest');
  expect(await page.locator('dialog .card').count()).toBe(100);
  await page.click('dialog .more');
  expect(await page.locator('dialog .card').count()).toBe(200);

  const paused = await page.textContent('.counter b');
  await page.mouse.click(5, 5);
  await page.clock.runFor(5000);
  expect([await page.locator('dialog[open]').count(), await page.textContent('.counter b')]).toEqual([0, paused]);
});
