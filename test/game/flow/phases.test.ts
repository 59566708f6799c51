import { describe, expect, test } from 'vitest';
import { deck, hand, pile } from 'waygate';
import { log, playing, SEATS } from './fixture';

const logging = (name, mode, more = {}) => ({
  mode,
  onStart: (tx) => log(tx, `start ${name}`),
  onEnd: (tx) => log(tx, `end ${name}`),
  ...more,
});

const auction = (parts = {}) =>
  playing({
    firstPhase: 'deploy',
    phases: {
      deploy: logging('deploy', 'together', { next: 'bid' }),
      bid: { mode: 'sealed', next: 'play', onEnd: (tx, orders) => log(tx, orders) },
      play: logging('play', 'turns', { onTurnStart: (tx) => log(tx, `turn ${tx.seat}`) }),
    },
    vars: { taken: [] },
    actions: (action) => ({
      fidget: action.during('deploy').run((tx) => log(tx, `fidget ${tx.seat}`)),
      ready: action.during('deploy').run((tx) => tx.done()),
      bid: action
        .during('bid')
        .choose('lot', (seen) => ['a', 'b', 'c', 'cursed'].filter((lot) => !seen.vars.taken.includes(lot)))
        .run((tx, { lot }) => {
          if (lot === 'cursed') tx.refuse('cursed', 'Nobody wants that.');
          tx.setVar('taken', [...tx.vars.taken, lot]);
        }),
      pass: action.during('play').run((tx) => tx.endTurn()),
      again: action.during('play').run((tx) => tx.startPhase('deploy')),
      resign: action.anyTime().run((tx) => tx.eliminate(tx.seat)),
    }),
    ...parts,
  });

function bidding() {
  const t = auction();
  for (const seat of SEATS) t.act(seat, 'ready');
  return t;
}

describe('a together phase', () => {
  test('lets each seat act until it is done, and ends when all are', () => {
    const t = auction();
    expect([t.waiting(), t.views.east.phase, t.views.east.turn]).toEqual([SEATS, 'deploy', null]);
    t.act('south', 'fidget');
    t.act('south', 'ready');
    expect(t.attempt('south', 'fidget').code).toBe('out_of_turn');
    expect(t.attempt('east', 'pass').code).toBe('wrong_phase');
    expect([t.waiting(), t.moves('south')]).toEqual([['north', 'east'], []]);
    t.act('north', 'ready');
    t.act('east', 'ready');
    expect(t.log()).toEqual(['start deploy', 'fidget south', 'end deploy']);
    expect([t.waiting(), t.views.north.phase]).toEqual([SEATS, 'bid']);
  });

  test('ends when the last seat that it waits for is eliminated', () => {
    const t = auction();
    t.act('north', 'ready');
    t.act('east', 'ready');
    t.act('south', 'resign');
    expect([t.waiting(), t.views.north.phase, t.views.north.eliminated]).toEqual([['north', 'east'], 'bid', ['south']]);
    expect(t.attempt('south', 'bid', { lot: 'a' }).code).toBe('eliminated');
  });
});

describe('a sealed phase', () => {
  test('checks an order, keeps it secret, and takes one from each seat', () => {
    const t = bidding();
    expect(t.attempt('south', 'bid', { lot: 'cursed' }).code).toBe('cursed');
    t.act('south', 'bid', { lot: 'b' });
    expect(t.attempt('south', 'bid', { lot: 'a' }).code).toBe('out_of_turn');
    expect(t.match.state.vars.taken).toEqual([]);
    expect(t.views.south.order).toEqual({ type: 'bid', payload: { lot: 'b' } });
    expect([t.views.north.order, t.views.north.done]).toEqual([undefined, ['south']]);
  });

  test('runs the orders in seat order, and drops one that is refused by then', () => {
    const t = bidding();
    t.act('south', 'bid', { lot: 'a' });
    t.act('east', 'bid', { lot: 'c' });
    t.act('north', 'bid', { lot: 'a' });
    expect(t.match.state.vars.taken).toEqual(['a', 'c']);
    expect(t.log().slice(2)).toEqual([
      { east: { type: 'bid', payload: { lot: 'c' } }, north: { type: 'bid', payload: { lot: 'a' } } },
      'start play',
      'turn north',
    ]);
    const dropped = (seat) => t.told[seat].at(-1).events.filter(({ type }) => type === 'dropped');
    expect(dropped('south')).toMatchObject([{ action: 'bid', code: 'not_offered' }]);
    expect([dropped('north'), t.match.undo('north').code, t.rechecks()]).toEqual([[], 'irreversible', true]);
  });

  test('tells a seat the same, whichever order another has given', () => {
    const [a, b] = ['a', 'b'].map((lot) => {
      const t = bidding();
      t.act('south', 'bid', { lot });
      const answers = [t.moves('north'), t.attempt('north', 'bid', { lot: 'cursed' }), t.match.undo('north')];
      t.act('north', 'bid', { lot: 'a' });
      return JSON.stringify([answers, t.match.canUndo('north'), t.told.north, t.views.north]);
    });
    expect(a).toBe(b);
  });
});

