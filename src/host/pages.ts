import { hostedTableScript, lobbyScript } from '../pages/generated';
import { pageHtml } from '../pages/html';
import { describeSetup } from '../pages/table/setup';
import type { Catalog } from './catalog';

/** The start page and the table, by path. Neither holds rules or secrets. */
export function pagesOf(catalog: Catalog): Map<string, string> {
  const data = catalog.newest().map(describeSetup);
  return new Map([
    ['/', pageHtml({ title: 'waygate', script: lobbyScript, data, connect: "'self'" })],
    // A match's socket may lead to another process.
    ['/table', pageHtml({ title: 'waygate', script: hostedTableScript, data, connect: "'self' ws: wss:" })],
  ]);
}
