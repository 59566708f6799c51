import { mistake, quote } from '../base/errors';
import { type Chart, charted, chartOf, type Region, regionIndex } from './chart';
import { noInlets } from './detours';
import { type BoardLayout, requireLayout } from './layout';
import { at, isLocation, type LocationCoord, type LocationRef, placeKey, requireLocation } from './location';
import { type Numbering, numberingOf } from './numbering';

/** Ids have to fit 32 bits, with room for those that a search adds. */
const MOST_CELLS = 1_073_741_824;

interface BoardPart {
  readonly layout: BoardLayout;
  readonly chart: Chart<LocationCoord>;
  /** Where its ids begin. */
  readonly base: number;
}

interface NamedRegion extends Region {
  readonly container: string;
  copyOf(id: number): LocationCoord;
}

/**
 * Several boards as one layout of locations. No step leads from one container to another until
 * `withPortalNeighbors` adds some: between containers, the distance is Infinity and the line is empty.
 */
export function worldLayout(layouts: Readonly<Record<string, BoardLayout>>): BoardLayout<LocationRef> {
  if (typeof layouts !== 'object' || layouts === null || Symbol.iterator in layouts) {
    throw mistake(`worldLayout was given ${quote(layouts)}. Use { container: layout }.`);
  }
  const parts = new Map<string, BoardPart>();
  const regions: NamedRegion[] = [];
  const numberings: Numbering<LocationCoord>[] = [];
  let size = 0;
  for (const [container, layout] of Object.entries(layouts)) {
    if (container === '') throw mistake('worldLayout has an empty container name. Give the container a name.');
    requireLayout(layout, `container ${quote(container)} of worldLayout`);
    parts.set(container, { layout, chart: chartOf(layout), base: size });
    const numbering = numberingOf(layout);
    if (numbering === undefined) continue;
    regions.push({
      base: size,
      end: size + numbering.size,
      steps: numbering.steps,
      container,
      copyOf: numbering.copyOf,
    });
    numberings.push(numbering);
    size += numbering.size;
  }
  if (size > MOST_CELLS)
    throw mistake(`worldLayout may have ${MOST_CELLS} cells, not ${size}. Use fewer or smaller boards.`);

  const partOf = (location: LocationRef): BoardPart | undefined => parts.get(requireLocation(location).container);
  const sharedPart = (from: LocationRef, to: LocationRef): BoardPart | undefined => {
    const part = partOf(from);
    return part === partOf(to) ? part : undefined;
  };

  const world: BoardLayout<LocationRef> = {
    neighbors: (from) => beside(from, partOf(from)?.layout.neighbors(from.coord)),
    contains: (location) =>
      isLocation(location) && (parts.get(location.container)?.layout.contains(location.coord) ?? false),
    key(location) {
      const part = partOf(location);
      if (part === undefined || part.chart.size > 0 || !part.layout.contains(location.coord)) return placeKey(location);
      // A hand-written layout decides which of its coordinates are equal.
      return `${placeKey({ container: location.container })}=${part.layout.key(location.coord)}`;
    },
    distance: (from, to) => sharedPart(from, to)?.layout.distance(from.coord, to.coord) ?? Infinity,
    line: (from, to) => beside(from, sharedPart(from, to)?.layout.line(from.coord, to.coord)),
  };

  // A path seldom changes board.
  let recent: NamedRegion | undefined;
  return charted(world, {
    size,
    regions,
    detours: undefined,
    inlets: numberings.every(({ isTwoWay }) => isTwoWay) ? noInlets() : undefined,
    isDiagonal: (from, to) => sharedPart(from, to)?.chart.isDiagonal(from.coord, to.coord) ?? false,
    idOf(location) {
      const { container, coord } = requireLocation(location);
      const part = parts.get(container);
      const id = part === undefined ? -1 : part.chart.idOf(coord);
      return id < 0 ? -1 : part!.base + id;
    },
    copyOf(id) {
      if (recent === undefined || id < recent.base || id >= recent.end) recent = regions[regionIndex(regions, id)]!;
      return { container: recent.container, coord: recent.copyOf(id - recent.base) };
    },
    stepsFrom: (from) => beside(from, partOf(from)?.chart.stepsFrom(from.coord)),
    distanceTo(goal) {
      const distance = partOf(goal)!.chart.distanceTo(goal.coord);
      return (from) => (from.container === goal.container ? distance(from.coord) : Infinity);
    },
    isClear: (from, to, blocks) =>
      sharedPart(from, to)?.chart.isClear(from.coord, to.coord, (coord) => blocks(at(from.container, coord))) ?? false,
    visibleFrom(from, { range, isOpaque, walls }) {
      const isOpaqueHere = isOpaque && ((coord: LocationCoord) => isOpaque(at(from.container, coord)));
      return beside(from, partOf(from)!.chart.visibleFrom(from.coord, { range, isOpaque: isOpaqueHere, walls }));
    },
  });
}

/** Coordinates as locations in the same container as another. */
function beside({ container }: LocationRef, coords: readonly LocationCoord[] = []): LocationRef[] {
  return coords.map((coord) => ({ container, coord }));
}
