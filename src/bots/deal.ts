import { jsonEqual } from '../base/json';
import type { PlacedEntity } from '../game/api/position';
import type { Entity } from '../world/entity';
import type { Dice } from './dice';
import { GONE, OUT_OF_SIGHT } from './places';
import type { Suspect } from './suspects';

/** A hidden entity that the view shows a trace of. */
export interface Blank {
  readonly container: string;
  readonly index: number;
  readonly placed: PlacedEntity;
  readonly hideout: string;
  /** Whether an entity could be this one as it is. */
  fits(entity: Entity): boolean;
}

/** Keeps a hideout possible, however many moves have made it unlikely. */
const SLIGHTEST = 1e-30;
/** The chance given to a suspect for a place that its odds do not have, since they have proved wrong. */
const UNLIKELY = 0.01;

/** One guess at which suspect is which blank. Each goes only where it may be, as long as that can be done. */
export class Deal {
  readonly dealt = new Map<Blank, Suspect>();
  /** Those that are taken to be out of sight, where the view shows nothing of them. */
  readonly unseen: Suspect[] = [];
  /** Those that have been removed, or for which there is no room. */
  private readonly spare: Suspect[] = [];
  private readonly free: Map<string, Blank[]>;

  /** `blanks` are by hideout. Any that no suspect is left for stay out of `dealt`. */
  constructor(
    private readonly blanks: ReadonlyMap<string, readonly Blank[]>,
    suspects: readonly Suspect[],
    private readonly dice: Dice,
  ) {
    const random = dice.random();
    this.free = new Map([...blanks].map(([hideout, list]) => [hideout, random.shuffle(list)]));
    for (const suspect of random.shuffle(suspects).sort((a, b) => a.odds.size - b.odds.size)) this.place(suspect);
    for (const blank of [...this.free.values()].flat()) this.fill(blank);
  }

  private place(suspect: Suspect): void {
    const hideout = this.draw(suspect);
    if (hideout === OUT_OF_SIGHT) {
      const { place } = suspect;
      const isThere = ({ container, placed }: Blank): boolean =>
        container === place?.container && jsonEqual(placed.at, place.coord);
      if (!this.claim(suspect, hideout, isThere)) this.unseen.push(suspect);
    } else if (hideout === GONE) this.spare.push(suspect);
    else if (hideout !== undefined) this.claim(suspect, hideout);
    else if (!this.makeRoom(suspect, new Set())) this.spare.push(suspect);
  }

  /** A hideout with room, by the suspect's odds and by how much of the hideout is still free. */
  private draw({ entity, odds }: Suspect): string | undefined {
    let drawn: string | undefined;
    let total = 0;
    for (const [hideout, chance] of odds) {
      const isEndless = hideout === OUT_OF_SIGHT || hideout === GONE;
      const free = this.free.get(hideout);
      if (!isEndless && !free?.some((blank) => blank.fits(entity))) continue;
      const weight = (chance + SLIGHTEST) * (isEndless ? 1 : free!.length / this.blanks.get(hideout)!.length);
      total += weight;
      if (this.dice.float() * total < weight) drawn = hideout;
    }
    return drawn;
  }

  private claim(suspect: Suspect, hideout: string, isWanted?: (blank: Blank) => boolean): boolean {
    const free = this.free.get(hideout) ?? [];
    const index = free.findLastIndex((blank) => blank.fits(suspect.entity) && (isWanted?.(blank) ?? true));
    if (index >= 0) this.dealt.set(free.splice(index, 1)[0]!, suspect);
    return index >= 0;
  }

  /** Takes the blank of another suspect, if that one can go elsewhere. */
  private makeRoom(suspect: Suspect, tried: Set<string>): boolean {
    const hideouts = [...suspect.odds.keys()].filter((hideout) => !tried.has(hideout));
    if (hideouts.some((hideout) => this.claim(suspect, hideout))) return true;
    if (suspect.odds.has(GONE) || suspect.odds.has(OUT_OF_SIGHT)) {
      ((suspect.odds.get(OUT_OF_SIGHT) ?? 0) > (suspect.odds.get(GONE) ?? 0) ? this.unseen : this.spare).push(suspect);
      return true;
    }
    for (const hideout of hideouts) tried.add(hideout);
    const taken = hideouts
      .flatMap((hideout) => this.blanks.get(hideout) ?? [])
      .find((blank) => blank.fits(suspect.entity) && this.makeRoom(this.dealt.get(blank)!, tried));
    if (taken) this.dealt.set(taken, suspect);
    return taken !== undefined;
  }

  /** A blank that is left takes the likeliest suspect that has none: one that may be there, or else had nowhere to go. */
  private fill(blank: Blank): void {
    const claimOf = ({ odds, entity }: Suspect): number => {
      const isLost = !odds.has(GONE) && !odds.has(OUT_OF_SIGHT);
      const chance = odds.get(blank.hideout) ?? (isLost ? UNLIKELY : -Infinity);
      // A card may change as it is laid face down, but a lookalike is a better guess for anything out of sight.
      return chance + (blank.fits(entity) ? 1 : blank.hideout === OUT_OF_SIGHT ? -Infinity : 0);
    };
    const [best] = [...this.spare, ...this.unseen].sort((a, b) => claimOf(b) - claimOf(a) || 0);
    if (best === undefined || claimOf(best) === -Infinity) return;
    const pool = this.spare.includes(best) ? this.spare : this.unseen;
    pool.splice(pool.indexOf(best), 1);
    this.dealt.set(blank, best);
  }
}
