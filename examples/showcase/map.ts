import { type Cell, graphLayout, hexLayout, squareLayout } from 'waygate';

/** Each seat's camp is one row of the field. The road starts at the east corner. */
export const field = hexLayout({ radius: 2 });
export const CAMP_ROW = { north: -2, south: 2 };
export const FIELD_EXIT: Cell = [2, 0];

export const TOWNS = ['inn', 'ford', 'market', 'hill', 'mill', 'mine'];
export const roads = graphLayout({
  nodes: TOWNS,
  edges: [
    ['inn', 'ford'],
    ['ford', 'market'],
    ['market', 'hill'],
    ['hill', 'mill'],
    ['mill', 'mine'],
  ],
});

function floor(...rows: string[]) {
  const cells = rows.flatMap((row, y) => [...row].map((_, x): Cell => [x, y]));
  const markAt = ([x, y]: Cell): string => rows[y]![x]!;
  const all = (marks: string): Cell[] => cells.filter((cell) => marks.includes(markAt(cell)));
  const layout = squareLayout({ width: rows[0]!.length, height: rows.length, isWall: (cell) => markAt(cell) === '#' });
  return { rows, layout, all, the: (mark: string): Cell => all(mark)[0]! };
}

/** `<` and `>` are stairs, `L` is the lever and `+` the portcullis. */
export const cellar = floor(
  '<..#.', //
  '...+.',
  'L..#>',
);

/** The belt `=` runs from the hopper `H` to the chute `C`. `W` is the waygate. */
export const vault = floor(
  '<..#..W', //
  '.......',
  'H=====C',
);
