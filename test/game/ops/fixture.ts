import { at, board, squareLayout } from 'waygate';

export const room = (width = 6, height = 3, options = {}) => board(squareLayout({ width, height }), options);

/** A cell of the board `hall`. */
export const hall = (x, y = 0) => at('hall', [x, y]);

/** A setup that spawns `{ id: where }`, or `{ id: [where, fields] }`. */
export const spawning = (pieces) => (tx) => {
  for (const [id, entry] of Object.entries(pieces)) {
    const [where, fields] = Array.isArray(entry) ? entry : [entry];
    tx.spawn({ id, owner: 'north', ...fields }, where);
  }
};

export const eventsOf = (step, type) => step.events.filter((event) => event.type === type);
