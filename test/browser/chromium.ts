import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

const QUIET = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];

export const LAPTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

/** What axe-core finds that is serious or critical. */
export async function accessibilityFaults(page) {
  await page.evaluate(`${axe.source}; 0`);
  const { violations } = await page.evaluate('axe.run({ preload: false })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

/**
 * The rectangles of all that matches, once the stage has been laid out. Drawing replaces elements, so they are found and
 * measured in one call, which `boundingBox` and `$$eval` do not do.
 */
export const boxesOf = (page, selector) =>
  page.evaluate(async (selector) => {
    await globalThis.nextFrame();
    return [...document.querySelectorAll(selector)].map((one) => one.getBoundingClientRect().toJSON());
  }, selector);

/** The sorted values of one attribute in all that matches, likewise read in one call. */
export const attributesOf = (page, selector, name) =>
  page.evaluate(
    ([selector, name]) => [...document.querySelectorAll(selector)].map((one) => one.getAttribute(name)).sort(),
    [selector, name],
  );

/** Stops the page's timers, which then run only for as long as `page.clock.runFor` says. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

/**
 * Runs in each page, before the page's own script. It seeds the page and its worker, and gives the worker a clock that
 * ticks when it is read, so that a bot which thinks for a time searches as far on any machine.
 */
function prepare(seed) {
  const drawFrom = (state) => {
    const next = () => {
      state = Math.imul(state, 1664525) + 1013904223;
      return state >>> 24;
    };
    crypto.getRandomValues = (bytes) => Object.assign(bytes, bytes.map(next));
  };
  drawFrom(seed);
  const inWorker = `(${drawFrom})(${~seed}); { let ticks = 0; performance.now = () => (ticks += 2); }`;
  globalThis.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === 'text/javascript' ? [inWorker, ...parts] : parts, options);
    }
  };
  // The stage answers a scroll or a new size in the frame after it.
  globalThis.nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const found = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!found) throw new Error('chromium is not on PATH. Install it, or set CHROMIUM to the path of the program.');
  return found;
}

export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: QUIET });

/** Gives `open(html)`, which also takes a URL. A test fails if one of its pages throws, logs, or asks for anything but its own file. */
export function useChromium() {
  let browser;
  let folder;
  let files = 0;
  const complaints = [];
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'waygate-'));
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  return async function open(html, hash = '', options = {}) {
    const file = join(folder, `${files++}.html`);
    if (typeof html === 'string') writeFileSync(file, html);
    const url = (typeof html === 'string' ? pathToFileURL(file) : html).href;
    const page = await browser.newPage({ viewport: LAPTOP, reducedMotion: 'reduce', ...options });
    page.setDefaultTimeout(60_000);
    await page.addInitScript(prepare, crypto.getRandomValues(new Int32Array(1))[0]);
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => complaints.push(message.text()));
    page.on(
      'request',
      (request) => [url, 'blob:'].some((own) => request.url().startsWith(own)) || complaints.push(request.url()),
    );
    await page.goto(url + hash);
    // Boards take their size in the first frame.
    await page.evaluate('nextFrame()');
    return Object.assign(page, { complaints });
  };
}
