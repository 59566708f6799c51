import { z } from 'zod';

export const cell = z.tuple([z.int(), z.int()]).readonly();

const container = z.union([
  z.enum(['field', 'roads', 'cellar', 'vault', 'bag', 'northHand', 'southHand']),
  z.templateLiteral(['pack/', z.string()]),
]);
const location = z.object({ container, coord: z.union([cell, z.string(), z.int()]) });

/** One step of a route, as `game.route` gives it. `tx.follow` decides whether it is legal. */
export const step = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('walk'), to: location, edgeId: z.string().optional(), restsAt: location }),
  z.object({ kind: z.literal('portal'), edgeId: z.string(), restsAt: location }),
]);
