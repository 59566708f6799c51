export type { Refusal } from './base/errors';
export type { Json, JsonObject } from './base/json';
export type { Random } from './base/random';
export type { BoardLayout } from './space/layout';
export { at, type Cell, type LocationCoord, type LocationRef, locationKey, type Place } from './space/location';
