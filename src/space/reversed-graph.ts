import type { IdGraph } from './breadth-first';
import { type Chart, type Region, regionIndex } from './chart';
import type { Detours, Inlets } from './detours';
import { writeSteps } from './numbering';

/** The numbered cells of a chart, with every step turned round, for one search. */
export class ReversedGraph<Coord> implements IdGraph {
  readonly size: number;
  readonly detours: Detours | undefined;

  constructor(
    private readonly chart: Chart<Coord>,
    private readonly inlets: Inlets,
  ) {
    this.size = chart.size;
    this.detours = inlets.exits;
  }

  tabledRegion(id: number): Region | undefined {
    return this.detours?.has(id) ? undefined : this.regionOf(id);
  }

  expand(id: number, out: number[]): number {
    const { chart } = this;
    const { steps, base } = this.regionOf(id);
    let count = writeSteps(steps, base, id, out);
    for (const entrance of this.inlets.entrances.get(id) ?? []) {
      if (chart.stepsFrom(chart.copyOf(entrance)).some((to) => chart.idOf(to) === id)) out[count++] = entrance;
    }
    return count;
  }

  private regionOf(id: number): Region {
    const { regions } = this.chart;
    return regions[regionIndex(regions, id)]!;
  }
}
