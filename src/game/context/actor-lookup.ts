import { quote } from '../../base/errors';
import type { LocationCoord, LocationRef } from '../../space/location';
import type { Board } from '../../world/board';
import type { Switch } from '../../world/fixtures';
import type { Mask } from '../../world/seats';
import type { Terrain } from '../../world/terrain';
import type { Container, World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import type { Guard } from './guard';
import type { GuessFilter } from './guesses';
import { evidentViewers, hasPrivateValues } from './hidden';
import type { Looks } from './looks';
import { Lookup } from './lookup';

/** A rule's lookups. They see everything but what a payload has guessed, and note each look. */
export class ActorLookup extends Lookup {
  constructor(
    rules: Rulebook,
    world: World,
    guard: Guard,
    private readonly looks: Looks,
    private readonly guesses: GuessFilter | undefined,
  ) {
    super(rules, world, guard);
  }

  override find(id: unknown): number | null {
    return this.search(id, true);
  }

  override read(id: unknown): number | null {
    const { looks, world } = this;
    const row = typeof id === 'string' ? world.rowOf(id) : null;
    if (row !== null && looks.knows(row)) return row;
    const found = this.find(id);
    if (found !== null && !world.knows(looks.actor, found)) looks.disclosed = true;
    return found;
  }

  override deal(row: number): string {
    const id = super.deal(row);
    this.guesses?.deal?.(id);
    return id;
  }

  override rowsIn(container: Container): readonly number[] {
    const rows = super.rowsIn(container);
    this.looks.atBoard(container);
    this.looks.atEntities(rows, container);
    if (rows.length > 1) this.looks.atOrder(container);
    return rows;
  }

  override rowsAt(container: Container, coord: LocationCoord): readonly number[] {
    const rows = super.rowsAt(container, coord);
    if (!this.looks.seesCell(container, coord) && container.accepts(coord)) this.looks.atCell(container, coord);
    this.looks.atOrder(container);
    this.looks.atEntities(rows, container);
    return rows;
  }

  override terrainAt(board: Board, coord: LocationCoord): Terrain | null | undefined {
    this.looks.atCell(board, coord);
    return super.terrainAt(board, coord);
  }

  override count(container: Container): number {
    this.looks.atBoard(container);
    return super.count(container);
  }

  override locationOf(row: number): LocationRef | undefined {
    this.looks.atOrder(this.world.containerOf(row));
    return super.locationOf(row);
  }

  override mountOf(row: number): number | undefined {
    this.looks.atRiders(row);
    return super.mountOf(row);
  }

  override sees(viewer: Mask, id: unknown): boolean {
    const { world, looks } = this;
    const row = this.search(id, viewer !== looks.actor);
    if (row === null) return false;
    if (viewer !== looks.actor && !(evidentViewers(world, row) & viewer)) looks.take(`who sees ${quote(id)}`);
    return world.knows(viewer, row);
  }

  override readsValue(viewers: Mask, what: string): boolean {
    if (!(viewers & this.looks.actor) && hasPrivateValues(this.rules)) this.looks.disclose(what);
    return true;
  }

  override readsSwitch(item: Switch): boolean {
    this.looks.atSwitch(item);
    return true;
  }

  override readsEverything(what: string): void {
    this.looks.atEverything(what);
  }

  /** `isTelling` is false where the caller treats a hidden entity as it does a missing one. */
  private search(id: unknown, isTelling: boolean): number | null {
    if (typeof id !== 'string') return null;
    const { looks } = this;
    const row = this.world.rowOf(id);
    if (row === null ? !looks.mayMissEntity || looks.knew(id) : looks.knows(row, id)) return row;
    if (this.guesses?.isGuess(id, looks)) return null;
    if (isTelling) looks.atUnknownId(id);
    return row;
  }
}
