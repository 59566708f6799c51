import { createRandom, type Random } from '../../base/random';
import { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import { ActorLookup } from './actor-lookup';
import { Cascade } from './cascade';
import { Guard } from './guard';
import type { GuessFilter } from './guesses';
import { Looks } from './looks';
import type { Lookup } from './lookup';
import { Reader } from './reader';

/** One step in the making. It only holds the parts, each of which has one job. */
export class Play {
  readonly guard: Guard = new Guard();
  readonly cascade: Cascade;
  readonly looks: Looks;
  readonly names: Lookup;
  private generator: Random | undefined;
  private readOnly: Reader | undefined;

  /** `seat` is null in a setup. */
  constructor(
    readonly rules: Rulebook,
    readonly world: World,
    readonly seat: string | null,
    private readonly guesses?: GuessFilter,
  ) {
    this.cascade = new Cascade(rules.maxJobs);
    this.looks = new Looks(
      rules,
      world.under ?? new World(rules.schema, world.base),
      world,
      rules.schema.seats.bitOf(seat),
    );
    this.names = this.lookupIn(world);
  }

  /** This step's way of looking things up, in its own world or in a snapshot of it. */
  lookupIn(world: World): Lookup {
    return new ActorLookup(this.rules, world, this.guard, this.looks, this.guesses);
  }

  /** The world as the definition's callbacks get it. */
  get reader(): Reader {
    this.readOnly ??= new Reader(this.names);
    return this.readOnly;
  }

  get random(): Random {
    this.generator ??= createRandom(this.world.field('random'), (state) => {
      this.guard.requireOpen();
      this.world.setField('random', state);
      this.looks.atRandom();
    });
    return this.generator;
  }
}
