import { overlaid, own, sortedEntries } from '../../../base/json';
import type { Insertion, PlanningPolicy, PortalEdge, Toll } from '../../../portal/types';
import type { LocationCoord, LocationRef, Place } from '../../../space/location';
import { cellsCovered, type Entity } from '../../../world/entity';
import { hasFlag, ON } from '../../../world/fixtures';
import type { Container } from '../../../world/world';
import { type GameEdge, plainEdge, wayOf } from '../../compile/portals';
import { requireFinished } from '../../context/guard';
import type { Play } from '../../context/play';
import { obstacle } from '../entry';
import { type ChosenExit, exitOf, type Objection, verdictOfLands, ZoneExits } from './exits';
import { tollOf } from './tolls';

/** What one entrant brings to a plan besides itself. */
export interface Crosser {
  readonly row: number;
  /** The mount that carries it in this plan, as that set out. */
  readonly carrier: Entity | undefined;
  readonly chosenExit: ChosenExit | undefined;
  readonly isRequired: boolean | undefined;
}

const NONE: readonly never[] = [];

/** Answers the planner's questions from a game's world and its portals' rules. */
export class WorldPolicy implements PlanningPolicy<Play, Entity> {
  private readonly zoneExits = new ZoneExits();
  /** For a rider's form past a portal, its mount's form there. */
  private carriers: Map<Entity, Entity> | undefined;
  /** Those that were given no exit because their toll is plainly out of reach. */
  unpaid: Set<string> | undefined;
  /** For those that `lands` turned away in its own words, those words. */
  objections: Map<string, Objection> | undefined;

  constructor(protected readonly crossers: ReadonlyMap<string, Crosser>) {}

  isActive(play: Play, edge: PortalEdge): boolean {
    const { portal, gate } = edge as GameEdge;
    if (gate !== undefined) play.looks.atSwitch(gate);
    if (gate !== undefined && !hasFlag(play.world, gate, ON)) return false;
    if (portal.power !== undefined && !play.reader.isPowered(portal.power)) return false;
    return portal.open === undefined || requireFinished(portal.open(play.reader));
  }

  canTransit(play: Play, entity: Entity, edge: PortalEdge): boolean {
    const { allows, onlyOwner } = wayOf(edge);
    if (onlyOwner !== undefined && (entity.owner ?? onlyOwner) !== onlyOwner) return false;
    return allows === undefined || requireFinished(allows(play.names.shown(entity), play.reader, plainEdge(edge)));
  }

  exitFor(play: Play, entity: Entity, edge: PortalEdge): Place | null {
    const { row, chosenExit, isRequired } = this.crossers.get(entity.id)!;
    const carrier = this.carrierOf(entity);
    let exit = exitOf(play, carrier ?? entity, edge, chosenExit);
    if (exit === null) return null;
    if (containerAt(play, exit).kind === 'board') {
      // A toll that the actor sees cannot be paid is a free refusal, so it is checked before a look into the fog.
      const wouldLook = isRequired && play.looks.pending && !play.looks.seesCell(containerAt(play, exit), exit.coord);
      if (!wouldLook || this.canPay(play, entity, { ...edge, to: exit })) return exit;
      this.unpaid = (this.unpaid ?? new Set<string>()).add(entity.id);
      return null;
    }
    if (carrier !== undefined) {
      // A rider comes out where its mount does, but may go to another zone, such as its own owner's hand.
      const apart = exitOf(play, entity, edge, chosenExit);
      const zone = apart !== null && containerAt(play, apart).kind !== 'board' ? apart : exit;
      exit = typeof zone.coord === 'string' && zone.container === exit.container ? { container: zone.container } : zone;
    }
    return this.zoneExits.exact(play, row, entity, edge, exit);
  }

  destinationKind(play: Play, _entity: Entity, edge: PortalEdge): 'board' | 'zone' {
    return containerAt(play, edge.to).kind === 'board' ? 'board' : 'zone';
  }

  insertInto(_play: Play, _entity: Entity, edge: PortalEdge): Insertion<Play, Entity> {
    const { coord } = edge.to;
    return {
      mode: typeof coord === 'number' ? 'index' : typeof coord === 'string' ? 'slot' : (wayOf(edge).insert ?? 'top'),
    };
  }

  occupiesAt(entity: Entity, at: LocationCoord): readonly LocationCoord[] {
    return this.crossers.get(entity.id)!.carrier ? NONE : cellsCovered(entity, at);
  }

  canEnter(play: Play, entity: Entity, edge: PortalEdge, destination: LocationRef, claimed: readonly Place[]): boolean {
    const { row, carrier } = this.crossers.get(entity.id)!;
    const container = containerAt(play, destination);
    // The exit itself has been checked already.
    if (claimed.length > 1 && claimed.some(({ coord }) => coord !== undefined && !container.accepts(coord)))
      return false;
    const verdict = carrier !== undefined || verdictOfLands(play, entity, edge, destination);
    if (typeof verdict === 'object') this.objections = (this.objections ?? new Map()).set(entity.id, verdict);
    if (verdict !== true) return false;
    if (container.kind === 'slots') play.looks.atOrder(container);
    play.looks.atCell(container, destination.coord);
    for (const { coord } of claimed) play.looks.atCell(container, coord);
    return !obstacle(play, row, entity, container, destination.coord, carrier !== undefined);
  }

  capacityAt(play: Play, place: Place): number {
    return containerAt(play, place).room(play.world, place.coord);
  }

  vacates({ world }: Play, entity: Entity): readonly Place[] {
    const { row } = this.crossers.get(entity.id)!;
    return world.containerOf(row).held(world, row);
  }

  toll(play: Play, entity: Entity, edge: PortalEdge): Toll | undefined {
    return tollOf(play, entity, edge);
  }

  balance({ rules, world, looks }: Play, name: string): number {
    const account = rules.accounts.get(name);
    if (account === undefined) return 0;
    looks.atValue(account.viewers, "another seat's balance");
    return own(world.field('resources'), name)! - account.min;
  }

  preview(entity: Entity, edge: PortalEdge): Entity {
    const form = formPast(entity, edge);
    const carrier = this.carrierOf(entity);
    if (carrier !== undefined) this.carriers = (this.carriers ?? new Map()).set(form, formPast(carrier, edge));
    return form;
  }

  private carrierOf(form: Entity): Entity | undefined {
    return this.carriers?.get(form) ?? this.crossers.get(form.id)!.carrier;
  }

  private canPay(play: Play, entity: Entity, edge: PortalEdge): boolean {
    return sortedEntries(this.toll(play, entity, edge)).every(([name, amount]) => amount <= this.balance(play, name));
  }
}

/** An entity with a portal's `becomes` applied. */
export function formPast(entity: Entity, edge: PortalEdge): Entity {
  const { becomes } = wayOf(edge);
  return becomes === undefined ? entity : overlaid(entity, becomes);
}

function containerAt({ world }: Play, { container }: Place): Container {
  return world.container(container)!;
}
