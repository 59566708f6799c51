import type { Catalogue } from './catalogue';

/**
 * The code that only boards need. `board()` brings it, and everything else knows it by type alone, so a game without a
 * board has none in its bundle, and gets undefined here. Most of it is written in later layers than this one, so each
 * caller names the `Part` that it uses, and `board()` is checked against them all.
 */
export function boardKit<Part>({ kit }: Catalogue): Part | undefined {
  return kit as Part | undefined;
}
