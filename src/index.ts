export type { Refusal } from './base/errors';
export type { Json, JsonObject } from './base/json';
export type { Random } from './base/random';
export { commitPortalTransits } from './portal/commit';
export { type PortalNeighborLayoutOptions, withPortalNeighbors } from './portal/neighbors';
export { planPortalTransits } from './portal/plan';
export type {
  Insertion,
  PortalCommit,
  PortalEdge,
  PortalEntrant,
  PortalPlanOptions,
  PortalPolicy,
  PortalRejection,
  PortalRejectionCode,
  PortalTransit,
  PortalTransitFailure,
  PortalTransitPlan,
  Toll,
  ZonePosition,
} from './portal/types';
export { arbitrateClaims, type Claim, type Claimant, type ClaimVerdict, type Contention } from './rules/claims';
export { type GraphLayoutOptions, graphLayout } from './space/graph';
export { type HexLayoutOptions, hexLayout } from './space/hex';
export type { BoardLayout } from './space/layout';
export { at, type Cell, type LocationCoord, type LocationRef, locationKey, type Place } from './space/location';
export {
  type CheapestPathOptions,
  cheapestPath,
  type NearestPathOptions,
  nearestReachablePath,
  type PricedPath,
  type Reach,
  type ReachableOptions,
  reachable,
  type ShortestPathOptions,
  shortestPath,
} from './space/search';
export { hasLineOfSight, type LineOfSightOptions, type VisibleFromOptions, visibleFrom } from './space/sight';
export { type SquareLayoutOptions, squareLayout } from './space/square';
export { worldLayout } from './space/world-layout';
