/** How far a sum of `terms` amounts can be from the sum on paper. Whole numbers are exact, so it stays well below 1. */
function errorOf(sum: number, terms: number): number {
  return Math.min(Math.abs(sum) * (terms + 2) * Number.EPSILON, 0.125);
}

/** The most that a sum of `terms` amounts may come to and still, on paper, be within `limit`. */
export function allowance(limit: number, terms: number): number {
  return limit + errorOf(limit, terms);
}

/** A sum as it is on paper, if it has up to six decimals there: 3 for fifteen times 0.2. `size` is its largest part. */
export function tidy(sum: number, terms: number, size = sum): number {
  if (Number.isInteger(sum)) return sum;
  const rounded = Math.round(sum * 1e6) / 1e6;
  // Adding 0 turns -0 into 0.
  return Math.abs(rounded - sum) <= errorOf(size, terms) ? rounded + 0 : sum;
}
