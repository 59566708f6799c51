import type { IncomingHttpHeaders, IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { refusal } from '../base/errors';
import { HostError } from '../client/http';
import type { Admission, MatchRequest } from '../client/protocol';
import { parseObject } from '../history/json-text';
import { Meter } from './limits';
import { UNAVAILABLE } from './steward';
import type { Switchboard } from './switchboard';
import { checkKey, issueTicket } from './tickets';
import type { Venue } from './venue';

/** Somebody who asks to open a match, or who has a good key to one. */
export type Visitor = {
  /** As the client gave it. */
  readonly token: string | undefined;
  readonly headers: IncomingHttpHeaders;
  readonly address: string;
} & (
  | { readonly wants: 'open'; readonly game: string }
  | { readonly wants: 'join'; readonly game: string; readonly id: string; readonly seat: string | null }
);

/** Who is let in. */
export interface Access {
  /** Is asked before a match is opened, and before a good key is honoured. Only `true` lets the visitor in. */
  authenticate?(visitor: Visitor): boolean | Promise<boolean>;
  /** The sites, besides this host, whose pages may call it, such as `https://games.example`. `*` is any. */
  readonly origins?: readonly string[];
  /** Whether a proxy of yours is in front, so that the last entry of X-Forwarded-For is the client's address. */
  readonly trustProxy?: boolean;
}

interface Call extends Pick<Visitor, 'token' | 'headers' | 'address'> {
  readonly body: Readonly<Record<string, unknown>>;
}

const STATUS: Readonly<Record<string, number>> = {
  wrong_key: 403,
  not_allowed: 403,
  wrong_origin: 403,
  not_found: 404,
  too_large: 413,
  rate_limited: 429,
  rule_error: 500,
  unavailable: 503,
};

const HEADERS = {
  // Any site may read why it was refused. Under a star, no browser shows it an answer to a request with cookies.
  'access-control-allow-origin': '*',
  'cache-control': 'no-store',
  // Calls are rare, and a socket that is kept may be dead by the next one.
  connection: 'close',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

const refuse = (code: string, message: string) => new HostError(refusal(code, message));

/** The host's HTTP side. `pages` has the HTML for each path. */
export function createRoutes(
  venue: Venue,
  switchboard: Switchboard,
  { authenticate, origins = [], trustProxy = false }: Access,
  pages: ReadonlyMap<string, string>,
): RequestListener {
  const { store, limits } = venue;
  const requests = new Meter(60_000);
  const opens = new Meter(60_000);

  async function allow({ token, headers, address }: Call, wish: object): Promise<void> {
    if (!authenticate || (await authenticate({ token, headers, address, ...wish } as Visitor)) === true) return;
    throw refuse('not_allowed', 'This host does not let you do that. Are you logged in?');
  }

  async function identify(call: Call) {
    const { terms, seat } = await checkKey(store, call.body.id, call.body.key);
    await allow(call, { wants: 'join', game: terms.game, id: terms.match, seat });
    return { terms, seat };
  }

  /** The viewings are the last thing that a match stores. */
  async function afterEnd(call: Call) {
    const { terms, seat } = await identify(call);
    if (seat === null) throw refuse('spectator', "Only the match's seats are given its secrets.");
    const viewings = await store.get(`${terms.match}.viewings`);
    if (viewings === undefined) throw refuse('not_over', 'The transcript is secret until the match is over.');
    return { id: terms.match, seat, viewings };
  }

  const calls: Readonly<Record<string, (call: Call) => Promise<object>>> = {
    async '/open'(call) {
      await allow(call, { wants: 'open', game: venue.catalog.find(call.body.game).id });
      if (opens.add(call.address) > limits.opensPerMinute) {
        throw refuse('rate_limited', `One address may open ${limits.opensPerMinute} matches a minute.`);
      }
      return issueTicket(venue, call.body as unknown as MatchRequest);
    },
    async '/join'(call): Promise<Admission> {
      const { terms, seat } = await identify(call);
      const { client } = call.body;
      if (typeof client !== 'string' || client.length > 64) throw refuse('invalid_request', 'A client names itself.');
      const reservation = await switchboard.reserve({ match: terms.match, seat, address: call.address, client });
      return { reservation, terms, seat, messageBytes: limits.messageBytes };
    },
    '/transcript': async (call) => store.read((await afterEnd(call)).id),
    async '/viewing'(call) {
      const { seat, viewings } = await afterEnd(call);
      return JSON.parse(viewings)[seat];
    },
  };

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { headers, method, socket } = request;
    const path = request.url!.split('?')[0]!;
    if (path === '/health') {
      await store.get('health');
      return reply(response, 200, { ok: true });
    }
    const forwarded = trustProxy
      ? String(headers['x-forwarded-for'] ?? '')
          .split(',')
          .at(-1)!
          .trim()
      : '';
    const address = forwarded || (socket.remoteAddress ?? '');
    if (requests.add(address) > limits.requestsPerMinute) {
      throw refuse('rate_limited', `One address may make ${limits.requestsPerMinute} requests a minute.`);
    }
    if (method === 'GET' && pages.has(path)) {
      return void response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(pages.get(path));
    }
    if (method !== 'POST' || !Object.hasOwn(calls, path)) throw refuse('not_found', 'There is nothing here.');
    const { origin, host } = headers;
    if (origin !== undefined && origin.split('://')[1] !== host && !origins.some((ok) => ok === origin || ok === '*')) {
      throw refuse('wrong_origin', "This page's site is not among the host's origins.");
    }

    const { token, ...body } = await readBody(request, limits.messageBytes);
    const answer = await calls[path]!({ body, token: typeof token === 'string' ? token : undefined, headers, address });
    if (!(Symbol.asyncIterator in answer)) return reply(response, 200, answer);
    await pipeline(answer as AsyncIterable<string>, response.writeHead(200, { 'content-type': 'application/jsonl' }));
  }

  return (request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    route(request, response).catch((error) => {
      if (response.headersSent || request.socket.destroyed) return void response.destroy();
      if (!(error instanceof HostError)) venue.report(error);
      const { code, message } = error instanceof HostError ? error : UNAVAILABLE;
      reply(response, STATUS[code] ?? 400, refusal(code, message));
    });
  };
}

function reply(response: ServerResponse, status: number, answer: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
}

async function readBody(request: IncomingMessage, most: number): Promise<Call['body']> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > most) throw refuse('too_large', `This host takes requests of up to ${most} bytes.`);
    chunks.push(chunk);
  }
  const parsed = parseObject(Buffer.concat(chunks).toString());
  if (!parsed.ok) throw refuse('invalid_request', `The request ${parsed.message}`);
  return parsed.fields;
}
