import { describe, expect, test } from 'vitest';
import { createMatch } from 'waygate';
import { log, playing, SEATS } from './fixture';

/** Carries out a list of `[method, ...arguments]`. */
const follow = (tx, script) => {
  for (const [method, ...args] of script ?? []) tx[method](...args);
};

const scripted = (phases, parts = {}) =>
  playing({
    firstPhase: Object.keys(phases)[0],
    phases,
    actions: { run: follow, interrupt: { anyTurn: true, run: follow } },
    ...parts,
  });

const turns = (name, more = {}) => ({ mode: 'turns', onTurnStart: (tx) => log(tx, `${name} ${tx.seat}`), ...more });

describe('a change of phase', () => {
  test.each([[[['endTurn'], ['startPhase', 'two']]], [[['startPhase', 'two'], ['endTurn']]]])(
    'starts the turn once, after %j',
    (script) => {
      const t = scripted({ one: turns('one'), two: turns('two') });
      t.act('north', 'run', script);
      expect(t.log()).toEqual(['one north', 'two east']);
    },
  );

  test('starts the turn once, when onStart goes straight on to another phase', () => {
    const t = scripted({ one: turns('one', { onStart: (tx) => tx.startPhase('two') }), two: turns('two') });
    expect(t.log()).toEqual(['two north']);
  });

  test.each([
    [
      [
        ['endTurn', 'south'],
        ['startPhase', 'two'],
      ],
    ],
    [
      [
        ['startPhase', 'one'],
        ['startPhase', 'two'],
        ['endTurn', 'south'],
      ],
    ],
  ])('gives the first turn to the seat named in %j', (script) => {
    const t = scripted({ all: { mode: 'together' }, one: turns('one'), two: turns('two') });
    t.act('north', 'run', script);
    expect(t.log()).toEqual(['two south']);
  });

  test('is noticed by a trigger that watches the state, with no hook to prompt it', () => {
    const dusk = { when: (_, world) => world.phase === 'night', run: (tx) => log(tx, 'dusk') };
    const t = scripted({ day: { mode: 'turns' }, night: { mode: 'turns' } }, { triggers: { dusk } });
    t.act('north', 'run', [['startPhase', 'night']]);
    expect(t.log()).toEqual(['dusk']);
  });

  test('gives onEnd no order that has not run', () => {
    const t = scripted({ bid: { mode: 'sealed', onEnd: (tx, orders) => log(tx, orders) }, play: { mode: 'turns' } });
    t.act('north', 'run', []);
    t.act('east', 'run', []);
    t.act('south', 'interrupt', [
      ['eliminate', 'south'],
      ['startPhase', 'play'],
    ]);
    expect(t.log()).toEqual([{}]);
  });
});

test.each(['turns', 'together', 'sealed'])('a game in a %s phase ends when no seat remains', (mode) => {
  const t = scripted({ play: { mode } });
  for (const seat of SEATS) t.act(seat, 'interrupt', [['eliminate', seat]]);
  expect([t.match.state.outcome, t.rechecks()]).toEqual([{ winners: [] }, true]);
  expect(() => t.game.init({ position: { eliminated: SEATS } })).toThrow(/position.eliminated: no seat remains/);
});

test('a seat that is not in play is unknown to undo and redo', () => {
  const match = createMatch(playing({ minSeats: 2, actions: {} }).game, { seats: ['north', 'south'] });
  expect([match.undo('east'), match.redo('east')]).toMatchObject([{ code: 'unknown_seat' }, { code: 'unknown_seat' }]);
});
