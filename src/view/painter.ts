import { compareText } from '../base/json';
import type { Mask } from '../world/seats';
import type { Container, World } from '../world/world';
import type { ContainerView, DeltaPatch } from './types';

/** One container in one snapshot. */
export interface Scene<C extends Container = Container> {
  readonly world: World;
  readonly container: C;
}

/** What a step touched in one container. */
export interface Touched {
  /** Rows that were in it before, or are in it after. */
  readonly rows: Set<number>;
  /** Cells that some seat began or ceased to see, or whose terrain changed. */
  readonly cells: number[];
  /** For each of `cells`, the seats that began or ceased to see it. */
  readonly watchers: Mask[];
  /** The rows that a painter draws before and after. It works them out for the first viewer, and keeps them for the rest. */
  drawn?: readonly [number[], number[]];
}

/** Draws one kind of container for a viewer. */
export interface Painter<C extends Container = Container> {
  paint(scene: Scene<C>, viewer: Mask): ContainerView;
  /** Appends the difference between two paintings, looking only at what was touched. */
  diff(before: Scene<C>, after: Scene<C>, touched: Touched, viewer: Mask, path: string, patches: DeltaPatch[]): void;
}

/** Those of `rows` that are in the scene's container. */
export function rowsIn({ world, container }: Scene, rows: Iterable<number>): number[] {
  const here: number[] = [];
  for (const row of rows) if (world.get('spots', row)?.container === container.id) here.push(row);
  return here;
}

/** The rows that the viewer knows, by id: any other order would tell of rows, or of a hidden order. */
export function knownRows(world: World, rows: Iterable<number>, viewer: Mask): number[] {
  const known: { row: number; id: string }[] = [];
  for (const row of rows) if (world.knows(viewer, row)) known.push({ row, id: world.entity(row).id });
  if (known.length > 1) known.sort((a, b) => compareText(a.id, b.id));
  return known.map(({ row }) => row);
}
