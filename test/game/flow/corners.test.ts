import { describe, expect, test } from 'vitest';
import { createMatch, deck, pile } from 'waygate';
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

describe('an action that is dropped after a look', () => {
  const roll = (tx) => tx.random.int(1, 2 ** 30);
  const gamble = (tx) => {
    tx.pay({ gold: 1 });
    tx.refuse('lost', `${roll(tx)}`);
  };

  test.each([
    ['a sealed order', 'sealed', 'gamble'],
    ['a later action', 'together', 'postpone'],
  ])('keeps its cost, and its draw does not come up again: %s', (_, mode, type) => {
    const t = playing({
      resources: { gold: { start: 3 } },
      firstPhase: 'bet',
      phases: { bet: { mode } },
      actions: (action) => ({
        gamble,
        rest: action.prompt().run(gamble),
        postpone: (tx) => tx.later('rest'),
        roll: action.anyTime().run((tx) => log(tx, `${roll(tx)}`)),
      }),
    });
    const drops = SEATS.flatMap((seat) => t.act(seat, type).events.filter((event) => event.type === 'dropped'));
    t.act('north', 'roll');
    expect(new Set([...drops.map(({ detail }) => detail), ...t.log()]).size).toBe(4);
    expect(SEATS.map((seat) => t.views[seat].resources.gold[seat])).toEqual([2, 2, 2]);
  });
});

test('an order on which the rule throws after a look fails its own step, and holds nobody up', () => {
  const t = scripted({ bid: { mode: 'sealed', next: 'play' }, play: { mode: 'turns' } });
  expect(() => t.attempt('north', 'run', [['preventUndo'], ['emit', 7]])).toThrow(/string name/);
  for (const seat of SEATS) t.act(seat, 'run', []);
  expect(t.views.north.phase).toBe('play');
});

test('a trigger that refuses leaves no half of its work in a fizzle', () => {
  const spoil = (tx) => {
    log(tx, 'half');
    tx.refuse('no', 'No.');
  };
  const t = playing({
    turns: true,
    triggers: { second: { when: (_, world) => world.turn.number === 2, run: spoil } },
    actions: { fumble: (tx) => tx.refuse('dropped', `${tx.random.int(1, 6)}`) },
  });
  expect(t.act('north', 'fumble').fizzled.code).toBe('dropped');
  expect([t.log(), t.waiting()]).toEqual([[], ['east']]);
});

test('a later action keeps to its phases', () => {
  const t = scripted(
    { day: { mode: 'turns' }, night: { mode: 'turns' } },
    {
      actions: (action) => ({
        run: follow,
        bask: action
          .prompt()
          .during('day')
          .run((tx) => log(tx, tx.phase)),
      }),
    },
  );
  const { events } = t.act('north', 'run', [
    ['later', 'bask'],
    ['startPhase', 'night'],
    ['later', 'bask'],
  ]);
  expect([t.log(), events.at(-1).code]).toEqual([['day'], 'wrong_phase']);
});

test("a lone seat's prompt is skipped if every answer would be refused after a look", () => {
  const t = playing({
    seats: ['north'],
    containers: { deck: deck(), pile: pile() },
    setup: (tx) => tx.spawn({ id: 'ace' }, 'deck'),
    actions: (action) => ({
      run: follow,
      name: action
        .prompt()
        .choose('card', (seen) => seen.context)
        .run((tx, { card }) => tx.draw('deck', 'pile')[0] === card || tx.refuse('wrong', 'Not that one.')),
    }),
  });
  t.act('north', 'run', [
    ['ask', 'north', 'name', ['two']],
    ['ask', 'north', 'name', ['two', 'ace']],
  ]);
  expect(t.views.north.prompt.context).toEqual(['two', 'ace']);
});

test('a state is not played on by a game that lacks its phase, or that has since gained phases', () => {
  const plain = playing({ actions: { run: follow } }).game;
  const phased = scripted({ bid: { mode: 'sealed' } }).game;
  const run = { type: 'run', seat: 'north' };
  for (const edition of [1, 2]) {
    const state = plain.start({ seed: 'old', edition });
    expect(() => phased.step(state, run)).toThrow(/in no phase, and the game has the phases \["bid"\]/);
    expect(() => phased.moves(state, 'north')).toThrow(/in no phase/);
    expect(phased.init({ position: plain.positionOf(state) }).phase).toBe('bid');
  }
  expect(() => plain.step(phased.init(), run)).toThrow(/in the phase "bid"/);
});

describe('the answer to the last prompt moves the game on', () => {
  const asking = (mode) =>
    scripted(
      { first: { mode, next: 'second' }, second: { mode: 'turns' } },
      { actions: (action) => ({ run: follow, answer: action.prompt().run((tx) => follow(tx, tx.context)) }) },
    );

  test('when every seat is done', () => {
    const t = asking('together');
    for (const seat of ['north', 'east']) t.act(seat, 'run', [['done']]);
    t.act('south', 'run', [['ask', 'south', 'answer'], ['done']]);
    t.act('south', 'answer');
    expect([t.views.north.phase, t.waiting()]).toEqual(['second', ['north']]);
  });

  test('when it eliminates the seat that has the turn', () => {
    const t = asking('turns');
    t.act('north', 'run', [['ask', 'south', 'answer', [['eliminate', 'north']]]]);
    t.act('south', 'answer');
    expect(t.waiting()).toEqual(['east']);
  });
});

test('a finished game has a position, even if a winner was named twice', () => {
  const t = scripted({ play: { mode: 'turns' } });
  const { state } = t.act('north', 'run', [['finish', { winners: ['south', 'south'] }]]);
  expect(t.game.init({ position: t.game.positionOf(state) }).outcome).toEqual(state.outcome);
});
