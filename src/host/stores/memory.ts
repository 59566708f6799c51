import { type Appender, type MatchStore, safeName, TakenOver } from './store';

/** A store for tests, whose matches end with the process. */
export function memoryStore(): MatchStore {
  const records = new Map<string, string>();
  const transcripts = new Map<string, { readonly lines: string[]; owner?: Appender }>();
  return {
    async connect() {},
    async keep(name, text) {
      if (!records.has(safeName(name))) records.set(name, text);
      return records.get(name)!;
    },
    get: async (name) => records.get(safeName(name)),
    async open(id) {
      const transcript = transcripts.get(safeName(id)) ?? { lines: [] };
      const appender: Appender = {
        async append(text) {
          if (transcript.owner !== appender) throw new TakenOver(id);
          if (text !== '') transcript.lines.push(text);
        },
        async close() {},
      };
      transcript.owner = appender;
      transcripts.set(id, transcript);
      return appender;
    },
    async *read(id) {
      yield* transcripts.get(safeName(id))?.lines ?? [];
    },
    async close() {},
  };
}
