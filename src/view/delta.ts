import { compareText, jsonEqual } from '../base/json';
import { editionOf } from '../world/edition';
import type { Switch } from '../world/fixtures';
import { changedWatchers } from '../world/memory';
import type { Mask } from '../world/seats';
import type { StoredPortal, WorldState } from '../world/state';
import { collectChangedRows } from '../world/table';
import { World } from '../world/world';
import { FLOW_FIELDS } from './flow-view';
import { diffJson, pointer } from './json-patch';
import type { Scene, Touched } from './painter';
import { portalsAt } from './touched-portals';
import type { DeltaPatch } from './types';
import { headerOf, portalsOf, signalsOf, switchesOf, type ViewRules } from './view';

interface TouchedContainer extends Touched {
  readonly id: string;
  readonly path: string;
}

const HEADER_FIELDS = ['turn', 'outcome', 'vars', 'seatVars', 'resources', ...FLOW_FIELDS] as const;

/** What differs between two states of one game. It is found once, and then read for each viewer. */
export class Difference {
  private readonly before: World;
  private readonly after: World;
  private readonly touched = new Map<string, TouchedContainer>();
  private readonly switches = new Set<Switch>();
  private readonly containers: readonly TouchedContainer[];
  /** Of the portals that are open in both states, those with an end that may have come into sight or left it. */
  private readonly portals: readonly StoredPortal[] = [];

  constructor(
    private readonly rules: ViewRules,
    readonly from: WorldState,
    readonly to: WorldState,
  ) {
    this.before = new World(rules.schema, from);
    this.after = new World(rules.schema, to);

    const rows = collectChangedRows(from.spots, to.spots, new Set());
    collectChangedRows(from.entities, to.entities, rows);
    collectChangedRows(from.visibility, to.visibility, rows);
    for (const row of rows) {
      this.touchRow(this.before, row);
      this.touchRow(this.after, row);
    }
    if (from.sight !== to.sight || from.terrain !== to.terrain || from.remembered !== to.remembered) this.touchCells();
    if (from.switches !== to.switches) {
      for (const row of collectChangedRows(from.switches, to.switches, new Set()))
        this.switches.add(rules.switches[row]!);
    }
    this.containers = [...this.touched.values()].sort((a, b) => compareText(a.id, b.id));
    if (from.portals === to.portals && to.portals.length > 0)
      this.portals = portalsAt(
        this.after,
        this.containers.flatMap(({ id, cells }) => [id, ...cells]),
      );
  }

  /** The operations that turn the viewer's old view into its new one. */
  patchesFor(viewer: Mask): DeltaPatch[] {
    const { rules, before, after, from, to, portals } = this;
    const patches: DeltaPatch[] = [];
    if (HEADER_FIELDS.some((field) => from[field] !== to[field])) {
      diffJson(headerOf(rules, before, viewer), headerOf(rules, after, viewer), '', patches);
    }
    for (const touched of this.containers) {
      const was = sceneOf(before, touched.id, viewer);
      const is = sceneOf(after, touched.id, viewer);
      const painter = rules.painters[(was ?? is)?.container.kind ?? 'zone'];
      if (was && is) painter!.diff(was, is, touched, viewer, touched.path, patches);
      else if (was || is) diffJson(was && {}, is && painter!.paint(is, viewer), touched.path, patches);
    }
    if (this.switches.size > 0) {
      diffJson(switchesOf(before, this.switches, viewer), switchesOf(after, this.switches, viewer), '', patches);
      if (!jsonEqual(signalsOf(before, this.switches, viewer), signalsOf(after, this.switches, viewer))) {
        diffJson(signalsOf(before, rules.switches, viewer), signalsOf(after, rules.switches, viewer), '', patches);
      }
    }
    if (from.portals !== to.portals) diffJson(portalsOf(before, viewer), portalsOf(after, viewer), '/portals', patches);
    else if (portals.length > 0)
      diffJson(portalsOf(before, viewer, portals), portalsOf(after, viewer, portals), '/portals', patches);
    return patches;
  }

  private touchRow(world: World, row: number): void {
    const spot = world.get('spots', row);
    if (spot === null) return;
    this.touch(spot.container).rows.add(row);
    for (const garrison of world.garrisonsOf(row)) this.touch(garrison.id);
  }

  private touchCells(): void {
    const { from, to } = this;
    const changed = collectChangedRows(from.sight, to.sight, new Set());
    collectChangedRows(from.terrain, to.terrain, changed);
    collectChangedRows(from.remembered, to.remembered, changed);
    // Otherwise the order would tell in which table a cell changed, perhaps for another seat.
    const cells = editionOf(to).terrain ? new Int32Array([...changed]).sort() : changed;
    for (const cell of cells) this.touchCell(cell);
  }

  private touchCell(cell: number): void {
    const { before, after, rules } = this;
    for (const container of rules.schema.boards) {
      const coord = container.cells.coordOf(after, cell) ?? container.cells.coordOf(before, cell);
      if (coord === undefined) continue;
      const { cells, watchers } = this.touch(container.id);
      cells.push(cell);
      watchers.push(changedWatchers(before, after, cell));
      for (const item of rules.switchesAt.at(container.id, coord)) this.switches.add(item);
      return;
    }
  }

  private touch(id: string): Touched {
    let touched = this.touched.get(id);
    if (touched === undefined) {
      touched = { id, path: pointer('/containers', id), rows: new Set(), cells: [], watchers: [] };
      this.touched.set(id, touched);
    }
    return touched;
  }
}

/** Undefined for a garrison that does not exist, or whose host the viewer does not see. */
function sceneOf(world: World, id: string, viewer: Mask): Scene | undefined {
  const container = world.container(id);
  return container && container.watchers(world, undefined) & viewer ? { world, container } : undefined;
}
