export type { Refusal } from './base/errors';
export type { Json, JsonObject } from './base/json';
export type { Random } from './base/random';
export { commitPortalTransits } from './portal/commit';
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
export type { BoardLayout } from './space/layout';
export { at, type Cell, type LocationCoord, type LocationRef, locationKey, type Place } from './space/location';
