import type { LocationCoord } from '../../space/location';
import type { BoardShape } from '../../space/numbering';
import type { Painter } from '../../view/painter';
import type { Garrisons } from '../../world/garrison';
import type { Site } from '../../world/holder';
import type { Container } from '../../world/world';
import type { ContainerKind } from './types';

/** A container as a drawing needs it. A hand-written layout has no shape. */
export type ContainerOutline =
  | { readonly kind: 'board'; readonly shape: BoardShape | null; readonly fog: boolean }
  | { readonly kind: 'zone' | 'garrison' }
  | { readonly kind: 'slots'; readonly slots: readonly string[] };

/** A container as `board`, `zone` and their presets describe it. Its members are the engine's. */
export interface ContainerSpec<
  Kind extends ContainerKind = ContainerKind,
  Seat extends string = string,
  Coord extends LocationCoord = LocationCoord,
> {
  readonly kind: Kind;
  /** Never set. It carries the type of a board's coordinates. */
  readonly coord?: Coord;
  /** The seat whose hand this is. */
  readonly handOf?: Seat;
  /** @internal The seat that `perSeat` made it for. */
  readonly seat?: string;
  /** @internal */
  readonly painter: Painter;
  /** @internal The code that only a board needs. */
  readonly kit?: object;
  /** @internal */
  build(site: Site): Container | Garrisons;
  /** @internal */
  outline(): ContainerOutline;
}

/** One container for every seat, as `perSeat` describes it. */
export interface PerSeat<Kind extends ContainerKind = ContainerKind, Coord extends LocationCoord = LocationCoord> {
  readonly kind: Kind;
  /** Never set. It carries the type of a board's coordinates. */
  readonly coord?: Coord;
  readonly perSeat: (seat: string) => ContainerSpec;
}
