import { type Detours, type Inlets, noInlets } from './detours';
import { handWrittenSight } from './hand-written-sight';
import { Label } from './label';
import { type BoardLayout, lenderOf, sealLayout } from './layout';
import type { Cell } from './location';
import { type Numbering, numberingOf, type Sight, type StepTable } from './numbering';

/** One library board among the ids of a chart. */
export interface Region {
  readonly base: number;
  readonly end: number;
  readonly steps: StepTable;
  /** Its name in a world layout. */
  readonly container: string | undefined;
}

/** What search and sight know of a layout. Its library boards are numbered up front; a hand-written one has no ids. */
export interface Chart<Coord> extends Pick<Numbering<Coord>, 'size' | 'idOf' | 'copyOf'>, Sight<Coord> {
  /** In order, and covering every id. */
  readonly regions: readonly Region[];
  /** Set when there are portals, which may also lead where the layout contains nothing. */
  readonly detours: Detours | undefined;
  /** Set when every way onto a numbered cell is known: a step that can be taken back, or one of these. */
  readonly inlets: Inlets | undefined;
  /** Whether a step is a diagonal of a square board. */
  isDiagonal(from: Coord, to: Coord): boolean;
  /** Where a search may go from any coordinate. */
  stepsFrom(coord: Coord): readonly Coord[];
  /** Never more than the steps left to a goal that the layout contains, and never dropping by more than 1 a step. */
  distanceTo(goal: Coord): (from: Coord) => number;
}

const CHART = /* @__PURE__ */ new Label<unknown>('chart');
/** Only saves working a chart out again. */
const charts = new WeakMap<object, unknown>();

/** Freezes a layout that is built on others and records its chart. */
export function charted<Coord>(layout: BoardLayout<Coord>, chart: Chart<Coord>): BoardLayout<Coord> {
  CHART.put(layout, chart);
  return sealLayout(layout);
}

export function chartOf<Coord>(layout: BoardLayout<Coord>): Chart<Coord> {
  const known = (charts.get(layout) ?? CHART.on(layout)) as Chart<Coord> | undefined;
  if (known !== undefined) return known;
  const numbering = numberingOf(layout);
  const chart = numbering === undefined ? blankChart(layout) : boardChart(layout, numbering);
  charts.set(layout, chart);
  return chart;
}

function boardChart<Coord>(layout: BoardLayout<Coord>, numbering: Numbering<Coord>): Chart<Coord> {
  const { size, steps, idOf, copyOf, distanceTo, isClear, visibleFrom } = numbering;
  const regions = [{ base: 0, end: size, steps, container: undefined }];
  const inlets = numbering.isTwoWay ? noInlets() : undefined;
  const isDiagonal = (from: Coord, to: Coord): boolean =>
    numbering.diagonals !== undefined && touchAtCorner(from as Cell, to as Cell);
  return {
    size,
    regions,
    detours: undefined,
    inlets,
    isDiagonal,
    idOf,
    copyOf,
    stepsFrom: layout.neighbors,
    distanceTo,
    isClear,
    visibleFrom,
  };
}

function touchAtCorner(a: Cell, b: Cell): boolean {
  return Math.abs(a[0] - b[0]) === 1 && Math.abs(a[1] - b[1]) === 1;
}

function blankChart<Coord>(layout: BoardLayout<Coord>): Chart<Coord> {
  const lender = lenderOf(layout, 'distance');
  const lineLender = lenderOf(layout, 'line');
  return {
    size: 0,
    regions: [],
    detours: undefined,
    inlets: undefined,
    isDiagonal: lender === undefined ? () => false : chartOf(lender).isDiagonal,
    idOf: () => -1,
    copyOf(id) {
      throw new RangeError(`a hand-written layout has no id ${id}`);
    },
    stepsFrom: (coord) => (layout.contains(coord) ? layout.neighbors(coord).filter((to) => layout.contains(to)) : []),
    distanceTo(goal) {
      if (lender === undefined) return (from) => layout.distance(from, goal);
      // A borrowed distance knows nothing of other moves, such as a knight's, and may overestimate them.
      const hasSameSteps = layout.neighbors === lender.neighbors && layout.contains === lender.contains;
      return hasSameSteps ? chartOf(lender).distanceTo(goal) : () => 0;
    },
    ...handWrittenSight(layout, lineLender && chartOf(lineLender).isClear),
  };
}

/** The position of the region that holds an id. */
export function regionIndex(regions: readonly Region[], id: number): number {
  let low = 0;
  for (let left = regions.length; left > 1; ) {
    const half = left >> 1;
    // Arithmetic, because a search on several floors would mispredict a branch here.
    low += half * +(id >= regions[low + half]!.base);
    left -= half;
  }
  return low;
}
