import { mistake, quote } from '../base/errors';

/** Who may see something. `everyone` includes spectators. */
export type Audience<Seat extends string = string> = 'everyone' | 'nobody' | readonly Seat[];

/** A set of viewers, one bit each: the referee, the spectators, then the seats in order. */
export type Mask = number;

export const MAX_SEATS = 28;

/** The referee sees everything, so every mask holds this bit. */
export const REFEREE: Mask = 1;
export const SPECTATOR: Mask = 2;
export const NOBODY: Mask = REFEREE;

/** The seats of a game, as masks. */
export class Seats {
  readonly everyone: Mask;

  constructor(readonly names: readonly string[]) {
    this.everyone = 2 ** (names.length + 2) - 1;
  }

  static bitAt(index: number): Mask {
    return 4 << index;
  }

  /** The opposite of `bitAt`. Negative for a spectator and the referee. */
  static indexOf(bit: Mask): number {
    return 29 - Math.clz32(bit);
  }

  /** The seat's own bit, or 0 for anything that is not a seat. */
  bitOf(seat: unknown): Mask {
    const index = this.names.indexOf(seat as string);
    return index < 0 ? 0 : Seats.bitAt(index);
  }

  /** A mask of one seat, or of nobody. */
  only(seat: string | null | undefined): Mask {
    return NOBODY | this.bitOf(seat);
  }

  /** Throws on anything unknown, so that a typo never widens an audience. */
  maskOf(audience: Audience, what: string): Mask {
    if (audience === 'everyone') return this.everyone;
    if (audience === 'nobody') return NOBODY;
    if (!Array.isArray(audience))
      throw mistake(`${what} is ${quote(audience)}. Use "everyone", "nobody" or a list of seats.`);
    let mask = NOBODY;
    for (const seat of audience) mask |= this.require(seat, what);
    return mask;
  }

  require(seat: unknown, what: string): Mask {
    const bit = this.bitOf(seat);
    if (bit === 0) throw mistake(`${what} names ${quote(seat)}, which is not a seat. Use one of ${quote(this.names)}.`);
    return bit;
  }
}

export function noSuchSeat(seat: unknown): string {
  return `There is no seat ${quote(seat)}.`;
}
