import { mistake, quote } from '../base/errors';
import { isObject, type Mutable, put, sortedEntries, thaw } from '../base/json';
import type { BotAdvice } from '../game/api/bots';
import type { PlacedEntity, Position } from '../game/api/position';
import type { Rulebook } from '../game/compile/rulebook';
import { readPosition } from '../game/position/read-position';
import { sketch } from '../game/position/sketch';
import type { View } from '../view/types';
import { isBlank } from '../world/blank';
import type { Entity } from '../world/entity';
import { type Blank, Deal } from './deal';
import type { Dice } from './dice';
import { guessSwitches, hideInFog } from './fog';
import type { Memory } from './memory';
import { hideoutOf, inSight } from './places';
import { entitiesIn, type Rehearsals } from './rehearsals';
import { type Suspect, shuffledTogether, suspectsOf } from './suspects';

type Containers = Record<string, PlacedEntity[]>;

/** How many of its own matches a bot takes entities from, and how many it takes hidden values from. */
const SETUPS = 8;
const REHEARSALS = 32;

/** Makes positions that a seat could be in, at one moment of its feed. */
export class Sampler {
  /** What the samples hold that the seat does not know, in words. If there is nothing, they are all alike. */
  readonly guesses: readonly string[];
  readonly view: View;
  private readonly outline: Position;
  private readonly blanks = new Map<string, Blank[]>();
  private readonly hiddenValues: readonly string[];
  private readonly hidesEntities: boolean;
  private readonly suspects: Suspect[][] = [];
  private readonly rehearsed: Position[] = [];
  private groups: Map<string, Set<string>> | undefined;

  constructor(
    private readonly rules: Rulebook,
    private readonly memory: Memory,
    private readonly rehearsals: Rehearsals,
    private readonly imagine: BotAdvice['imagine'],
  ) {
    this.view = memory.view;
    this.outline = { ...sketch(rules, this.view), ...guessSwitches(rules, memory) };
    for (const blank of blanksIn(rules, this.view, this.outline))
      this.blanks.set(blank.hideout, [...(this.blanks.get(blank.hideout) ?? []), blank]);
    this.hidesEntities = this.blanks.size > 0 || rules.schema.fogged.length > 0;
    this.hiddenValues = hiddenValuesOf(rules, this.view);
    this.guesses = [
      ...this.hiddenValues,
      ...(this.hidesEntities ? ['hidden entities'] : []),
      ...this.unordered().map((id) => `the order of ${quote(id)}`),
      ...(imagine ? ['what imagine filled in'] : []),
    ];
  }

  next(dice: Dice): Position {
    const { rules, view, outline, imagine } = this;
    const containers: Containers = {};
    for (const [id, list] of sortedEntries(outline.containers)) put(containers, id, [...list!]);
    if (this.hidesEntities) this.deal(containers, dice);
    for (const id of this.unordered()) containers[id] = this.shuffled(id, containers[id]!, dice);
    let position: Position = { ...outline, containers, ...(this.hiddenValues.length > 0 && this.values(dice)) };

    if (imagine) {
      const draft: Mutable<Position> = JSON.parse(JSON.stringify(position));
      position = readPosition(rules, imagine(draft, { view, random: dice.random() }) ?? draft, undefined);
    }
    for (const [id, list] of sortedEntries(position.containers)) {
      if (list!.some(({ entity }) => isBlank(entity.id) && entity.footprint?.length !== 0))
        throw cannotGuess(`what is hidden in ${quote(id)}, since it knows of no entity that could be there`);
    }
    return position;
  }

  private deal(containers: Containers, dice: Dice): void {
    const { rehearsals } = this;
    const setup = dice.below(SETUPS);
    this.groups ??= shuffledTogether(Array.from({ length: SETUPS }, (_, number) => rehearsals.starters(number)));
    this.suspects[setup] ??= suspectsOf(this.memory, rehearsals.starters(setup), this.groups);
    const { dealt, unseen } = new Deal(this.blanks, this.suspects[setup], dice);

    for (const blank of [...this.blanks.values()].flat()) {
      const { container, index, placed } = blank;
      const entity = dealt.get(blank)?.entity ?? this.lookalike(blank, dice);
      if (entity === undefined) continue;
      const list = containers[container]!;
      // No host can be inside a garrison.
      const garrisons = this.rules.schema.containers.has(container) ? undefined : [];
      list[index] = { entity: disguised(this.rules, this.view, entity, blank), at: placed.at, garrisons };
      if (placed.at === undefined) continue;
      list.forEach((rider, i) => {
        if (rider.mount === placed.entity.id) list[i] = { ...rider, mount: entity.id };
      });
    }
    hideInFog(this.rules, this.view, containers, unseen, dice);
  }

