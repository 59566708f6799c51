import { requireKnownKeys } from '../../base/errors';
import { type ConveyorMove, type ConveyorOptions, type ConveyorPolicy, runConveyors } from '../../rules/conveyors';
import { type LocationCoord, quickKey } from '../../space/location';
import { cellsCovered } from '../../world/entity';
import type { Relocation } from '../../world/lifecycle';
import type { Belt } from '../compile/belts';
import type { Play } from '../context/play';
import { carry, type Landed, withRiders } from './carry';
import { scheduleArrival } from './effects';
import { obstacle } from './entry';
import { enterPortals } from './movement';

/** Runs a belt. Portals fire after each pass, and arrival effects once the pieces have come to rest. */
export function convey(play: Play, belt: Belt, options: ConveyorOptions = {}): void {
  requireKnownKeys(options, ['passes', 'contention'], 'tx.convey');
  const { world, looks, names } = play;
  const { board } = belt;
  const rows = new Map<string, number>();
  for (const coord of belt.cells) for (const row of names.rowsAt(board, coord)) rows.set(world.entity(row).id, row);
  const carried = new Map<number, Landed>();

  const commit = (moves: readonly ConveyorMove[]): void => {
    const relocations: Relocation[] = [];
    for (const { id, to } of moves)
      relocations.push(...withRiders(play, { row: rows.get(id)!, container: board, coord: to }));
    const landed = carry(
      play,
      relocations,
      'conveyed',
      relocations.map(({ row }) => carried.get(row)?.cause ?? play.cascade.cause),
    );
    enterPortals(play, landed, undefined, options.contention);
    for (const { row, from, cause } of landed) carried.set(row, { row, from: carried.get(row)?.from ?? from, cause });
  };

  const canReach = (coord: LocationCoord): boolean => {
    if (board.accepts(coord)) looks.atCell(board, coord);
    return board.accepts(coord);
  };

  const policy: ConveyorPolicy<void> = {
    locate(_, id) {
      const { container, coord, mount } = world.spot(rows.get(id)!);
      return container === board.id && mount === undefined ? coord! : null;
    },
    directionAt: (_, coord) =>
      belt.keys.has(quickKey(coord)) ? belt.definition.directionAt(coord, play.reader) : null,
    capacityAt: (_, coord) => (canReach(coord) ? board.room(world, coord) : 0),
    occupiesAt: (_, id, at) => cellsCovered(world.entity(rows.get(id)!), at),
    canEnter(_, id, to) {
      const entity = world.entity(rows.get(id)!);
      if (!canReach(to)) return false;
      for (const coord of cellsCovered(entity, to)) if (board.accepts(coord)) looks.atCell(board, coord);
      return !obstacle(play, rows.get(id)!, entity, board, to);
    },
    commit: (_, moves) => commit(moves),
  };
  // No piece leaves a cell twice, so a belt of listed cells ends without a limit.
  runConveyors(undefined, [...rows.keys()], policy, { ...options, passes: options.passes ?? Number.MAX_SAFE_INTEGER });
  for (const entry of carried.values()) scheduleArrival(play, entry);
}
