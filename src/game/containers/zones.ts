import { mistake, quote, requireInteger, requireKnownKeys } from '../../base/errors';
import { listPainter, slotsPainter } from '../../view/zone-painter';
import type { Entity, EntityBase } from '../../world/entity';
import { Garrisons } from '../../world/garrison';
import type { Site } from '../../world/holder';
import { ListZone } from '../../world/list-zone';
import type { Audience } from '../../world/seats';
import { SlotZone } from '../../world/slot-zone';
import type { ZoneTraits } from '../../world/zone';
import type { ContainerSpec } from '../api/container-spec';

/** A zone's size, its draws, and who sees into it. Everyone sees how many it holds. */
export interface ZoneOptions<Seat extends string = string> {
  /** Default: no limit. */
  readonly capacity?: number;
  /** Where draws come from. Default `top`. */
  readonly draw?: 'top' | 'bottom' | 'random';
  /** Who sees what its entities are. Default `nobody`. */
  readonly visibleTo?: Audience<Seat>;
  /** Who sees their order, or which slots are filled. Default: as `visibleTo`, and `nobody` if draws are random. */
  readonly orderVisibleTo?: Audience<Seat>;
}

const ZONE_KEYS = ['capacity', 'draw', 'visibleTo', 'orderVisibleTo'];

/** A zone: ordered or, given `slots`, slotted. It is hidden until it says otherwise. */
export function zone<const Seat extends string = never>(
  options: ZoneOptions<Seat> & { readonly slots: readonly string[] },
): ContainerSpec<'slots', Seat>;
/** A zone: ordered or, given `slots`, slotted. It is hidden until it says otherwise. */
export function zone<const Seat extends string = never>(options?: ZoneOptions<Seat>): ContainerSpec<'zone', Seat>;
export function zone(options: ZoneOptions & { readonly slots?: readonly string[] } = {}): ContainerSpec {
  requireKnownKeys(options, [...ZONE_KEYS, 'slots'], 'zone');
  return options.slots === undefined ? listZone(options) : slotZone(options.slots, options);
}

function listZone<Seat extends string>(options: ZoneOptions<Seat>): ContainerSpec<'zone', Seat> {
  return {
    kind: 'zone',
    painter: listPainter,
    build: (site) => new ListZone(site.id, site.reserveZone(), traitsOf(site, options, Infinity)),
    outline: () => ({ kind: 'zone' }),
  };
}

function slotZone<Seat extends string>(
  keys: readonly string[],
  options: ZoneOptions<Seat>,
): ContainerSpec<'slots', Seat> {
  if (!Array.isArray(keys) || keys.some((key) => typeof key !== 'string') || new Set(keys).size !== keys.length) {
    throw mistake(`slots must be a list of distinct names, not ${quote(keys)}.`);
  }
  const names = Object.freeze([...keys]);
  return {
    kind: 'slots',
    painter: slotsPainter,
    build: (site) => new SlotZone(site, traitsOf(site, options, names.length), names),
    outline: () => ({ kind: 'slots', slots: names }),
  };
}

function traitsOf({ id, seats }: Site, options: ZoneOptions, places: number): ZoneTraits {
  const { draw = 'top', visibleTo = 'nobody', orderVisibleTo = draw === 'random' ? 'nobody' : visibleTo } = options;
  if (draw !== 'top' && draw !== 'bottom' && draw !== 'random') {
    throw mistake(`${quote(id)} has draw: ${quote(draw)}. Use "top", "bottom" or "random".`);
  }
  return {
    capacity: Math.min(capacityOf(id, options.capacity), places),
    draw,
    watchers: seats.everyone,
    identityViewers: seats.maskOf(visibleTo, `visibleTo of ${quote(id)}`),
    orderViewers: seats.maskOf(orderVisibleTo, `orderVisibleTo of ${quote(id)}`),
  };
}

