// English draughts, or checkers. Play it with: npx waygate play examples/draughts.ts
import { at, board, type Cell, defineGame, defineWorld, fields, type SeenOf, squareLayout } from 'waygate';

const squares = squareLayout({
  width: 8,
  height: 8,
  diagonals: true,
  cutCorners: true,
  isWall: ([x, y]) => (x + y) % 2 === 0,
});

// The world comes first, so that the functions below can be typed from it.
const world = defineWorld({
  seats: ['black', 'white'],
  turns: true,
  containers: { board: board(squares) },
  entity: fields<{ owner: 'black' | 'white'; kind: 'man' | 'king' }>(),
  vars: { quietMoves: 0 },
});
type Seen = SeenOf<typeof world>;

const SIDES = {
  black: { rival: 'white', homeRows: [5, 6, 7], forward: -1, farRow: 0 },
  white: { rival: 'black', homeRows: [0, 1, 2], forward: 1, farRow: 7 },
} as const;
/** Forty moves by each side with no capture and no move of a man are a draw. */
const MOST_QUIET_MOVES = 80;

const squareOf = (seen: Seen, id: string) => seen.locationOf(id)!.coord;
const pieceOn = (seen: Seen, square: Cell) => seen.occupants(at('board', square))[0];

/** A man goes diagonally forward, and a king backward too. */
function directionsOf(seen: Seen, id: string): Cell[] {
  const { kind, owner } = seen.entity(id)!;
  const rows = kind === 'king' ? [-1, 1] : [SIDES[owner].forward];
  return rows.flatMap((dy): Cell[] => [
    [-1, dy],
    [1, dy],
  ]);
}

/** Each step to an empty square, as a path of one square. */
function stepsOf(seen: Seen, id: string): Cell[][] {
  const [x, y] = squareOf(seen, id);
  return directionsOf(seen, id)
    .map(([dx, dy]): Cell => [x + dx, y + dy])
    .filter((to) => squares.contains(to) && !pieceOn(seen, to))
    .map((to) => [to]);
}

/** Each whole jump, as the squares that the piece lands on. It jumps on while it can, and takes no piece twice. */
function jumpsOf(seen: Seen, id: string, [x, y] = squareOf(seen, id), taken: string[] = []): Cell[][] {
  return directionsOf(seen, id).flatMap(([dx, dy]) => {
    const to: Cell = [x + 2 * dx, y + 2 * dy];
    const victim = squares.contains(to) && pieceOn(seen, [x + dx, y + dy]);
    if (!victim || taken.includes(victim) || seen.entity(victim)!.owner === seen.entity(id)!.owner) return [];
    // A king may come round to the square that it left.
    if ((pieceOn(seen, to) ?? id) !== id) return [];
    const onward = jumpsOf(seen, id, to, [...taken, victim]);
    return onward.length > 0 ? onward.map((rest) => [to, ...rest]) : [[to]];
  });
}

function pathsOf(seen: Seen, id: string): Cell[][] {
  const jumps = jumpsOf(seen, id);
  return jumps.length > 0 ? jumps : stepsOf(seen, id);
}

const move = world.action
  // A side that can jump must.
  .choose('id', (seen) => {
    const jumpers = seen.mine('board').filter((id) => jumpsOf(seen, id).length > 0);
    return jumpers.length > 0 ? jumpers : seen.mine('board');
  })
  .choose('path', (seen, { id }) => pathsOf(seen, id))
  .run((tx, { id, path }) => {
    const { rival, farRow } = SIDES[tx.seat];
    const isMan = tx.entity(id)!.kind === 'man';
    tx.setVar('quietMoves', isMan ? 0 : tx.vars.quietMoves + 1);

    for (const [x, y] of path) {
      const [fromX, fromY] = squareOf(tx.seen, id);
      tx.move(id, at('board', [x, y]));
      if (Math.abs(x - fromX) === 2) {
        tx.remove(pieceOn(tx.seen, [(fromX + x) / 2, (fromY + y) / 2])!);
        tx.setVar('quietMoves', 0);
      }
      if (isMan && y === farRow) tx.update(id, (piece) => ({ ...piece, kind: 'king' }));
    }

    const rivals = tx.contents('board').filter((piece) => tx.entity(piece)!.owner === rival);
    if (!rivals.some((piece) => pathsOf(tx.seen, piece).length > 0)) {
      tx.finish({ winners: [tx.seat], reason: `${rival} cannot move` });
    } else if (tx.vars.quietMoves >= MOST_QUIET_MOVES) {
      tx.finish({ winners: [], reason: 'forty quiet moves each' });
    } else {
      tx.endTurn();
    }
  });

export default defineGame(world, {
  id: 'draughts',
  version: 1,
  presentation: {
    title: 'English draughts',
    rules: `A man moves one square diagonally forward. On the far row it becomes a king, which may also move backward.

A piece takes a rival's by jumping over it to the empty square beyond. You must jump if you can, and jump on while you can. Click the piece, then the square where it ends.

You lose when you cannot move. Forty moves by each side with no capture and no move of a man are a draw.`,
    labels: { 'move.id': 'Choose a piece', 'move.path': 'Choose where it ends' },
    glyphs: { man: '', king: '♛' },
    colors: { board: '#b5835a', wall: '#f0dfba' },
    boards: { board: { turnedFor: ['white'] } },
  },
  setup(tx) {
    for (const owner of world.seats) {
      for (const y of SIDES[owner].homeRows) {
        for (let x = (y + 1) % 2; x < 8; x += 2)
          tx.spawn({ id: tx.newId(owner), owner, kind: 'man' }, at('board', [x, y]));
      }
    }
  },
  actions: { move },
});
