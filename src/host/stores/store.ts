import { mistake, quote } from '../../base/errors';

/** Where a host keeps its matches. Whatever a call has written is durable by the time that it resolves. */
export interface MatchStore {
  /** The address of a Redis through which the hosts that share this store find each other. */
  readonly redis?: string;
  /** Is called once, before anything else. It rejects if the store could lose what it is given. */
  connect(): Promise<void>;
  /** Writes a record unless there is one of that name, and gives the one that stands. */
  keep(name: string, text: string): Promise<string>;
  get(name: string): Promise<string | undefined>;
  /** Takes a match's transcript over from whoever has it, and drops the rest of a line that was torn. */
  open(id: string): Promise<Appender>;
  /** A match's transcript, in pieces. It is empty for a match that has none. */
  read(id: string): AsyncIterable<string>;
  close(): Promise<void>;
}

/** The right to append to one transcript, until somebody opens it again. */
export interface Appender {
  /**
   * Appends whole lines, or rejects. Once it has rejected, they may or may not be there, so open the appender again.
   * Call it again only after it has resolved. An empty text only checks that the appender is still ours.
   */
  append(text: string): Promise<void>;
  close(): Promise<void>;
}

/** A name is safe as a file's name and as part of a key. */
export function safeName(name: string): string {
  if (/^[a-z0-9][a-z0-9.-]{0,99}$/.test(name)) return name;
  throw mistake(`a store takes names of lower-case letters, digits, dots and dashes, not ${quote(name)}.`);
}

/** What an appender rejects with, once it has been opened again. */
export class TakenOver extends Error {
  constructor(id: string) {
    super(`waygate: the transcript of match ${id} has another owner now.`);
  }
}
