// Terrain and explored cells, to and from positions.
import { jsonEqual, own, put, sortedEntries } from '../../base/json';
import { coordKey, isCoord, type LocationCoord } from '../../space/location';
import type { BoardView, View } from '../../view/types';
import type { Board } from '../../world/board';
import { standsOn } from '../../world/entity';
import { seatsInPlay } from '../../world/seating';
import { readTerrain, type Terrain, terrainProblem } from '../../world/terrain';
import { exploredBy, remember, terrainOf } from '../../world/terrain-records';
import type { World } from '../../world/world';
import type { ExploredCell, PlacedEntity, Position } from '../api/position';
import type { Rulebook } from '../compile/rulebook';
import { expectInPlay } from './check-containers';
import { expectKeys, expectThat, fieldsAt, itemsAt, wrong } from './paths';

type Ground = Pick<Position, 'terrain' | 'explored'>;
type Laid = Terrain & { readonly at: LocationCoord };

export interface TerrainPositions {
  readonly terrainIn: typeof terrainIn;
  readonly checkTerrain: typeof checkTerrain;
  readonly writeTerrain: typeof writeTerrain;
  readonly writeExplored: typeof writeExplored;
  readonly sketchTerrain: typeof sketchTerrain;
  readonly matchSight: typeof matchSight;
}

export function terrainIn(world: World): Ground {
  const terrain: Record<string, Laid[]> = {};
  const explored: Record<string, Record<string, ExploredCell[]>> = {};
  for (const board of world.schema.boards) {
    const laid = terrainOf(world, board).map((cell) => ({ at: cell.at, ...cell.terrain }));
    if (laid.length > 0) put(terrain, board.id, laid);
    for (const seat of board.fog ? seatsInPlay(world) : []) {
      const cells = exploredBy(world, board, seat).map((cell) =>
        jsonEqual(cell.terrain ?? board.terrain.ground, board.terrain.at(world, cell.at)) ? { at: cell.at } : cell,
      );
      if (cells.length > 0) put(explored, board.id, { ...own(explored, board.id), [seat]: cells });
    }
  }
  return { terrain, explored };
}

export function writeTerrain(world: World, { terrain }: Ground): void {
  for (const [id, cells] of sortedEntries(terrain)) {
    for (const { at, ...laid } of cells!) (world.container(id) as Board).terrain.lay(world, at, readTerrain(laid, id));
  }
}

/** The pieces must be in place, since a cell in sight is not remembered. */
export function writeExplored(world: World, { explored }: Ground): void {
  for (const [id, bySeat] of sortedEntries(explored)) {
    const board = world.container(id) as Board;
    for (const [seat, cells] of sortedEntries(bySeat)) {
      for (const { at, terrain } of cells!) {
        remember(
          world,
          board,
          seat,
          at,
          terrain === undefined ? board.terrain.at(world, at) : readTerrain(terrain, id),
        );
      }
    }
  }
}

export function checkTerrain(rules: Rulebook, { terrain, explored }: Ground, seats: readonly string[]): void {
  const checkCells = <Cell extends { readonly at: LocationCoord }>(
    id: string,
    cells: readonly Cell[],
    path: string,
    checkCell: (cell: Cell, path: string) => void,
  ): void => {
    expectInPlay(rules, id, path, seats);
    const keys = new Set<string>();
    for (const [cell, here] of itemsAt(cells, path)) {
      const at = cell?.at;
      const isNew = isCoord(at) && rules.schema.containers.get(id)!.accepts(at) && !keys.has(coordKey(at));
      expectThat(isNew, at, `${here}.at`, 'a cell of the board that is not listed yet');
      keys.add(coordKey(at));
      checkCell(cell, here);
    }
  };
  const checkOne = (value: unknown, path: string): void => {
    const problem = terrainProblem(value);
    if (problem !== undefined) wrong(path, problem);
  };
  const idsOf = (boards: readonly Board[]): string[] => boards.map(({ id }) => id);

  for (const [cells, path, id] of fieldsAt(terrain, 'position.terrain', idsOf(rules.schema.boards))) {
    checkCells(id, cells, path, ({ at: _, ...laid }, here) => checkOne(laid, here));
  }
  for (const [bySeat, boardPath, id] of fieldsAt(explored, 'position.explored', idsOf(rules.schema.fogged))) {
    for (const [cells, path] of fieldsAt(bySeat, boardPath, seats)) {
      checkCells(id, cells, path, (cell, here) => {
        expectKeys(cell, here, ['at', 'terrain']);
        checkOne(cell.terrain ?? {}, `${here}.terrain`);
      });
    }
  }
}

/** Terrain is taken to be as it was last seen, except that there is no wall under a piece. */
export function sketchTerrain(rules: Rulebook, view: View, pieces: Record<string, PlacedEntity[]>): Ground {
  const terrain: Record<string, Laid[]> = {};
  const explored: Record<string, Record<string, ExploredCell[]>> = {};
  for (const { id, layout } of rules.schema.boards) {
    const seen = own(view.containers, id);
    if (seen?.kind !== 'board') continue;
    const laid = new Map(Object.entries(seen.terrain ?? {}));
    const dark = Object.entries(seen.explored ?? {}).filter(([key]) => !Object.hasOwn(seen.lit!, key));
    const remembered = dark.map(([key, at]) => {
      const { at: isLaid, ...last } = laid.get(key) ?? {};
      return { at, terrain: isLaid === undefined ? null : last };
    });
    if (dark.length > 0) put(explored, id, { [view.seat!]: remembered });

    for (const { entity, at: anchor, mount } of seen.lit && (laid.size > 0 || seen.ground) ? pieces[id]! : []) {
      for (const at of standsOn(entity, anchor!, mount !== undefined)) {
        const under = laid.get(layout.key(at)) ?? seen.ground;
        if (under?.wall) laid.set(layout.key(at), { at, opaque: under.opaque ?? true });
      }
    }
    put(terrain, id, [...laid.values()]);
  }
  return { terrain, explored };
}

/**
 * Lights for a view's seat exactly the cells that the view does. Its pieces would light others where a door or terrain at
 * the edge of sight, which it does not see, is not as supposed.
 */
export function matchSight(world: World, { seat, containers }: View): void {
  const { seats, fogged } = world.schema;
  const index = seats.names.indexOf(seat!);
  for (const { id, cells } of index < 0 ? [] : fogged) {
    const lit = (own(containers, id) as BoardView | undefined)?.lit ?? {};
    const wanted = new Set(Object.values(lit).map((at) => cells.claim(world, at)));
    for (const cell of [...world.filled('sight', ...cells.range(world)), ...wanted]) {
      const counts = world.get('sight', cell) ?? seats.names.map(() => 0);
      if (counts[index]! > 0 === wanted.has(cell) || cells.coordOf(world, cell) === undefined) continue;
      const forced = counts.with(index, Number(wanted.has(cell)));
      world.set('sight', cell, forced.some(Boolean) ? forced : null);
    }
  }
}