describe('turns', () => {
  const turning = (phases, actions = {}, parts = {}) =>
    playing({
      firstPhase: Object.keys(phases)[0],
      phases,
      actions: { pass: (tx) => tx.endTurn(), ...actions },
      ...parts,
    });

  test('skip an eliminated seat, and pass once if its rule ends the turn too', () => {
    const quit = (tx, andPass) => {
      tx.eliminate(tx.seat);
      if (andPass) tx.endTurn();
    };
    for (const andPass of [false, true]) {
      const t = turning({ play: { mode: 'turns', onTurnStart: (tx) => log(tx, tx.seat) } }, { quit });
      t.act('north', 'quit', andPass);
      t.act('east', 'pass');
      t.act('south', 'pass');
      expect([t.log(), t.game.read(t.match.state).seats]).toEqual([
        [...SEATS, 'east'],
        ['east', 'south'],
      ]);
    }
  });

  test("obey a hook's endTurn and startPhase", () => {
    const t = turning({
      one: {
        mode: 'turns',
        onStart: (tx) => tx.endTurn('east'),
        onTurnStart(tx) {
          log(tx, tx.seat);
          if (tx.seat === 'south') tx.endTurn();
          if (tx.seat === 'north') tx.startPhase('two');
        },
      },
      two: logging('two', 'together', { onStart: (tx) => tx.startPhase('three') }),
      three: logging('three', 'turns'),
    });
    t.act('east', 'pass');
    expect(t.log()).toEqual(['east', 'south', 'north', 'end two', 'start three']);
  });

  test('run both of two phases that one rule starts', () => {
    const both = (tx) => ['two', 'three'].forEach((phase) => void tx.startPhase(phase));
    const phases = Object.fromEntries(['one', 'two', 'three'].map((name) => [name, logging(name, 'turns')]));
    const t = turning(phases, { both });
    t.act('north', 'pass');
    t.act('east', 'both');
    expect(t.log()).toEqual(['start one', 'end one', 'start two', 'end two', 'start three']);
    expect(t.waiting()).toEqual(['east']);
  });

  test('begin with the seat, and in the phase, that onEnd names', () => {
    const onEnd = (tx) => {
      tx.startPhase('play');
      tx.endTurn('south');
    };
    const t = turning(
      {
        vote: { mode: 'together', next: 'other', onEnd },
        other: logging('other', 'turns'),
        play: logging('play', 'turns'),
      },
      { ready: (tx) => tx.done() },
    );
    for (const seat of SEATS) t.act(seat, 'ready');
    expect([t.log(), t.waiting()]).toEqual([['start play'], ['south']]);
  });

  test.each([
    ['a loop of turns', { play: { mode: 'turns', onTurnStart: (tx) => tx.endTurn() } }, /loop: .*onTurnStart/],
    [
      'a loop of phases',
      { play: { mode: 'turns', onStart: (tx) => tx.startPhase('play') } },
      /loop: .*start of "play"/,
    ],
    [
      'a refusal in a hook',
      { play: { mode: 'turns', onStart: (tx) => tx.refuse('no', 'No.') } },
      /onStart of phase "play"/,
    ],
    ['a turn that does not exist', { play: { mode: 'together', onStart: (tx) => tx.endTurn() } }, /without turns/],
    ['an unknown next', { play: { mode: 'turns', next: 'paly' } }, /"paly" is not defined/],
    ['an unknown mode', { play: { mode: 'turn' } }, /mode "turn"/],
  ])('name %s', (_, phases, message) => expect(() => turning(phases)).toThrow(message));
});

test('afterAction follows each action in its step, and may refuse it or end the game', () => {
  const t = playing({
    vars: { total: 0 },
    actions: (action) => ({
      add: action.choose('n', [1, 2, 9]).run((tx, { n }) => tx.setVar('total', tx.vars.total + n)),
    }),
    afterAction(tx) {
      if (tx.vars.total > 3) tx.refuse('bust', 'Too much.');
      if (tx.vars.total === 3) tx.finish({ scores: { north: 1, east: 5, south: 5 } });
    },
  });
  t.act('east', 'add', { n: 2 });
  expect([t.attempt('east', 'add', { n: 2 }).code, t.options('east', 'add').options]).toEqual(['bust', [1]]);
  expect(t.act('east', 'add', { n: 1 }).state.outcome).toEqual({
    winners: ['east', 'south'],
    ranks: { north: 3, east: 1, south: 1 },
    scores: { north: 1, east: 5, south: 5 },
  });
  expect([t.waiting(), t.moves('east')]).toEqual([[], []]);
});

test("a fizzle ends a seat's part in a together phase, and starts the next turn's hook", () => {
  const t = playing({
    containers: { deck: deck(), pile: pile() },
    setup: (tx) => tx.spawn({ id: 'ace' }, 'deck'),
    firstPhase: 'all',
    phases: { all: { mode: 'together', next: 'each' }, each: { mode: 'turns', onTurnStart: (tx) => log(tx, tx.seat) } },
    actions: { fumble: (tx) => tx.refuse('dropped', `${tx.draw('deck', 'pile').length}`) },
  });
  for (const seat of [...SEATS, 'north']) expect(t.act(seat, 'fumble').fizzled.code).toBe('dropped');
  expect(t.log()).toEqual(['north', 'east']);
});

test('derived fields follow the world, and are worked out from what each viewer sees', () => {
  const t = playing({
    containers: { table: pile(), northHand: hand('north') },
    setup(tx) {
      tx.spawn({ id: 'wolf', attack: 1 }, 'table');
      tx.spawn({ id: 'banner' }, 'northHand');
    },
    derive: (entity, seen) => entity.attack && { attack: entity.attack + (seen.entity('banner') ? 2 : 0) },
    actions: { raise: (tx) => tx.move('banner', 'table'), slay: (tx) => tx.remove('wolf') },
  });
  expect([t.views.north.derived, t.views.east.derived]).toEqual([{ wolf: { attack: 3 } }, { wolf: { attack: 1 } }]);
  t.act('north', 'raise');
  expect([t.views.east.derived, t.game.entity(t.match.state, 'wolf').attack]).toEqual([{ wolf: { attack: 3 } }, 1]);
  t.act('north', 'slay');
  expect(t.views.east.derived).toEqual({});
});