function capacityOf(id: string, capacity = Infinity): number {
  return capacity === Infinity ? capacity : requireInteger(capacity, 0, `the capacity of ${quote(id)}`);
}

function preset<Seat extends string>(
  name: string,
  defaults: ZoneOptions<Seat>,
  options: ZoneOptions<Seat>,
): ZoneOptions<Seat> {
  requireKnownKeys(options, ZONE_KEYS, name);
  return { ...options, draw: options.draw ?? defaults.draw, visibleTo: options.visibleTo ?? defaults.visibleTo };
}

/** A face-down stack. It shows only a count. */
export function deck<const Seat extends string = never>(options: ZoneOptions<Seat> = {}): ContainerSpec<'zone', Seat> {
  return listZone(preset('deck', {}, options));
}

/** A zone that only its seat sees into. */
export function hand<const Seat extends string, const Other extends string = never>(
  seat: Seat,
  options: ZoneOptions<Other> = {},
): ContainerSpec<'zone', Seat | Other> {
  if (typeof seat !== 'string')
    throw mistake(`hand needs the name of its seat, not ${quote(seat)}. For one each, write perSeat(hand).`);
  return { ...listZone(preset<Seat | Other>('hand', { visibleTo: [seat] }, options)), handOf: seat };
}

/** A zone that is drawn from at random. It shows only a count. */
export function bag<const Seat extends string = never>(options: ZoneOptions<Seat> = {}): ContainerSpec<'zone', Seat> {
  return listZone(preset('bag', { draw: 'random' }, options));
}

/** A face-up stack, such as a discard pile. Everyone sees it. */
export function pile<const Seat extends string = never>(options: ZoneOptions<Seat> = {}): ContainerSpec<'zone', Seat> {
  return listZone(preset('pile', { visibleTo: 'everyone' }, options));
}

/** First in, first out: it is entered at the top and drawn from the bottom. Everyone sees it. */
export function queue<const Seat extends string = never>(options: ZoneOptions<Seat> = {}): ContainerSpec<'zone', Seat> {
  return listZone(preset('queue', { draw: 'bottom', visibleTo: 'everyone' }, options));
}

/** Named slots that hold one entity each, such as a market row. Everyone sees it. */
export function slots<const Seat extends string = never>(
  keys: readonly string[],
  options: ZoneOptions<Seat> = {},
): ContainerSpec<'slots', Seat> {
  if (keys === undefined) throw mistake('slots needs a list of names.');
  return slotZone(keys, preset('slots', { visibleTo: 'everyone' }, options));
}

/** Which entities have a garrison, how many it holds, and who sees into it. */
export interface GarrisonOptions<Seat extends string = string, E = Entity> {
  /** Asked once, when an entity is spawned. */
  of(entity: E): boolean;
  /** Default: no limit. */
  readonly capacity?: number;
  /** Who sees the passengers while they see the host. Default: the host's owner. */
  readonly visibleTo?: Audience<Seat>;
}

/** A zone for each entity that is a host, created with it. `inside(name, hostId)` is its id. */
export function garrison<E extends EntityBase = Entity, const Seat extends string = never>(
  options: GarrisonOptions<Seat, E>,
): ContainerSpec<'garrison', Seat> {
  requireKnownKeys(options, ['of', 'capacity', 'visibleTo'], 'garrison');
  if (typeof options.of !== 'function')
    throw mistake('garrison needs of(entity), which says whether an entity is a host.');
  return {
    kind: 'garrison',
    painter: listPainter,
    build: ({ id, seats, reserveFamily }) =>
      new Garrisons(id, reserveFamily(), {
        isHost: (entity) => options.of(entity as EntityBase as E),
        capacity: capacityOf(id, options.capacity),
        viewers:
          options.visibleTo === undefined ? undefined : seats.maskOf(options.visibleTo, `visibleTo of ${quote(id)}`),
      }),
    outline: () => ({ kind: 'garrison' }),
  };
}
