import { at, type Cell, type SeenOf, type Terrain } from 'waygate';
import { meet } from './encounters';
import { type Floor, heroOf, type Room, type Seat, type Tx, world } from './world';

/** The middle of each side is open or a door, so any two tiles join. */
const PLANS: Record<Room, string[]> = {
  hall: ['...', '...', '...'],
  crossing: ['#.#', '...', '#.#'],
  vault: ['#+#', '+.+', '#+#'],
  pool: ['#~~', '~.~', '~~#'],
  stairs: ['#.#', '.>.', '#.#'],
};

const TERRAIN: Record<string, Terrain> = {
  '.': { kind: 'floor' },
  '#': { kind: 'wall', wall: true },
  '+': { kind: 'door', wall: true },
  '~': { kind: 'water', cost: 2 },
  '>': { kind: 'stairs' },
};

export const MIDDLE: Cell = [4, 4];
export const AROUND: Cell[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

const centreOf = (cell: Cell): Cell => [cell[0] - (cell[0] % 3) + 1, cell[1] - (cell[1] % 3) + 1];

export function lay(tx: Tx, room: Room, floor: Floor, [x, y]: Cell): void {
  PLANS[room].forEach((row, j) => {
    [...row].forEach((mark, i) => {
      tx.setTerrain(at(floor, [x + i - 1, y + j - 1]), TERRAIN[mark]!);
    });
  });
}

/** The cells of one kind of terrain that are next to a seat's hero. */
function beside(seen: SeenOf<typeof world> & { seat: Seat }, kind: string) {
  const here = seen.locationOf(heroOf(seen.seat));
  if (here?.container !== 'halls' && here?.container !== 'crypt') return [];
  const [x, y] = here.coord;
  return AROUND.map(([dx, dy]) => at(here.container, [x + dx, y + dy] as Cell)).filter(
    (place) => seen.terrainAt(place)?.kind === kind,
  );
}

export const walk = world.action
  .when((seen) => !seen.vars.hasWalked)
  .choose('to', (seen) => seen.reach(heroOf(seen.seat), 4))
  .run((tx, { to }) => {
    tx.walk(heroOf(tx.seat), to);
    tx.setVar('hasWalked', true);
  });

export const open = world.action
  .choose('door', (seen) => beside(seen, 'door'))
  .run((tx, { door }) => tx.setTerrain(door, { kind: 'doorway' }));

export const explore = world.action
  .when((seen) => seen.count('tiles') > 0)
  .choose('rock', (seen) => beside(seen, 'rock'))
  .run((tx, { rock }) => {
    const { container: floor } = rock;
    const centre = centreOf(rock.coord);
    const [tile] = tx.draw('tiles', 'laid');
    const room = tx.entity(tile!)!.name as Room;
    lay(tx, room, floor, centre);
    if (room === 'stairs') {
      lay(tx, 'stairs', 'crypt', MIDDLE);
      tx.openPortal({ id: 'stairs', from: at(floor, centre), to: at('crypt', MIDDLE), bidirectional: true });
    } else meet(tx, at(floor, centre));
    tx.endTurn();
  });
