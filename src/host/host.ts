import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6, type Socket } from 'node:net';
import { mistake, quote, requireKnownKeys } from '../base/errors';
import { publicKeyOf } from '../client/fairness';
import type { MatchRequest, OpenedMatch } from '../client/protocol';
import { Catalog } from './catalog';
import { type Limits, limitsOf } from './limits';
import { pagesOf } from './pages';
import { loadPeers } from './peers';
import { type Access, createRoutes } from './routes';
import type { MatchStore } from './stores/store';
import { createSwitchboard } from './switchboard';
import { Thinking } from './thinking';
import { issueTicket } from './tickets';
import type { Venue } from './venue';

/** How a host runs. */
export interface HostOptions extends Access {
  /** Results of `defineGame`. Keep an old version in the list for as long as its matches should go on. */
  readonly games: readonly { readonly id: string; readonly version: number }[];
  /** The host connects it, and closes it. */
  readonly store: MatchStore;
  /** 2567 by default. 0 takes a free one. */
  readonly port?: number;
  /** The address to listen on. Loopback by default. */
  readonly hostname?: string;
  /** Where clients reach this very process, as `name:port/path`, if several share a store. By default, where it listens. */
  readonly publicAddress?: string;
  /** Whether to serve a start page at `/`, whose links open the table. */
  readonly pages?: boolean;
  readonly limits?: Partial<Limits>;
  /** Is given each failure whose cause clients are not told. `console.error` by default. */
  readonly onError?: (error: unknown, match: string | undefined) => void;
}

/** A running host. */
export interface Host {
  readonly url: string;
  /** What signs this host's transcripts, in hex. Hosts that share a store have the same one. */
  readonly publicKey: string;
  /** `openMatch` for your own server code. It passes no `authenticate` and no limit. */
  open(request: MatchRequest): Promise<OpenedMatch>;
  /** Finishes the moves that it has begun, and stops. Its clients go on at another host, or when it is back. */
  close(): Promise<void>;
}

const OPTIONS = 'games store port hostname publicAddress pages limits onError authenticate origins trustProxy'.split(
  ' ',
);

/** Sockets that are no match's connection: HTTP requests, and those that have yet to say what they want. */
const SPARE_SOCKETS = 1000;

let isHosting = false;

/** Starts to host matches. A process has one host at a time, since Colyseus has one matchmaker. */
export async function createHost(options: HostOptions): Promise<Host> {
  requireKnownKeys(options, OPTIONS, 'createHost');
  const { store, port = 2567, hostname = '127.0.0.1', publicAddress, onError = log } = options;
  const catalog = new Catalog(options.games);
  const limits = limitsOf(options.limits);
  if (typeof store?.connect !== 'function')
    throw mistake(`store is fileStore(folder) or the like, not ${quote(store)}.`);
  if (store.redis !== undefined && publicAddress === undefined && ['0.0.0.0', '::'].includes(hostname)) {
    throw mistake(`clients cannot reach this process at ${hostname}. Give it a public address of its own.`);
  }
  const peers = await loadPeers(store.redis !== undefined);
  const { state, MatchMakerState } = peers.core.matchMaker;
  if (isHosting || (state !== undefined && state !== MatchMakerState.SHUTTING_DOWN)) {
    throw mistake('this process already runs a host or a Colyseus server. Close it, or start another process.');
  }

  isHosting = true;
  const closers: (() => Promise<void>)[] = [() => store.close()];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= (async () => {
      for (const closer of closers.reverse()) await closer().catch((error) => onError(error, undefined));
      isHosting = false;
    })();
    return closing;
  };

  try {
    await store.connect();
    const signingKey = await store.keep('signing-key', randomBytes(32).toString('hex'));
    const publicKey = publicKeyOf(signingKey);
    const thinking = new Thinking(limits.botMs);
    const venue: Venue = {
      catalog,
      store,
      limits,
      thinking,
      signingKey,
      publicKey,
      report: (error, id) => onError(error, id),
    };

    const http = createServer({ headersTimeout: 10_000, requestTimeout: 10_000, connectionsCheckingInterval: 2000 });
    const sockets = new Set<Socket>();
    http.maxConnections = limits.connections + SPARE_SOCKETS;
    http.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
    let address = '';
    const switchboard = createSwitchboard(peers, venue, http, () => publicAddress ?? address);
    http.on('request', createRoutes(venue, switchboard, options, options.pages ? pagesOf(catalog) : new Map()));
    closers.push(async () => {
      const closed = once(http, 'close');
      http.close();
      await switchboard.close();
      for (const socket of sockets) socket.destroySoon();
      const timer = setTimeout(() => sockets.forEach((socket) => void socket.destroy()), 1000);
      await closed.finally(() => clearTimeout(timer));
    });

    await switchboard.listen(port, hostname);
    address = `${isIPv6(hostname) ? `[${hostname}]` : hostname}:${(http.address() as AddressInfo).port}`;
    return { url: `http://${address}`, publicKey, open: (request) => issueTicket(venue, request), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function log(error: unknown, match: string | undefined): void {
  console.error(
    match === undefined ? 'waygate: the host met a failure.' : `waygate: match ${match} met a failure.`,
    error,
  );
}
