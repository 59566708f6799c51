import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { BuildResult } from 'esbuild';
import { messageOf, printable } from '../base/errors';
import { troubleScript } from '../pages/generated';
import { pageHtml } from '../pages/html';
import { bundling, loadEsbuild, scriptOf } from './play-bundle';

/** Serves a game's page on loopback until the process is told to stop. Open pages reload when the rules change. */
export async function watch(module: string, port: number): Promise<void> {
  const esbuild = await loadEsbuild();
  const listeners = new Set<ServerResponse>();
  let [page, edition] = ['', ''];
  let built = (): void => {};
  const firstBuild = new Promise<void>((resolve) => {
    built = resolve;
  });

  const publish = (result: BuildResult): void => {
    edition = crypto.randomUUID();
    // The worker runs the same script, and has no use for this part.
    const reloading = `globalThis.document && (new EventSource('/changes').onmessage = ({ data }) => data === '${edition}' || location.reload());\n`;
    const pageOf = (script: string, data?: string): string =>
      pageHtml({ title: 'waygate', script: reloading + script, data, connect: "'self'" });
    try {
      page = pageOf(scriptOf(result));
    } catch (error) {
      console.error(`waygate: ${printable(messageOf(error))}`);
      page = pageOf(troubleScript, messageOf(error));
    }
    for (const listener of listeners) listener.write(`data: ${edition}\n\n`);
    built();
  };
  const plugins = [{ name: 'publish', setup: (build: import('esbuild').PluginBuild) => build.onEnd(publish) }];
  const context = await esbuild.context({ ...(await bundling(module)), plugins });
  await context.watch();
  await firstBuild;

  const server = createServer(({ url = '', headers }, response) => {
    const path = url.split('?')[0];
    // Another site could point a name of its own at this address, and read the rules.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? '')) response.writeHead(403).end();
    else if (path === '/')
      response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end(page);
    else if (path === '/changes') {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${edition}\n\n`);
      listeners.add(response.on('close', () => listeners.delete(response)));
    } else response.writeHead(404).end();
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await context.dispose();
}
