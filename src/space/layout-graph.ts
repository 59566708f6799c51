import type { IdGraph } from './breadth-first';
import { type Chart, chartOf, type Region, regionIndex } from './chart';
import type { Detours } from './detours';
import type { BoardLayout } from './layout';
import { writeSteps } from './numbering';
import { exploredTooMuch, MOST_EXPLORED } from './options';

/** A layout as ids, for one search. Library boards keep their ids, and the rest is numbered as it is met. */
export class LayoutGraph<Coord> implements IdGraph {
  size: number;
  readonly chart: Chart<Coord>;
  private readonly numbered: number;
  readonly detours: Detours | undefined;
  private readonly met: Coord[] = [];
  private idsByKey: Map<string, number> | undefined;
  /** The regions whose exits from every cell have been offered. */
  private offered: Set<Region> | undefined;
  /** The last region whose table was read. A search seldom changes region. */
  private recent: Region | undefined;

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

  tabledRegion(id: number): Region | undefined {
    if (this.detours?.has(id)) return undefined;
    const { recent } = this;
    return recent !== undefined && id >= recent.base && id < recent.end ? recent : this.enterRegionOf(id);
  }

  expand(id: number, out: number[]): number {
    const region = this.tabledRegion(id);
    if (region !== undefined) return writeSteps(region.steps, region.base, id, out);
    const coords = this.chart.stepsFrom(this.coordOf(id));
    for (let i = 0; i < coords.length; i++) out[i] = this.idOf(coords[i]!);
    if (!this.weighted && id < this.numbered) this.noteOffered(this.regionOf(id));
    return coords.length;
  }

  private enterRegionOf(id: number): Region | undefined {
    if (id >= this.numbered) return undefined;
    const region = this.regionOf(id);
    const containers = this.detours?.containers;
    if (containers?.size && containers.has(region.container) && !this.offered?.has(region)) return undefined;
    this.recent = region;
    return region;
  }

  private noteOffered(region: Region): void {
    if (this.detours?.containers.get(region.container) !== 'alike') return;
    this.offered ??= new Set();
    this.offered.add(region);
  }

  private regionOf(id: number): Region {
    const { regions } = this.chart;
    return regions[regionIndex(regions, id)]!;
  }
}
