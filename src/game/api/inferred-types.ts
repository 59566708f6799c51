import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { LocationCoord } from '../../space/location';
import type { Entity, EntityBase } from '../../world/entity';
import type { Turn } from '../../world/state';
import type { PhaseMode } from './flow';
import type { AnyTypes, ContainerKind, GameTypes, SpeltOut } from './types';

/** Has the compiler infer from `Shape` and then drop it, so that it neither excuses a typo nor shows in an error. */
export type InferFrom<Shape, Inferred> = [Inferred] extends [never] ? Shape : unknown;

/** `T`, but nothing is inferred for it. Unlike `NoInfer`, this leaves no trace in an error or a declaration file. */
export type Settled<T> = [T][T extends unknown ? 0 : never];

/** A part of a definition, or `Otherwise` if it is left out. */
type Part<World, Key, Otherwise = Record<never, never>> = Key extends keyof World ? NonNullable<World[Key]> : Otherwise;

type SeatOf<World> = NamesIn<World, 'seats'>;

type NamesIn<World, Key> = Part<World, Key, []> extends readonly (infer Name extends string)[] ? Name : never;

type OutputOf<Schema, Otherwise> = Schema extends StandardSchemaV1<unknown, infer Output> ? Output : Otherwise;
type InputOf<Schema, Otherwise> = Schema extends StandardSchemaV1<infer Input, unknown> ? Input : Otherwise;

/** The containers by id, with one for each seat in place of a `perSeat`. */
type Containers<World, Written = Part<World, 'containers'>> = {
  [Id in keyof Written & string as Written[Id] extends { readonly perSeat: unknown }
    ? `${SeatOf<World>}${Capitalize<Id>}`
    : Id]: Written[Id];
};

type KindOf<Spec> = Spec extends { readonly kind?: infer Kind extends ContainerKind } ? Kind : never;

type CoordOf<Spec> = Spec extends { readonly coord?: infer Coord extends LocationCoord }
  ? { board: Coord; slots: string; zone: number; garrison: number }[KindOf<Spec>]
  : never;

type IdsOf<Specs, Id = keyof Specs> = Id extends keyof Specs & string
  ? KindOf<Specs[Id]> extends 'garrison'
    ? `${Id}/${string}`
    : Id
  : never;

type KindsOf<Specs> = { [Id in keyof Specs]: KindOf<Specs[Id]> };
type CoordsOf<Specs> = { [Id in keyof Specs]: CoordOf<Specs[Id]> };

type EntityOf<Fields, Seat extends string> = (unknown extends Fields ? Entity<Seat> : Readonly<Fields>) &
  Readonly<EntityBase<Seat>>;

/** There is a turn in a phase of turns, and in no other. A world that only names its phases may have any mode. */
type TurnOf<World> = [NamesIn<World, 'phases'>] extends [never]
  ? TurnIf<Part<World, 'turns', false>, true, SeatOf<World>>
  : TurnIf<Part<World, 'mode', PhaseMode>, 'turns', SeatOf<World>>;

type TurnIf<Value, Wanted, Seat extends string> = Value extends Wanted ? Turn<Seat> : null;

/** A view lacks the balances that are private to other seats, and those of seats that are not in play. */
type BalancesOf<World, Resources = Part<World, 'resources'>> = {
  readonly [Name in keyof Resources]: Part<Resources[Name], 'shared'> extends true
    ? number
    : [Part<Resources[Name], 'public'>, Part<World, 'minSeats', 'all'>] extends [true, 'all']
      ? { readonly [Seat in SeatOf<World>]: number }
      : { readonly [Seat in SeatOf<World>]?: number };
};

/** A game's types as they are inferred from its world. It is exported so that a declaration file can name a game. */
export interface InferredTypes<World> extends GameTypes {
  seat: SeatOf<World>;
  container: SpeltOut<IdsOf<Containers<World>>>;
  kinds: KindsOf<Containers<World>>;
  coords: CoordsOf<Containers<World>>;
  turn: TurnOf<World>;
  entity: EntityOf<OutputOf<Part<World, 'entity'>, unknown>, SeatOf<World>>;
  vars: Part<World, 'vars'>;
  seatVars: Part<World, 'seatVars'>;
  secrets: Part<World, 'secrets'>;
  resource: keyof Part<World, 'resources'> & string;
  balances: BalancesOf<World>;
  gate: keyof Part<World, 'gates'> & string;
  trigger: NamesIn<World, 'triggers'>;
  conveyor: NamesIn<World, 'conveyors'>;
  phase: NamesIn<World, 'phases'>;
  derived: Record<never, never>;
  prompts: OutputOf<Part<World, 'prompts'>, AnyTypes['prompts']> & object;
  options: InputOf<Part<World, 'options'>, undefined>;
  parsedOptions: OutputOf<Part<World, 'options'>, undefined>;
}
