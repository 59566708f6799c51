import type { IdGraph } from './breadth-first';
import { type Chart, chartOf, type Region, regionIndex } from './chart';
import type { Detours } from './detours';
import type { BoardLayout } from './layout';
import { type StepTable, writeSteps } from './numbering';
import { exploredTooMuch, MOST_EXPLORED } from './options';

/** A layout as ids, for one search. Library boards keep their ids, and the rest is numbered as it is met. */
export class LayoutGraph<Coord> implements IdGraph {
  size: number;
  readonly chart: Chart<Coord>;
  private readonly numbered: number;
  private readonly detours: Detours | undefined;
  private readonly met: Coord[] = [];
  private idsByKey: Map<string, number> | undefined;
  /** The regions whose exits from every cell have been offered. */
  private offered: Set<Region> | undefined;

  // The region last expanded, if its table can be trusted. A search seldom changes region.
  private base = 0;
  private end = 0;
  private steps: StepTable | undefined;

  /** Unless `weighted`, the first way to an id is the best, so a neighbour need not be offered twice. */
  constructor(
    private readonly layout: BoardLayout<Coord>,
    private readonly weighted: boolean,
  ) {
    this.chart = chartOf(layout);
    this.detours = this.chart.detours;
    this.numbered = this.chart.size;
    this.size = this.numbered;
  }

  idOf(coord: Coord): number {
    const numbered = this.chart.idOf(coord);
    if (numbered >= 0) return numbered;
    const key = this.layout.key(coord);
    this.idsByKey ??= new Map();
    const known = this.idsByKey.get(key);
    if (known !== undefined) return known;
    if (this.met.push(coord) > MOST_EXPLORED) throw exploredTooMuch();
    this.idsByKey.set(key, this.size);
    return this.size++;
  }

  coordOf(id: number): Coord {
    return id < this.numbered ? this.chart.copyOf(id) : this.met[id - this.numbered]!;
  }

  expand(id: number, out: number[]): number {
    const isTabled = (id >= this.base && id < this.end) || this.enterRegionOf(id);
    if (isTabled && !this.detours?.has(id)) return writeSteps(this.steps!, this.base, id, out);
    return this.askLayout(id, out);
  }

  private enterRegionOf(id: number): boolean {
    if (id >= this.numbered) return false;
    const { regions } = this.chart;
    const region = regions[regionIndex(regions, id)]!;
    const containers = this.detours?.containers;
    const exits = containers?.size ? containers.get(region.container) : undefined;
    if (exits !== undefined && !this.offered?.has(region)) {
      if (exits === 'alike' && !this.weighted) this.offered = (this.offered ?? new Set<Region>()).add(region);
      return false;
    }
    ({ base: this.base, end: this.end, steps: this.steps } = region);
    return true;
  }

  private askLayout(id: number, out: number[]): number {
    const coords = this.chart.stepsFrom(this.coordOf(id));
    for (let i = 0; i < coords.length; i++) out[i] = this.idOf(coords[i]!);
    return coords.length;
  }
}
