import type { Json } from '../../base/json';
import { createRandom, type Random } from '../../base/random';
import type { Errand } from '../../world/agenda';
import { World } from '../../world/world';
import type { Rulebook } from '../compile/rulebook';
import { ActorLookup } from './actor-lookup';
import { Cascade, type Cause } from './cascade';
import { Guard } from './guard';
import type { GuessFilter } from './guesses';
import { Looks } from './looks';
import type { Lookup } from './lookup';
import { Reader } from './reader';

/** What a rule may ask of the flow. `first turn` is `tx.endTurn` where no turn has begun. */
export type FlowRequest = Errand | { readonly hook: 'first turn'; readonly seat: string | undefined };

export interface PlayOptions {
  /** That of the prompt which is being answered. */
  readonly context?: Json | undefined;
  readonly guesses?: GuessFilter | undefined;
  /** A trial ends at its first look, since all that it may tell has been decided by then. */
  readonly stopsAtLook?: boolean | undefined;
}

/** One step in the making. It only holds the parts, each of which has one job. */
export class Play {
  readonly guard: Guard = new Guard();
  readonly cascade: Cascade;
  readonly looks: Looks;
  readonly names: Lookup;
  readonly context: Json;
  /** For the flow to take up, once the rule is done. */
  requests: FlowRequest[] | undefined;
  private readonly guesses: GuessFilter | undefined;
  private generator: Random | undefined;
  private readOnly: Reader | undefined;

  /** `seat` is null in a setup. */
  constructor(
    readonly rules: Rulebook,
    readonly world: World,
    readonly seat: string | null,
    options?: PlayOptions,
  ) {
    this.context = options?.context ?? null;
    this.guesses = options?.guesses;
    const onLook = options?.stopsAtLook ? () => this.guard.refuse('looked', 'The trial has made its look.') : undefined;
    this.cascade = new Cascade(rules.maxJobs);
    this.looks = new Looks(
      rules,
      world.under ?? new World(rules.schema, world.base),
      world,
      rules.schema.seats.bitOf(seat),
      onLook,
    );
    this.names = this.lookupIn(world);
  }

  /** This step's way of looking things up, in its own world or in a snapshot of it. */
  lookupIn(world: World): Lookup {
    return new ActorLookup(this.rules, world, this.guard, this.looks, this.guesses);
  }

  leave(request: FlowRequest): void {
    this.requests ??= [];
    this.requests.push(request);
  }

  /** Takes on the writes, events and looks of a rule that has run in a layer over this one's world. */
  absorb(part: Play): void {
    part.world.merge();
    const entries: Cause[] = [];
    for (const { job, cause } of part.cascade.trace)
      entries.push(this.cascade.record(job, cause === null ? null : entries[cause]!));
    this.absorbLooks(part);
  }

  absorbLooks({ looks }: Play): void {
    if (looks.first !== undefined) this.looks.take(looks.first);
    this.looks.drewRandom ||= looks.drewRandom;
    this.looks.disclosed ||= looks.disclosed;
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
