import { quote } from '../base/errors';
import { frozenJson, own, put } from '../base/json';
import type { Insertion, PlanningPolicy, PortalEdge, Toll } from '../portal/types';
import { frozenPlace, isPlace, type LocationCoord, type LocationRef, type Place } from '../space/location';
import type { Container } from '../world/container';
import { cellsCovered, type Entity } from '../world/entity';
import { hasFlag, ON } from '../world/fixtures';
import { obstacle } from './carry';
import { asPlace } from './checks';
import { familyOf } from './network';
import type { Play } from './play';
import { amountsOf, type GameEdge, plainEdge, wayOf } from './portals';
import { accountName } from './rulebook';

/** What one entrant brings to a plan besides itself. */
export interface Party {
  readonly row: number;
  /** The mount that carries it in this plan. */
  readonly carrier?: Entity;
  /** The player's choice of exit from the named portal. */
  readonly choice?: { readonly edgeId: string | undefined; readonly place: Place };
}

const NONE: readonly never[] = [];

/** Answers the planner's questions from a game's world and its portals' rules. */
export class WorldPolicy implements PlanningPolicy<Play, Entity> {
  constructor(private readonly parties: ReadonlyMap<string, Party>) {}

  isActive(play: Play, edge: PortalEdge): boolean {
    const { portal, gate } = edge as GameEdge;
    if (gate !== undefined && !hasFlag(play.world, gate, ON)) return false;
    if (portal.power !== undefined && !play.reader.isPowered(portal.power)) return false;
    return portal.open === undefined || portal.open(play.reader);
  }

  canTransit(play: Play, entity: Entity, edge: PortalEdge): boolean {
    const { allows, onlyOwner } = wayOf(edge);
    if (onlyOwner !== undefined && (entity.owner ?? onlyOwner) !== onlyOwner) return false;
    return allows === undefined || allows(entity, play.reader, plainEdge(edge));
  }

  /** A rider comes out where its mount does, unless both go to zones, such as their owners' hands. */
  exitFor(play: Play, entity: Entity, edge: PortalEdge): Place | null {
    const { carrier } = this.parties.get(entity.id)!;
    const exit = this.exitOf(play, carrier ?? entity, edge);
    if (carrier === undefined || exit === null || containerAt(play, exit).kind === 'board') return exit;
    const apart = this.exitOf(play, entity, edge);
    const zone = apart !== null && containerAt(play, apart).kind !== 'board' ? apart : exit;
    return typeof zone.coord === 'string' && zone.container === exit.container ? { container: zone.container } : zone;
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
    if (claimed.some(({ coord }) => coord !== undefined && !container.accepts(coord))) return false;
    if (obstacle(play, row, entity, container, destination.coord, carrier !== undefined)) return false;
    const { lands } = wayOf(edge);
    return lands === undefined || carrier !== undefined || lands(entity, play.reader, destination);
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
    return formPast(entity, edge);
  }

  /** Null unless the exit exists. */
  private exitOf(play: Play, entity: Entity, edge: PortalEdge): Place | null {
    const { exit: rule, place } = wayOf(edge);
    let exit: unknown = edge.to;
    if (rule === 'ownerHand') exit = asPlace(play.rules.hands.get(entity.owner as string)?.[0]);
    else if (rule !== undefined) exit = asPlace(rule(entity, play.reader));
    if (!isPlace(exit)) return null;

    const { choice } = this.parties.get(entity.id)!;
    if (choice !== undefined && choice.edgeId === edge.id) {
      const { container, coord } = choice.place;
      const within = container === exit.container || familyOf(play.rules, container) === exit.container;
      // A choice fills in only what the portal leaves open.
      const fixed = exit.coord !== undefined || place !== undefined || wayOf(edge).insert !== undefined;
      if (!within || (fixed && coord !== undefined)) return null;
      exit = { container, coord: exit.coord ?? coord };
    }
    if (place !== undefined && (exit as Place).coord === undefined) {
      const coord = place(entity, play.reader, { id: edge.id, from: edge.from, to: exit as Place });
      exit = { container: (exit as Place).container, coord: coord ?? null };
    }
    if (!isPlace(exit)) return null;
    const container = play.findContainer(exit.container);
    if (container === undefined || (exit.coord !== undefined && !container.accepts(exit.coord))) return null;
    return exit === edge.to ? exit : frozenPlace(exit);
  }
}

/** An entity with a portal's `becomes` applied. */
export function formPast(entity: Entity, edge: PortalEdge): Entity {
  const { becomes } = wayOf(edge);
  return becomes === undefined ? entity : frozenJson({ ...entity, ...becomes }, 'entity');
}

function containerAt({ world }: Play, { container }: Place): Container {
  return world.container(container)!;
}
