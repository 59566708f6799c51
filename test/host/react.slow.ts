import { once } from 'node:events';
import { createServer } from 'node:http';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { openMatch } from 'waygate/client';
import { game } from '../../examples/cards';
import { launchChromium } from '../browser/chromium';
import { sit, startHost } from './fixture';

const MAIN = `
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { joinMatch } from 'waygate/client';
import { Hand } from './examples/react/hand';
window.start = async (url, options) => {
  const seat = await joinMatch(url, options);
  createRoot(document.querySelector('div')).render(<StrictMode><Hand seat={seat} /></StrictMode>);
};`;

test('the React example plays a hosted match from another site', async () => {
  const stdin = { contents: MAIN, loader: 'tsx', resolveDir: process.cwd() } as const;
  const { outputFiles } = await build({ stdin, bundle: true, jsx: 'automatic', write: false });
  const site = createServer((_, response) => response.end('<!doctype html><div></div>')).listen(0, '127.0.0.1');
  onTestFinished(() => void site.close());
  await once(site, 'listening');
  const origin = `http://127.0.0.1:${site.address().port}`;
  const { url } = await startHost({ games: [game], origins: [origin] });
  const { id, keys } = await openMatch(url, { game: game.id });

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
  await page.goto(origin);
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(([url, options]) => window.start(url, options), [url, { id, key: keys.north }]);

  await page.getByText('waiting').waitFor();
  const south = await sit(url, { id, key: keys.south });
  await page.getByText('Draw').click();
  await page.getByText(/^Discard card-/).click();
  await page.getByText('south to play').waitFor();
  await page.getByText('Draw').click();
  await page.getByText('It is the turn of').waitFor();

  await south.act({ type: 'draw' });
  await south.act({ type: 'discard', payload: { id: Object.keys(south.view.containers.south.entities)[0] } });
  await page.getByText('north to play').waitFor();
  expect([south.view.containers.discard.count, complaints]).toEqual([2, []]);
});
