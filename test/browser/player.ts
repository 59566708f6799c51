import { readFileSync } from 'node:fs';

/** Fills in the start screen. `players` has "Person", "Bot" or "Empty" for each seat that differs from the default. */
export async function start(page, players = {}) {
  for (const [seat, kind] of Object.entries({ ...players, Bots: 'Quick' })) {
    await page.getByRole('radiogroup', { name: seat, exact: true }).getByLabel(kind).check();
  }
  await press(page, 'Play');
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Waits until the table asks something or the game is over, and says which. */
export async function settled(page) {
  const dock = await page.waitForSelector(
    '.dock:is([data-state=asking], [data-state=over]), .warning:has-text("went wrong")',
  );
  const state = await dock.getAttribute('data-state');
  if (state === null) throw new Error(await dock.textContent());
  return state;
}

export async function savedTranscript(page) {
  const download = page.waitForEvent('download');
  await press(page, 'Menu');
  await page.locator('dialog').getByText('Save the transcript').click();
  return readFileSync(await (await download).path(), 'utf8');
}

/** Runs in the page: scrolls to one lit thing, and gives a point at which a click really lands on it. */
function aim(share) {
  const lit = [...document.querySelectorAll('.lit')];
  const element = lit.find((one) => one.matches('.primary') && share < 0.7) ?? lit[Math.floor(share * lit.length)];
  element.scrollIntoView({ block: 'center', inline: 'center' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85];
  const points = shares.flatMap((across) => shares.map((down) => [x + across * width, y + down * height]));
  const point = points.find(([left, top]) => element.contains(document.elementFromPoint(left, top)));
  if (!point) throw new Error(`${element.dataset.key} is lit, but cannot be clicked.`);
  return [...point, navigator.maxTouchPoints > 0];
}

/** Calls `move` whenever the table asks something, and says whether the game ended within `most` calls. */
export async function playOn(page, move, most = 3000) {
  for (let moves = 0; moves < most; moves++) {
    if ((await settled(page)) === 'over') return true;
    await move();
  }
  return false;
}

/** Clicks, or on a touch screen taps, one lit thing. */
export async function clickLit(page, random) {
  const [x, y, isTouch] = await page.evaluate(aim, random());
  await (isTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** Clicks lit things at random until the game is over. */
export async function clickToTheEnd(page, random, most = 3000) {
  if (!(await playOn(page, () => clickLit(page, random), most)))
    throw new Error(`The game is not over after ${most} clicks.`);
}
