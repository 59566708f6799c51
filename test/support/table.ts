import { expect } from 'vitest';
import { defineGame } from 'waygate';
import { checkChange } from './check-change';

/**
 * A game whose one action runs whatever rule a test hands it, and the state that it has reached.
 * Every accepted step goes through `checkChange`.
 */
export function table(definition, seed = 'test') {
  let pending;
  const game: any = defineGame({
    id: 'test',
    version: 1,
    seats: ['north', 'south'],
    ...definition,
    actions: { ...definition.actions, rule: { anyTurn: true, run: (tx) => pending(tx) } },
  });
  const attempt = (rule, seat) => {
    pending = rule;
    return game.step(session.state, { type: 'rule', seat });
  };
  const session = {
    game,
    state: game.init({ seed }),
    attempt: (rule, seat = 'north') => attempt(rule, seat),
    play(rule, seat = 'north') {
      const step = attempt(rule, seat);
      expect(step.ok ? (step.fizzled ?? 'accepted') : step).toBe('accepted');
      checkChange(session.state, step);
      expect(game.check(step.state)).toBeUndefined();
      session.state = step.state;
      return step;
    },
    /** The code with which a rule is refused, or fizzles. */
    refusal(rule, seat = 'north') {
      const step = attempt(rule, seat);
      return step.fizzled ? step.events[0].trueCode : step.code;
    },
    where: (id) => game.locationOf(session.state, id),
    entity: (id) => game.entity(session.state, id),
    contents: (container) => game.contents(session.state, container),
    read: () => game.read(session.state),
  };
  return session;
}

export const spawnAll = (tx, ids, where, fields = {}) => {
  for (const id of ids) tx.spawn({ id, ...fields }, where);
};

export const BIG = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];
