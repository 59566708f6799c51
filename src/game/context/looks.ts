import { quote } from '../../base/errors';
import { describePlace, type LocationCoord } from '../../space/location';
import { placeWatchers, type Switch, switchWatchers } from '../../world/fixtures';
import { litFor } from '../../world/fog';
import type { Mask } from '../../world/seats';
import type { StoredPortal } from '../../world/state';
import type { Container, World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import { mayHideAnything, mayHideEntity, mayHidePortal } from './hidden';

/**
 * Notes the moment at which a step first depends on something that its actor cannot see.
 *
 * Until then the step runs alike in every state that gives the actor the same view, so refusing or undoing it tells
 * nothing. That holds only if each method here decides by that view, and never by what it would find. What the actor
 * saw when the step began counts as seen throughout, since all that has happened to it since follows from the view.
 */
export class Looks {
  /** What the first look was at, in words for the author. */
  first: string | undefined;
  drewRandom = false;
  /** Whether a look really showed something. A recorded undo of the first edition is judged by this alone. */
  disclosed = false;
  private newIds: Set<string> | undefined;
  private mayMiss: boolean | undefined;

  /** `start` is `world` as the step found it. `actor` is 0 where no seat acts, and then nothing is a look. */
  constructor(
    private readonly rules: Rulebook,
    private readonly start: World,
    private readonly world: World,
    readonly actor: Mask,
    private readonly onLook?: () => void,
  ) {}

  /** Whether a seat is acting and has not looked yet. */
  get pending(): boolean {
    return this.first === undefined && this.actor !== 0;
  }

  take(what: string): void {
    if (!this.pending) return;
    this.first = what;
    this.onLook?.();
  }

  disclose(what: string): void {
    this.take(what);
    this.disclosed = true;
  }

  /** Whether the actor saw this entity when the step began, or the step made it. */
  knows(row: number, id?: string): boolean {
    const { actor, start } = this;
    if (actor === 0 || start.isInPlainSight || start.knows(actor, row)) return true;
    return start.get('entities', row)?.id !== (id ?? this.world.entity(row).id);
  }

  /** Whether the entity of this id was in sight when the step began, or undefined if there was none. */
  knew(id: string): boolean | undefined {
    const row = this.start.rowOf(id);
    return row === null ? undefined : this.start.knows(this.actor, row);
  }

  /** Whether an id that the actor does not know could name an entity. */
  get mayMissEntity(): boolean {
    this.mayMiss ??= this.actor !== 0 && mayHideEntity(this.start, this.actor);
    return this.mayMiss;
  }

  seesCell(board: Container, coord: LocationCoord | undefined): boolean {
    return board.kind !== 'board' || !board.fog || (board.watchers(this.start, coord) & this.actor) !== 0;
  }

  /** How many of a spawned portal's two ends the actor sees. */
  endsSeen({ from, to }: Pick<StoredPortal, 'from' | 'to'>): number {
    return [from, to].filter((end) => placeWatchers(this.start, end) & this.actor).length;
  }

  /** Told of an id from `tx.newId`, which nothing hidden has. */
  noteNewId(id: string): void {
    this.newIds = (this.newIds ?? new Set<string>()).add(id);
  }

  atRandom(): void {
    this.take('a random draw');
    this.drewRandom = true;
  }

  /** A secret, a variable or a balance, which only `viewers` see. */
  atValue(viewers: Mask, what: string): void {
    if (!(viewers & this.actor)) this.take(what);
  }

  /** An id that the actor does not know, whether or not it names an entity. */
  atUnknownId(id: string): void {
    if (!this.pending || !this.mayMissEntity || this.newIds?.has(id) || this.knew(id)) return;
    this.take(`whether there is an entity ${quote(id)}`);
  }

  /** An id that the actor does not know, whether or not it names a spawned portal. */
  atUnknownPortal(id: string): void {
    if (this.pending && mayHidePortal(this.start, this.actor) && !this.newIds?.has(id))
      this.take(`whether there is a portal ${quote(id)}`);
  }

  /** What these entities are. All that are hidden among them must show in the view, as a count or face down. */
  atEntities(rows: readonly number[], container: Container): void {
    if (!this.pending || this.start.isInPlainSight) return;
    if (rows.some((row) => !this.knows(row))) this.take(`a hidden entity in ${quote(container.id)}`);
  }

  /** A zone's order, or which of its slots are filled. */
  atOrder(zone: Container): void {
    if (!this.pending || zone.orderViewers & this.actor) return;
    if (zone.kind === 'slots' || zone.count(this.world) > 1) this.take(`the order of ${quote(zone.id)}`);
  }

  /** Whatever is on a cell: pieces, gates, triggers and portals. */
  atCell(board: Container, coord: LocationCoord | undefined): void {
    if (!this.pending || this.seesCell(board, coord)) return;
    this.take(`the fog in ${describePlace({ container: board.id, coord })}`);
  }

  /** Every cell of a board. */
  atBoard(board: Container): void {
    if (board.kind === 'board' && board.fog) this.take(`the fog in ${quote(board.id)}`);
  }

  /** Whom a piece rides, and who rides it. */
  atRiders(row: number): void {
    if (!this.pending) return;
    const board = this.world.containerOf(row);
    if (board.kind !== 'board') return;
    const { coord } = this.world.spot(row);
    this.atCell(board, coord);
    this.atEntities(board.rowsAt(this.world, coord!), board);
  }

  /** A host's passengers and their order, which a change to the host may show to someone. */
  atPassengers(host: number): void {
    if (!this.pending) return;
    for (const zone of this.world.garrisonsOf(host)) {
      this.atEntities(zone.rows(this.world), zone);
      this.atOrder(zone);
    }
  }

  atSwitch(item: Switch): void {
    if (this.pending && !(switchWatchers(this.start, item) & this.actor)) this.take(`${item.kind} ${quote(item.id)}`);
  }

  /** A view tells where a spawned portal leads, and by what rules, only with both of its ends in sight. */
  atPortal(portal: Pick<StoredPortal, 'id' | 'from' | 'to'>): void {
    if (this.pending && this.endsSeen(portal) < 2) this.take(`the far end of portal ${quote(portal.id)}`);
  }

  /** Cells that pieces have begun to watch. Those in `sharedBy` get the sight of all of those pieces. */
  atSight(cells: readonly number[], sharedBy: Mask): void {
    const { start, world, actor } = this;
    if (actor === 0 || (this.disclosed && !this.pending)) return;
    const dark = cells.filter((cell) => !(litFor(start, cell) & actor));
    if (!(sharedBy & actor)) this.take("what another seat's piece sees");
    if (dark.length > 0) this.take('a cell that comes into sight');
    this.disclosed ||= dark.some((cell) => litFor(world, cell) & actor);
  }

  atEverything(what: string): void {
    if (this.pending && [this.start, this.world].some((world) => mayHideAnything(this.rules, world, this.actor)))
      this.take(what);
  }

  /** Sets `disclosed` if any of these rows, whose visibility has changed, was hidden and has come to light. */
  noteShown(rows: readonly number[]): void {
    const { start, world, actor } = this;
    this.disclosed ||= rows.some((row) => {
      if (this.knows(row)) return false;
      const [knew, sensed] = start.visibility(row);
      const [knows, senses] = world.visibility(row);
      return (knows & ~knew) !== 0 || (senses & ~sensed & actor) !== 0;
    });
  }
}
