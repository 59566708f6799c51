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
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on('console', (message) => complaints.push(message.text()));
    page.on(
      'request',
      (request) => [url, 'blob:'].some((own) => request.url().startsWith(own)) || complaints.push(request.url()),
    );
    await page.goto(url + hash);
    // Boards take their size in the first frame.
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    return Object.assign(page, { complaints });
  };
}
