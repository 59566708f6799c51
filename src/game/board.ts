import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import type { BoardLayout } from '../space/layout';
import type { LocationCoord } from '../space/location';
import { numberingOf } from '../space/numbering';
import { boardPainter } from '../view/board-painter';
import { shownCells } from '../view/shown-cells';
import { Board } from '../world/board';
import { boardCells } from '../world/board-cells';
import { Fog } from '../world/fog';
import type { Site } from '../world/holder';
import { checkerOfBoards } from '../world/invariants-boards';
import type { BoardChecks } from '../world/invariants-places';
import type { TerrainShapes } from '../world/invariants-shape';
import { Sightlines } from '../world/sightlines';
import { readTerrain, type Terrain, terrainProblem } from '../world/terrain';
import { TerrainMap } from '../world/terrain-map';
import type { ContainerSpec } from './api/container-spec';
import { type EmptyCells, emptyCells } from './choices/empty-cells';
import { type Belts, compileBelts } from './compile/belts';
import type { BoardOutlines } from './compile/outline';
import { barrierOn, type CellEntry, enterFog } from './ops/cell-entry';
import { convey } from './ops/conveyors';
import { mount } from './ops/movement';
import { lookAtNewSight, type SightLooks } from './ops/new-sight';
import { type Plates, watchGates } from './ops/plates';
import { requireStep, type Stepping, tryStep } from './ops/stepping';
import { setTerrain } from './ops/terrain';
import type { PieceSketches } from './position/sketch';
import { sketchPieces } from './position/sketch-pieces';
import {
  checkTerrain,
  matchSight,
  sketchTerrain,
  type TerrainPositions,
  terrainIn,
  writeExplored,
  writeTerrain,
} from './position/terrain';
import { BoardWalker } from './routes/board-walker';
import type { Walking } from './routes/explorer';
import { askKeptSearch, type KeptSearches } from './routes/kept-search';
import { type KnownTerrain, terrainKnownTo } from './routes/known-terrain';
import { Latches } from './routes/latches';
import type { BoardWrites } from './tx';

/** How many pieces share a cell, who sees them, and what they stand on. */
export interface BoardOptions<Seat extends string = string> {
  /** Pieces per cell. Default 1. */
  readonly capacity?: number;
  /** Each seat sees only within `sight` steps of its pieces, in line of sight. The seats of a team share their sight. */
  readonly fog?: { readonly sight: number; readonly teams?: readonly (readonly Seat[])[] };
  /** The terrain of every cell that `tx.setTerrain` has not written, such as solid rock. Default: none. */
  readonly terrain?: Terrain;
}

/** What `boardKit` gives. */
const KIT: Belts &
  BoardChecks &
  BoardOutlines &
  BoardWrites &
  CellEntry &
  EmptyCells &
  Plates &
  SightLooks &
  Stepping &
  KeptSearches &
  KnownTerrain &
  TerrainPositions &
  TerrainShapes &
  PieceSketches &
  Walking = {
  checkerOfBoards,
  compileBelts,
  mount,
  terrainProblem,
  shownCells,
  emptyCells,
  convey,
  enterFog,
  barrierOn,
  setTerrain,
  lookAtNewSight,
  watchGates,
  requireStep,
  tryStep,
  walkerFor: (explorer, start) => new BoardWalker(explorer, start),
  latchesOf: (rules, known) => Latches.of(rules, known),
  askKeptSearch,
  terrainKnownTo,
  terrainIn,
  checkTerrain,
  writeTerrain,
  writeExplored,
  matchSight,
  sketchTerrain,
  sketchPieces,
};

const LAYOUT_METHODS = ['neighbors', 'contains', 'key', 'distance', 'line'] as const;

/** A board. Everyone sees its pieces, unless it has fog or they are face down. */
export function board<Coord extends LocationCoord, const Seat extends string = never>(
  layout: BoardLayout<Coord>,
  options: BoardOptions<Seat> = {},
): ContainerSpec<'board', Seat, Coord> {
  const missing = LAYOUT_METHODS.find((method) => typeof layout?.[method] !== 'function');
  if (missing)
    throw mistake(`board needs a layout, and this one has no ${missing}. Try squareLayout({ width, height }).`);
  requireKnownKeys(options, ['capacity', 'fog', 'terrain'], 'board');
  const { capacity = 1, fog } = options;
  if (capacity !== Infinity) requireInteger(capacity, 1, "a board's capacity");
  if (fog !== undefined) {
    requireKnownKeys(fog, ['sight', 'teams'], 'fog');
    requireInteger(fog.sight, 0, 'fog.sight');
  }
  const ground = readTerrain(options.terrain ?? null, "a board's terrain");

  return {
    kind: 'board',
    painter: boardPainter,
    kit: KIT,
    build(site) {
      const cells = boardCells(layout, site);
      const sight =
        fog &&
        new Fog(layout, cells, new Sightlines(layout, cells, ground), fog.sight, alliesOf(site, fog.teams ?? []));
      return new Board(site.id, site.seats, layout, cells, capacity, sight, new TerrainMap(cells, ground, sight));
    },
    outline: () => ({ kind: 'board', shape: numberingOf(layout)?.shape() ?? null, fog: fog !== undefined }),
  };
}

function alliesOf({ id, seats }: Site, teams: readonly (readonly string[])[]): Map<string, number[]> {
  const what = `fog.teams of ${quote(id)}`;
  if (!Array.isArray(teams) || !teams.every(Array.isArray)) throw mistake(`${what} must be a list of lists of seats.`);
  for (const team of teams) seats.maskOf(team, what);
  const isAlly = (a: string, b: string): boolean =>
    a === b || teams.some((team) => team.includes(a) && team.includes(b));
  return new Map(
    seats.names.map((seat) => [seat, seats.names.flatMap((other, i) => (isAlly(seat, other) ? [i] : []))]),
  );
}
