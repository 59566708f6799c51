// What could be hidden from a viewer. Each answer follows from that viewer's view, and never from what is really there.
import { parseGarrisonId } from '../../rules/garrison';
import { isAsk } from '../../world/agenda';
import { editionOf } from '../../world/edition';
import { seatsInPlay, waitingOn } from '../../world/seating';
import { type Mask, NOBODY } from '../../world/seats';
import type { Visibility } from '../../world/state';
import { PAGE_SIZE } from '../../world/table';
import type { Schema, World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';

type VisibilityPage = readonly (Visibility | null)[];

/** For a page of the visibility table, who knows every entity in it. Pages are frozen, so each is read once. */
const knowers = new WeakMap<VisibilityPage, Mask>();

function knowersOf(page: VisibilityPage): Mask {
  let mask = knowers.get(page);
  if (mask === undefined) {
    mask = [...page].reduce((all, row) => (row ? all & row[0] : all), ~0);
    knowers.set(page, mask);
  }
  return mask;
}

/** For a game, the pages that were last asked about and their knowers. The next table mostly has the same pages. */
const lastAsked = new WeakMap<Schema, { table: unknown; pages: (VisibilityPage | null)[]; masks: Mask[]; all: Mask }>();

function knowersOfAll({ schema, base }: World): Mask {
  const last = lastAsked.get(schema) ?? { table: undefined, pages: [], masks: [], all: ~0 };
  if (last.table === base.visibility) return last.all;
  // Spreading first is several times faster than indexing, which V8 does slowly on frozen arrays.
  const pages = [...base.visibility];
  let all = ~0;
  for (let i = 0; i < pages.length; i++) {
    const page = pages[i];
    if (page !== last.pages[i]) last.masks[i] = page ? knowersOf(page) : ~0;
    all &= last.masks[i]!;
  }
  lastAsked.set(schema, { table: base.visibility, pages, masks: last.masks, all });
  return all;
}

/** Whether each of the viewers sees every entity. */
function knowsAll(world: World, viewers: Mask): boolean {
  if (world.isInPlainSight) return true;
  const areAmong = (mask: Mask): boolean => (mask & viewers) === viewers;
  if (world.hasWritten('visibility'))
    return world.filled('visibility').every((row) => areAmong(world.visibility(row)[0]));
  return areAmong(knowersOfAll(world));
}

/** Without fog, a view shows that an entity is hidden, as a count or a face-down piece. */
export function mayHideEntity(world: World, viewer: Mask): boolean {
  return world.schema.fogged.length > 0 || !knowsAll(world, viewer);
}

/** A portal opened in play is out of sight if both of its ends are: in the fog, or in the garrison of a hidden host. */
export function mayHidePortal(world: World, viewer: Mask): boolean {
  const { fogged, families } = world.schema;
  if (families.length === 0) return fogged.length > 0;
  return !editionOf(world.base).closesWithHost || mayHideEntity(world, viewer);
}

/** The generator aside, which is always hidden. */
export function mayHideAnything(rules: Rulebook, world: World, viewer: Mask): boolean {
  if (hasPrivateValues(rules) || mayHidePortal(world, viewer) || hidesFlow(world, viewer)) return true;
  // Even one's own card may have been revealed to another seat in secret.
  if (!knowsAll(world, world.schema.seats.maskOf(seatsInPlay(world), 'the seats'))) return true;
  const holds = [...world.hosts()].flatMap((host) => world.garrisonsOf(host));
  return [...world.schema.containers.values(), ...holds].some(
    (zone) => !(zone.orderViewers & viewer) && zone.count(world) > 0,
  );
}

/** Another seat's sealed order or prompt, or whatever waits behind a prompt. */
function hidesFlow(world: World, viewer: Mask): boolean {
  const isOthers = (seat: string): boolean => world.schema.seats.bitOf(seat) !== viewer;
  const errands = world.field('prompts') ?? [];
  return (
    errands.some((errand, i) => i > 0 || !isAsk(errand) || isOthers(errand.seat)) ||
    Object.keys(world.field('orders') ?? {}).some(isOthers)
  );
}

/** Whether the game has any secret, or any variable or balance that some seat does not see. */
export function hasPrivateValues({ schema, start, accounts }: Rulebook): boolean {
  const [first, second] = schema.seats.names;
  if (Object.keys(start.secrets).length > 0) return true;
  if (second === undefined) return false;
  const isPrivate = [...accounts.values()].some(({ viewers }) => viewers !== schema.seats.everyone);
  return isPrivate || Object.keys(start.seatVars[first!]!).length > 0;
}

/** Whether the game gives other seats somewhere to act that this one cannot see into. */
export function hasBlindSpot(rules: Rulebook, seat: string): boolean {
  const { seats, containers, families, fogged } = rules.schema;
  const viewer = seats.bitOf(seat);
  const isForOthers = (viewers: Mask | undefined): boolean =>
    viewers === undefined || (viewers !== NOBODY && !(viewers & viewer));
  return (
    hasPrivateValues(rules) ||
    fogged.length > 0 ||
    families.some(({ traits }) => isForOthers(traits.viewers)) ||
    [...containers.values()].some(
      (zone) => zone.kind !== 'board' && [zone.traits.identityViewers, zone.orderViewers].some(isForOthers),
    )
  );
}

/** Whether the viewer sees that something lies face down, which its owner could change or rearrange unnoticed. */
export function seesFaceDown(world: World, viewer: Mask): boolean {
  if (knowersOfAll(world) & viewer) return false;
  const isFaceDown = (row: number): boolean => {
    const container = world.containerOf(row);
    return ((container.kind === 'board' ? world.visibility(row)[1] : container.traits.identityViewers) & viewer) !== 0;
  };
  return world.base.visibility.some(
    (page, number) =>
      page !== null &&
      !(knowersOf(page) & viewer) &&
      page.some((row, i) => row !== null && !(row[0] & viewer) && isFaceDown(number * PAGE_SIZE + i)),
  );
}

/** Whether any other seat could take an action now. */
export function othersMayAct({ actions }: Rulebook, world: World, seat: string): boolean {
  if (seatsInPlay(world).length === 1) return false;
  if (waitingOn(world).some((other) => other !== seat)) return true;
  for (const { anyTurn } of actions.values()) if (anyTurn) return true;
  return false;
}

/** Those whom anyone who sees an entity can tell to see it too. Others may, by a reveal or from the fog. */
export function evidentViewers(world: World, row: number): Mask {
  const { seats, containers } = world.schema;
  const container = world.containerOf(row);
  const entity = world.entity(row);
  if (container.kind === 'board') return container.fog || entity.faceDown ? seats.only(entity.owner) : seats.everyone;
  const [viewers] = container.visibilityOf(world, entity, undefined, NOBODY);
  if (containers.has(container.id)) return viewers;
  return viewers & evidentViewers(world, world.rowOf(parseGarrisonId(container.id)!.host)!);
}
