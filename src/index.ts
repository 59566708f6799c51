export type { Refusal } from './base/errors';
export type { Json, JsonObject } from './base/json';
export type { Random } from './base/random';
export type { BotAdvice } from './game/api/bots';
export type { ActionBuilder, BuiltAction } from './game/api/choices';
export type { ContainerSpec, PerSeat } from './game/api/container-spec';
export {
  type ArrivalDefinition,
  type ConveyorDefinition,
  type FieldsSchema,
  fields,
  type GateDefinition,
  type PowerDefinition,
  type ResourceDefinition,
  type TriggerDefinition,
} from './game/api/definition';
export type { PhaseDefinition } from './game/api/flow';
export type { GameWorld } from './game/api/game-world';
export type { InferredTypes } from './game/api/inferred-types';
export type { Offer, OpenAction } from './game/api/offers';
export { ownerHand, type PortalDefinition, type SpawnedPortal } from './game/api/portals';
export type { PlacedEntity, Position, Start } from './game/api/position';
export type { Presentation } from './game/api/presentation';
export type { Seen, WorldReader } from './game/api/reader';
export type {
  MoveReport,
  MoveRequest,
  RemoveOptions,
  RouteOptions,
  RouteStep,
  Transaction,
  TransitReport,
  TransitRequest,
} from './game/api/transaction';
export type { Amounts, AnyAction, GameState, GameTypes, GameView, Located, Step, Where } from './game/api/types';
export { type BoardOptions, board } from './game/board';
export type { GameOutline } from './game/compile/outline';
export { perSeat } from './game/containers/per-seat';
export {
  bag,
  deck,
  type GarrisonOptions,
  garrison,
  hand,
  pile,
  queue,
  slots,
  type ZoneOptions,
  zone,
} from './game/containers/zones';
export { defineGame } from './game/define';
export { defineWorld } from './game/define-world';
export { type Game, referee, type Transition, type Viewer } from './game/game';
export type { ActionOf, SeenOf, TransactionOf, TypesOf } from './game/infer';
export type { NumberedDelta, Subscription } from './history/feed';
export { createMatch, type Match, type MatchOptions, resumeMatch, resumeStream } from './history/match';
export type { ResumeOptions } from './history/output';
export type { Unverified } from './history/patch-player';
export { recheckStream, recheckTranscript } from './history/recheck';
export { createReplay, exportSeatReplay, type Replay, type SeatReplay } from './history/replay';
export type { ReplayEntry } from './history/replay-entry';
export { catchRuleErrors } from './history/rule-errors';
export { loadSnapshot, saveSnapshot } from './history/snapshot';
export type { Rewind, UndoOptions } from './history/timeline';
export type { Recheck, TranscriptFault } from './history/verdict';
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
export { type Arrival, type ArrivalEffect, resolveArrival } from './rules/arrivals';
export { arbitrateClaims, type Claim, type Claimant, type ClaimVerdict, type Contention } from './rules/claims';
export {
  type ConveyorMove,
  type ConveyorOptions,
  type ConveyorPolicy,
  type ConveyorRun,
  runConveyors,
} from './rules/conveyors';
export { type HostRemoval, inside, type PassengerFate, planHostRemoval } from './rules/garrison';
export { type GateMode, type GateTransition, resolveGateTransition } from './rules/gates';
export { buildLinkedComponentSources, type LinkedNetwork } from './rules/links';
export {
  type Account,
  type ResourceChange,
  type ResourceTransaction,
  resolveResourceTransaction,
} from './rules/resources';
export {
  type Settlement,
  type SettlementLimit,
  type SettlementOptions,
  settle,
  type TraceEntry,
} from './rules/settlement';
export { resolveLatchedTriggers } from './rules/triggers';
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
export type { GameEvent } from './view/events';
export { applyDelta, type LiveView, liveView } from './view/json-patch';
export type {
  BoardView,
  ContainerView,
  Delta,
  DeltaPatch,
  FaceDownView,
  PieceView,
  PortalView,
  SeatEvent,
  SlotsView,
  ZoneView,
} from './view/types';
export { isBlank } from './world/blank';
export type { Entity, EntityBase } from './world/entity';
export type { Audience } from './world/seats';
export type { Outcome, Turn } from './world/state';
export type { Terrain } from './world/terrain';