  /** For an entity that was spawned unseen: a copy of one that a rehearsal has in the same container, or of one that was seen. */
  private lookalike({ container, placed, fits }: Blank, dice: Dice): Entity | undefined {
    const first = dice.below(REHEARSALS);
    let models: Entity[] = [];
    for (let i = 0; i < SETUPS && models.length === 0; i++) {
      const rehearsed = entitiesIn(this.rehearsal((first + i) % REHEARSALS));
      models = rehearsed.filter(({ place }) => place.container === container).map(({ entity }) => entity);
    }
    const model =
      dice.pick(models.filter(fits)) ?? dice.pick(models) ?? dice.pick([...this.memory.met.values()].filter(fits));
    return model && { ...model, id: `${model.id}~${placed.entity.id.slice(1)}` };
  }

  /** The zones whose order is hidden and could matter. */
  private unordered(): string[] {
    const zones = sortedEntries(this.view.containers).filter(([, seen]) =>
      seen.kind === 'slots' ? !seen.slots && seen.count > 0 : seen.kind === 'zone' && !seen.order && seen.count > 1,
    );
    return zones.map(([id]) => id);
  }

  private shuffled(id: string, list: readonly PlacedEntity[], dice: Dice): PlacedEntity[] {
    const zone = this.rules.schema.containers.get(id);
    if (zone?.kind !== 'slots') return dice.random().shuffle(list);
    const slots = dice.random().shuffle(zone.slots);
    return list.map((placed, i) => ({ ...placed, at: slots[i] }));
  }

  /** Secrets, and other seats' variables and balances, as they are in a rehearsal. */
  private values(dice: Dice): Position {
    const { secrets, seatVars, resources = {} } = this.rehearsal(dice.below(REHEARSALS));
    const balances = thaw(this.view.resources);
    for (const [name, seen] of sortedEntries(balances))
      if (isObject(seen)) balances[name] = { ...(resources[name] as object), ...seen };
    return { secrets, seatVars: { ...seatVars, ...this.outline.seatVars }, resources: balances };
  }

  private rehearsal(number: number): Position {
    this.rehearsed[number] ??= this.rehearsals.playedTo(number, this.view);
    return this.rehearsed[number];
  }
}

export function cannotGuess(what: string): TypeError {
  return mistake(`a bot cannot guess ${what}. Give it imagine(position), to fill that in.`);
}

function hiddenValuesOf({ start }: Rulebook, { seats, seatVars, resources }: View): string[] {
  const isPrivate = (held: unknown): boolean => isObject(held) && Object.keys(held).length < seats.length;
  return [
    ...Object.keys(start.secrets).map((name) => `the secret ${quote(name)}`),
    ...Object.keys(seats.length > 1 ? seatVars! : {}).map((name) => `other seats' ${quote(name)}`),
    ...sortedEntries(resources).flatMap(([name, held]) => (isPrivate(held) ? [`other seats' ${quote(name)}`] : [])),
  ];
}

function blanksIn({ schema }: Rulebook, view: View, { containers }: Position): Blank[] {
  const sighted = inSight(view);
  return sortedEntries(containers).flatMap(([container, list]) => {
    const kind = schema.containers.get(container)?.kind;
    return list!.flatMap((placed, index) => {
      const { id, owner, footprint, faceDown } = placed.entity;
      // One that is not face down on a board stands for the mount of a rider in the fog, and stays as it is.
      if (!isBlank(id) || sighted.has(id) || (kind === 'board' && !faceDown)) return [];
      const fits = (entity: Entity): boolean => {
        if (kind === 'board')
          return (entity.owner ?? undefined) === owner && (entity.footprint?.length ?? 1) === (footprint?.length ?? 1);
        if (faceDown && entity.owner === view.seat) return false;
        return kind !== undefined || !schema.families.some(({ traits }) => traits.isHost(entity));
      };
      return [{ container, index, placed, hideout: hideoutOf(schema, { container, coord: placed.at }), fits }];
    });
  });
}

/** An entity with whatever the view shows of the blank that it takes the place of. */
function disguised({ schema }: Rulebook, view: View, entity: Entity, { container, placed }: Blank): Entity {
  const { id: _, ...shown } = placed.entity;
  if (!shown.faceDown) return entity;
  const { owner, footprint, sight, ...rest } = entity;
  if (schema.containers.get(container)?.kind === 'board') return { ...rest, ...shown } as Entity;
  return { ...entity, ...(owner === view.seat && { owner: null }), ...shown } as Entity;
}
