import { fileUnder } from '../../base/lists';
import type { Passage } from '../../portal/edges';
import { PAGE_SIZE } from '../../world/table';
import type { World } from '../../world/world';
import type { Network } from '../compile/network';
import type { Rulebook } from '../compile/rulebook';

/** The numbered cells where a portal or a gate lies. A search looks twice only at these. */
export interface Landmarks {
  readonly cells: ReadonlySet<number>;
  /** By container, the portals that start anywhere in it. */
  readonly anywhere: ReadonlyMap<string, readonly Passage[]>;
}

const landmarksByNetwork = new WeakMap<Network, Landmarks>();

export function landmarksOf(network: Network, rules: Rulebook, world: World): Landmarks {
  const known = landmarksByNetwork.get(network);
  if (known !== undefined) return known;
  const under = network.under && landmarksOf(network.under, rules, world);
  const marks = { cells: new Set(under?.cells), anywhere: new Map(under?.anywhere) };
  const gates = under ? [] : [...rules.gates.values()].flatMap(({ doorway, plates }) => [...doorway, ...plates]);
  const { passages } = network.index;
  for (const { container, coord } of [...passages.map(({ edge }) => edge.from), ...gates]) {
    const board = rules.schema.containers.get(container);
    if (coord !== undefined && board?.kind === 'board') marks.cells.add(board.cells.find(world, coord));
  }
  for (const passage of passages) {
    const { container, coord } = passage.edge.from;
    if (coord === undefined) marks.anywhere.set(container, [...(marks.anywhere.get(container) ?? []), passage]);
  }
  landmarksByNetwork.set(network, marks);
  return marks;
}

/** A cell whose page has not been read yet. */
const UNREAD = 0;
/** A cell with a portal or a gate on it, and one with a piece. Each needs a closer look. */
export const LANDMARK = -2;
export const OCCUPIED = -1;
/** A cell with neither, on which the search has no stop. */
export const NEW = 1;
/** One on which it has. A greater mark also says in which condition the piece has walked there. */
export const MET = 2;

/** Late conditions have no mark of their own. */
export function walkedIn(condition: number): number {
  return condition < 120 ? MET + 1 + condition : MET;
}

const landmarksByPage = new WeakMap<Landmarks, Map<number, number[]>>();

function pagesOf(landmarks: Landmarks): Map<number, number[]> {
  let pages = landmarksByPage.get(landmarks);
  if (pages === undefined) {
    pages = new Map();
    for (const cell of landmarks.cells) fileUnder(pages, pageOf(cell), cell);
    landmarksByPage.set(landmarks, pages);
  }
  return pages;
}

function pageOf(cell: number): number {
  return cell - (cell % PAGE_SIZE);
}

/** Memory that a finished search has handed on. It is all `UNREAD`. */
let spare: Int8Array | undefined;

/** One byte for each cell, which tells a search all that it needs to know about most of them. */
export class Marks {
  readonly byCell: Int8Array;
  private readonly pages: number[] = [];

  constructor(
    private readonly world: World,
    private readonly landmarks: Landmarks,
  ) {
    const { cellCount } = world.schema;
    this.byCell = spare && spare.length >= cellCount ? spare : new Int8Array(cellCount);
    spare = undefined;
  }

  at(cell: number): number {
    return this.byCell[cell] || this.read(cell);
  }

  meet(cell: number): void {
    if (this.at(cell) === NEW) this.byCell[cell] = MET;
  }

  private read(cell: number): number {
    const { byCell } = this;
    const first = pageOf(cell);
    this.pages.push(first);
    byCell.fill(NEW, first, first + PAGE_SIZE);
    for (const occupied of this.world.filled('cells', first, first + PAGE_SIZE)) byCell[occupied] = OCCUPIED;
    for (const landmark of pagesOf(this.landmarks).get(first) ?? []) byCell[landmark] = LANDMARK;
    return byCell[cell]!;
  }

  release(): void {
    for (const first of this.pages) this.byCell.fill(UNREAD, first, first + PAGE_SIZE);
    spare = this.byCell;
  }
}
