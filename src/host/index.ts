export { createHost, type Host, type HostOptions } from './host';
export type { Limits } from './limits';
export type { Visitor } from './routes';
export { fileStore } from './stores/files';
export { memoryStore } from './stores/memory';
export { type RedisStoreOptions, redisStore } from './stores/redis';
export { type Appender, type MatchStore, TakenOver } from './stores/store';
