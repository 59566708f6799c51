import type { Transaction, TypesOf } from 'waygate';
import { nextRound, world, wounded } from './world';

export const heal = world.action
  .prompt<{ amount: number }>()
  .choose('id', wounded)
  .run((tx, { id }) => tx.update(id, (piece) => ({ ...piece, hp: piece.hp + tx.context.amount })));

/** A start that several actions share. */
export const inPlay = world.action.during('play');

export const rest = inPlay.run((tx) => nextRound(tx));

export function pray(tx: Transaction<TypesOf<typeof world>>, { amount }: { amount: number }) {
  tx.ask(tx.seat, 'heal', { amount });
  tx.shuffle(`${tx.seat}Hand`);
  tx.fire('lever');
  // @ts-expect-error trigger
  tx.fire('levre');
  // @ts-expect-error phase
  tx.startPhase('paly');
}
