// Compiled, never run: a game over three files, whose helpers have no return types.
import { at, board, defineWorld, fields, hand, perSeat, type SeenOf, squareLayout, type TransactionOf } from 'waygate';

export const world = defineWorld({
  seats: ['north', 'south'],
  containers: { field: board(squareLayout({ width: 4, height: 4 })), hand: perSeat(hand) },
  entity: fields<{ hp: number }>(),
  vars: { round: 1, over: false },
  resources: { pot: { start: 0, shared: true } },
  gates: { door: { mode: 'latching', doorway: [at('field', [1, 1])] } },
  prompts: fields<{ heal: { amount: number } }>(),
  phases: ['deploy', 'play'],
  triggers: ['lever'],
});

export function nextRound(tx: TransactionOf<typeof world>) {
  tx.setVar('round', tx.vars.round + 1);
  tx.setVar('over', true);
  return tx.vars.round;
}

export const wounded = (seen: SeenOf<typeof world>) => seen.contents('field').filter((id) => seen.entity(id)!.hp < 3);

// @ts-expect-error key of a world
defineWorld({ seats: ['north'], containers: {}, portals: [] });
// @ts-expect-error seat
defineWorld({ seats: ['north'], containers: { hand: hand('nort') } });
// @ts-expect-error container
defineWorld({ seats: ['north'], containers: {}, gates: { door: { mode: 'latching', plates: [at('field', 0)] } } });
