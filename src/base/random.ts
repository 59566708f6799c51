import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils';
import tychei from 'seedrandom/lib/tychei.js';
import { mistake, quote, requireInteger } from './errors';

/** The generator's 128 bits, as they are kept in game state. */
export type RandomState = readonly [number, number, number, number];

/** Seeded randomness. Every draw is part of the step, so it replays and undoes with it. */
export interface Random {
  /** A number from 0 up to, but not including, 1. */
  float(): number;
  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number;
  /** One of the items. */
  pick<T>(items: readonly T[]): T;
  /** A shuffled copy of the items. */
  shuffle<T>(items: readonly T[]): T[];
}

/** 128 bits from the platform's secure source. */
export function freshSeed(): string {
  return bytesToHex(randomBytes(16));
}

/** Hashing keeps seeds that look alike from giving streams that do. */
export function seededState(seed: string): RandomState {
  const digest = sha256(utf8ToBytes(seed));
  const words = new DataView(digest.buffer, digest.byteOffset);
  return [words.getInt32(0), words.getInt32(4), words.getInt32(8), words.getInt32(12)];
}

const WORD = 2 ** 32;

/** Draws from `start` onwards, and reports the new state after each call. */
export function createRandom(start: RandomState, save: (state: RandomState) => void): Random {
  const [a, b, c, d] = start;
  const generator = tychei('', { state: { a, b, c, d } });

  // Words past the last whole multiple of `count` are drawn again, so that no value is favoured.
  const below = (count: number): number => {
    const limit = WORD - (WORD % count);
    for (;;) {
      const word = generator.int32() >>> 0;
      if (word < limit) return word % count;
    }
  };
  const saved = <T>(result: T): T => {
    const now = generator.state();
    save(Object.freeze([now.a, now.b, now.c, now.d] as const));
    return result;
  };

  return {
    float: () => saved(generator.double()),
    int(min, max) {
      if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || max < min || max - min >= WORD) {
        throw mistake(
          `random.int needs whole numbers min ≤ max, under 2³² apart, not ${quote(min)} and ${quote(max)}.`,
        );
      }
      return saved(min + below(max - min + 1));
    },
    pick: (items) => saved(items[below(requireInteger(items.length, 1, 'the number of items for random.pick'))]!),
    shuffle(items) {
      const result = [...items];
      for (let i = result.length - 1; i > 0; i--) {
        const j = below(i + 1);
        [result[i], result[j]] = [result[j]!, result[i]!];
      }
      return result.length > 1 ? saved(result) : result;
    },
  };
}
