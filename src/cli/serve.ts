import { networkInterfaces } from 'node:os';
import { parseArgs } from 'node:util';
import { printable, quote } from '../base/errors';
import { createHost } from '../host/host';
import { fileStore } from '../host/stores/files';
import { redisStore } from '../host/stores/redis';
import { loadGame } from './load-game';

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;

/** `waygate serve`. It runs until it is told to stop. */
export async function serve(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: text,
      host: text,
      data: text,
      redis: text,
      'public-address': text,
      'trust-proxy': { type: 'boolean' },
      origin: texts,
      limit: texts,
    },
  });
  const { port = '2567', data, redis } = values;
  if (positionals.length === 0) throw new Error('serve needs at least one game module. See "waygate --help".');
  if (!/^\d+$/.test(port)) throw new Error(`--port takes a number, not ${quote(port)}.`);
  if (data !== undefined && redis !== undefined) throw new Error('matches are kept in --data or in --redis, not both.');
  const folder = data ?? 'matches';
  const games = [];
  for (const module of positionals) games.push(await loadGame(module));

  const host = await createHost({
    games,
    store: redis === undefined ? fileStore(folder) : redisStore(redis),
    pages: true,
    port: Number(port),
    hostname: values.host,
    publicAddress: values['public-address'],
    trustProxy: values['trust-proxy'],
    origins: values.origin,
    limits: Object.fromEntries((values.limit ?? []).map(readLimit)),
  });
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  console.log(`Matches are kept in ${redis === undefined ? printable(folder) : 'Redis'}.`);
  console.log(`Transcripts are signed by ${host.publicKey}.`);
  console.log(`Open ${addressForOthers(host.url)} to start a match.`);
  await stopped;
  await host.close();
  return 0;
}

/** The seats' links are made from the address that the page was opened at, so it must be one that others can reach. */
function addressForOthers(url: string): string {
  const outward = Object.values(networkInterfaces())
    .flat()
    .find((one) => one?.family === 'IPv4' && !one.internal);
  return url.replace(/\/\/(0\.0\.0\.0|\[::\]):/, `//${outward?.address ?? '127.0.0.1'}:`);
}

function readLimit(setting: string): [string, number] {
  const [, name, value] = /^(\w+)=(\d+|Infinity)$/.exec(setting) ?? [];
  if (name === undefined) throw new Error(`--limit takes name=number, such as connections=500, not ${quote(setting)}.`);
  return [name, Number(value)];
}
