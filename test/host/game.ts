import { deck, defineGame, hand, pile } from 'waygate';
import { z } from 'zod';

/** Seats take turns to `count`, and the game ends at `length`. `total` shows a move that was lost or played twice. */
export function counting({ version = 1, length = 6, anyTurn = true } = {}) {
  return defineGame({
    id: 'counting',
    version,
    seats: ['north', 'south'],
    turns: true,
    vars: { total: 0, said: '', version },
    seatVars: { scribbles: 0 },
    containers: { deck: deck(), north: hand('north'), south: hand('south'), pile: pile() },
    setup(tx) {
      for (let rank = 1; rank <= 10; rank++) tx.spawn({ id: `card-${rank}`, rank }, 'deck');
      tx.shuffle('deck');
      tx.draw('deck', 'north');
      tx.draw('deck', 'south');
    },
    actions: {
      count(tx) {
        tx.setVar('total', tx.state.vars.total + 1);
        if (tx.state.vars.total === length) tx.finish({ winners: [tx.seat] });
        else tx.endTurn();
      },
      /** Nobody else notices this. */
      scribble: {
        anyTurn,
        run(tx) {
          tx.setSeatVar(tx.seat, 'scribbles', tx.state.seatVars[tx.seat].scribbles + 1);
        },
      },
      say: {
        anyTurn,
        payload: z.object({ text: z.string(), times: z.number().optional() }),
        run(tx, { text, times = 1 }) {
          tx.setVar('said', text.repeat(times));
        },
      },
      gamble(tx) {
        tx.draw('deck', tx.seat);
        tx.refuse('unlucky', 'That was not the card.');
      },
      stumble(tx) {
        throw new Error(`tripped over ${tx.draw('deck', tx.seat)}`);
      },
      crash() {
        throw new Error('the butler did it');
      },
    },
  });
}

export default counting({ length: Number(process.env.LENGTH ?? 6) });
