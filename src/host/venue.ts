import type { Catalog } from './catalog';
import type { Limits } from './limits';
import type { MatchStore } from './stores/store';
import type { Thinking } from './thinking';

/** What all the matches of one host share. */
export interface Venue {
  readonly catalog: Catalog;
  readonly store: MatchStore;
  readonly limits: Limits;
  readonly thinking: Thinking;
  /** The two halves of an Ed25519 key, in hex. */
  readonly signingKey: string;
  readonly publicKey: string;
  /** Logs a failure whose cause no client is told. */
  report(error: unknown, match?: string): void;
}
