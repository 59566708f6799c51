import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex, hexToBytes, randomBytes } from '@noble/hashes/utils';
import tychei from 'seedrandom/lib/tychei.js';
import { mistake, quote, requireInteger } from './errors';
import { hashBytes, hashText } from './hash';

/** Tyche-i's 128 bits. It is quick, but its draws give its state away. */
type QuickState = readonly [number, number, number, number];

/** A 256-bit key in hex, and how many 32-bit words have been drawn under it. */
type KeyedState = { readonly key: string; readonly counter: number };

/** A generator as it is kept in game state. */
export type RandomState = QuickState | KeyedState;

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

/** The seed that was given, or else a fresh one. */
export function readSeed(seed: unknown = freshSeed()): string {
  if (typeof seed === 'string') return seed;
  throw mistake(`a seed is a string, not ${quote(seed)}.`);
}

/** The generator of a match, whose draws tell nothing of later ones. */
export function keyedState(seed: string): KeyedState {
  return { counter: 0, key: hashText(`waygate generator ${seed}`) };
}

/** The quick generator, for when nothing is at stake. Hashing keeps seeds that look alike from giving streams that do. */
export function seededState(seed: string): QuickState {
  const digest = hashBytes(seed);
  const words = new DataView(digest.buffer, digest.byteOffset);
  return [words.getInt32(0), words.getInt32(4), words.getInt32(8), words.getInt32(12)];
}

const WORD = 2 ** 32;

interface Generator {
  /** 32 bits, signed. */
  int32(): number;
  double(): number;
  state(): RandomState;
}

function quickGenerator([a, b, c, d]: QuickState): Generator {
  const { int32, double, state } = tychei('', { state: { a, b, c, d } });
  return {
    int32,
    double,
    state() {
      const now = state();
      return [now.a, now.b, now.c, now.d];
    },
  };
}

const WORDS_IN_BLOCK = 8;

/** Block n is SHA-256 of the key and then n in eight bytes. Numbers and words are big-endian. */
function keyedGenerator({ key, counter }: KeyedState): Generator {
  const input = new Uint8Array(40);
  input.set(hexToBytes(key));
  let block: DataView | undefined;
  const int32 = (): number => {
    const word = counter % WORDS_IN_BLOCK;
    if (block === undefined || word === 0) {
      new DataView(input.buffer).setBigUint64(32, BigInt(Math.floor(counter / WORDS_IN_BLOCK)));
      block = new DataView(sha256(input).buffer);
    }
    counter++;
    return block.getInt32(word * 4);
  };
  return {
    int32,
    double: () => ((int32() >>> 11) * WORD + (int32() >>> 0)) / 2 ** 53,
    state: () => ({ counter, key }),
  };
}

/** Draws from `start` onwards, and reports the new state after each call. */
export function createRandom(start: RandomState, save: (state: RandomState) => void): Random {
  const generator = 'key' in start ? keyedGenerator(start) : quickGenerator(start);

  // Words past the last whole multiple of `count` are drawn again, so that no value is favoured.
  const below = (count: number): number => {
    const limit = WORD - (WORD % count);
    for (;;) {
      const word = generator.int32() >>> 0;
      if (word < limit) return word % count;
    }
  };
  const saved = <T>(result: T): T => {
    save(Object.freeze(generator.state()));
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

/** 60 bits, as text, that follow from a label and the generator's secret. It draws nothing, and tells nothing of either. */
export function opaqueName(generator: RandomState, label: string): string {
  const digest = hashBytes(`${'key' in generator ? generator.key : generator.join()} ${label}`);
  return Array.from(digest.subarray(0, 12), (byte) => (byte & 31).toString(32)).join('');
}
