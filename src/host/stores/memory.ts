import { type Log, type Store, safeName, TakenOver } from './store';

/** A store for tests, whose matches end with the process. */
export function memoryStore(): Store {
  const records = new Map<string, string>();
  const transcripts = new Map<string, { readonly lines: string[]; owner?: Log }>();
  return {
    async connect() {},
    async keep(name, text) {
      if (!records.has(safeName(name))) records.set(name, text);
      return records.get(name)!;
    },
    get: async (name) => records.get(safeName(name)),
    async open(id) {
      const transcript = transcripts.get(safeName(id)) ?? { lines: [] };
      const log: Log = {
        async append(text) {
          if (transcript.owner !== log) throw new TakenOver(id);
          if (text !== '') transcript.lines.push(text);
        },
        async close() {},
      };
      transcript.owner = log;
      transcripts.set(id, transcript);
      return log;
    },
    async *read(id) {
      yield* transcripts.get(safeName(id))?.lines ?? [];
    },
    async close() {},
  };
}
