import { mistake, quote, type Refusal, refusal } from '../base/errors';
import { isObject } from '../base/json';
import type { MatchRequest, OpenedMatch } from './protocol';

/** A host's address, or those of several that share their matches. */
export type Hosts = string | readonly string[];

/** How long a host may take to begin its answer. */
export const PATIENCE_MS = 5000;

/** A refusal where a promise has to reject. */
export class HostError extends Error {
  readonly code: string;

  constructor({ code, message }: Pick<Refusal, 'code' | 'message'>, options?: ErrorOptions) {
    super(message, options);
    this.name = 'HostError';
    this.code = code;
  }
}

/** The addresses, each ending in a slash. */
export function addressesOf(hosts: Hosts): string[] {
  const urls = [hosts].flat();
  if (urls.length > 0 && urls.every((url) => /^https?:\/\//.test(url)))
    return urls.map((url) => url.replace(/\/?$/, '/'));
  throw mistake(`a host's address starts with http:// or https://, unlike ${quote(hosts)}.`);
}

/** Gives the text of the first answer from any of the hosts, or throws a `HostError`. */
export async function post([url, ...others]: readonly string[], route: string, body: object): Promise<string> {
  const request = { method: 'POST', body: JSON.stringify(body) };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  let failure: HostError;
  try {
    const response = await fetch(url + route, { ...request, signal: abort.signal }).finally(() => clearTimeout(timer));
    if (response.ok) return await response.text();
    const answer: unknown = await response.json();
    if (!isObject(answer) || answer.ok !== false) throw new Error(`It answered with status ${response.status}.`);
    failure = new HostError(answer as unknown as Refusal);
  } catch (cause) {
    failure = new HostError(refusal('unavailable', `There is no answer from a waygate host at ${url}.`), { cause });
  }
  if (failure.code === 'unavailable' && others.length > 0) return post(others, route, body);
  throw failure;
}

/** Makes a match, and gives its keys. `token` goes to the host's `authenticate`. A refusal throws a `HostError`. */
export async function openMatch(
  hosts: Hosts,
  request: MatchRequest & { readonly token?: string },
): Promise<OpenedMatch> {
  return JSON.parse(await post(addressesOf(hosts), 'open', request));
}
