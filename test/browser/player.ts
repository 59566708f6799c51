import { readFileSync } from 'node:fs';

/** Fills in the start screen. `players` has "Person", "Bot" or "Empty" for each seat that differs from the default. */
export async function start(page, players = {}) {
  for (const [seat, kind] of Object.entries({ ...players, Bots: 'Quick' })) {
    await page.getByRole('radiogroup', { name: seat, exact: true }).getByLabel(kind).check();
  }
  await press(page, 'Play');
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Runs in the page. While a bot is awaited too, its move could change the table under the next click. */
function stateAtRest() {
  const all = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
  const [warning = ''] = all('.warning');
  if (warning.includes('went wrong')) throw new Error(warning);
  const state = document.querySelector('.dock')?.dataset.state;
  return ['asking', 'over'].includes(state) && !all('.plate.awaited small').includes('Bot') && state;
}

/** Waits until the table asks something or the game is over, and says which. */
export const settled = async (page) => (await page.waitForFunction(stateAtRest)).jsonValue();

export async function savedTranscript(page) {
  const download = page.waitForEvent('download');
  await press(page, 'Menu');
  await page.locator('dialog').getByText('Save the transcript').click();
  return readFileSync(await (await download).path(), 'utf8');
}

/** Runs in the page: scrolls to one lit thing, and gives a point at which a click really lands on it. */
async function aim(share) {
  await globalThis.nextFrame();
  globalThis.clicked = new Promise((done) => addEventListener('click', () => done(), { once: true, capture: true }));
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
    await move(moves);
  }
  return false;
}

/** Clicks, or on a touch screen taps, one lit thing. */
export async function clickLit(page, random) {
  const [x, y, isTouch] = await page.evaluate(aim, random());
  await (isTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  // A tap becomes a click a little later.
  await page.evaluate('clicked');
}
