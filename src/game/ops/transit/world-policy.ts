import { quote } from '../../../base/errors';
import { overlaid, own, put } from '../../../base/json';
import type { Insertion, PlanningPolicy, PortalEdge, Toll } from '../../../portal/types';
import type { LocationCoord, LocationRef, Place } from '../../../space/location';
import { cellsCovered, type Entity } from '../../../world/entity';
import { hasFlag, ON } from '../../../world/fixtures';
import type { Container } from '../../../world/world';
import { accountName } from '../../compile/catalogue';
import { amountsOf, type GameEdge, plainEdge, wayOf } from '../../compile/portals';
import type { Play } from '../../context/play';
import { obstacle } from '../carry';
import { type Choice, exitOf, ZoneSeating } from './exits';

/** What one entrant brings to a plan besides itself. */
export interface Party {
  readonly row: number;
  /** The mount that carries it in this plan, in the form that the mount has at the hop being planned. */
  carrier: Entity | undefined;
  readonly choice: Choice | undefined;
}

const NONE: readonly never[] = [];

/** Answers the planner's questions from a game's world and its portals' rules. */
export class WorldPolicy implements PlanningPolicy<Play, Entity> {
  private readonly seating = new ZoneSeating();

  constructor(private readonly parties: ReadonlyMap<string, Party>) {}

  isActive(play: Play, edge: PortalEdge): boolean {
    const { portal, gate } = edge as GameEdge;
    if (gate !== undefined && !hasFlag(play.world, gate, ON)) return false;
    if (portal.power !== undefined && !play.reader.isPowered(portal.power)) return false;
    return portal.open === undefined || play.requireFinished(portal.open(play.reader));
  }

  canTransit(play: Play, entity: Entity, edge: PortalEdge): boolean {
    const { allows, onlyOwner } = wayOf(edge);
    if (onlyOwner !== undefined && (entity.owner ?? onlyOwner) !== onlyOwner) return false;
    return allows === undefined || play.requireFinished(allows(entity, play.reader, plainEdge(edge)));
  }

  exitFor(play: Play, entity: Entity, edge: PortalEdge): Place | null {
    const { row, carrier, choice } = this.parties.get(entity.id)!;
    let exit = exitOf(play, carrier ?? entity, edge, choice);
    if (exit === null || containerAt(play, exit).kind === 'board') return exit;
    if (carrier !== undefined) {
      // A rider comes out where its mount does, but may go to another zone, such as its own owner's hand.
      const apart = exitOf(play, entity, edge, choice);
      const zone = apart !== null && containerAt(play, apart).kind !== 'board' ? apart : exit;
      exit = typeof zone.coord === 'string' && zone.container === exit.container ? { container: zone.container } : zone;
    }
    return this.seating.exact(play, row, entity, edge, exit);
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
    return this.parties.get(entity.id)!.carrier ? NONE : cellsCovered(entity, at);
  }

  canEnter(play: Play, entity: Entity, edge: PortalEdge, destination: LocationRef, claimed: readonly Place[]): boolean {
    const { row, carrier } = this.parties.get(entity.id)!;
    const container = containerAt(play, destination);
    // The exit itself has been checked already.
    if (claimed.length > 1 && claimed.some(({ coord }) => coord !== undefined && !container.accepts(coord)))
      return false;
    if (obstacle(play, row, entity, container, destination.coord, carrier !== undefined)) return false;
    const { lands } = wayOf(edge);
    return (
      lands === undefined || carrier !== undefined || play.requireFinished(lands(entity, play.reader, destination))
    );
  }

  capacityAt(play: Play, place: Place): number {
    return containerAt(play, place).room(play.world, place.coord);
  }

  vacates({ world }: Play, entity: Entity): readonly Place[] {
    const { row } = this.parties.get(entity.id)!;
    return world.containerOf(row).held(world, row);
  }

  toll(play: Play, entity: Entity, edge: PortalEdge): Toll | undefined {
    const { toll } = wayOf(edge);
    if (toll === undefined) return undefined;
    const amounts = typeof toll === 'function' ? toll(entity, play.reader) : toll;
    const charges: Record<string, number> = {};
    for (const [resource, amount] of amountsOf(play.rules, amounts, `the toll of portal ${quote(edge.id)}`)) {
      if (amount > 0) put(charges, accountName(play.rules, resource, entity.owner), amount);
    }
    return charges;
  }

  balance({ rules, world }: Play, name: string): number {
    const account = rules.accounts.get(name);
    return account === undefined ? 0 : own(world.field('resources'), name)! - account.min;
  }

  preview(entity: Entity, edge: PortalEdge): Entity {
    const party = this.parties.get(entity.id)!;
    party.carrier &&= formPast(party.carrier, edge);
    return formPast(entity, edge);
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
