import { describe, expect, test } from 'vitest';
import { at, board, deck, defineGame, hand, pile, squareLayout } from 'waygate';
import { action } from '../../../src/game/choices/builder';
import { spawnAll, table } from '../../support/table';

const FIZZLED = 'The action failed after it had depended on something hidden.';
const cell = (x) => at('field', [x, 0]);

/** North's scout sees cells 0 and 1, and a closed door is on 1. */
const scene = (parts = {}, trollAt = 8) =>
  table({
    turns: true,
    containers: {
      field: board(squareLayout({ width: 9, height: 2 }), { fog: { sight: 1 } }),
      deck: deck(),
      empty: deck(),
      hand: hand('north'),
      full: hand('north', { capacity: 0 }),
      pile: pile(),
    },
    portals: [{ id: 'leap', from: cell(0), to: cell(5), trigger: 'request', toll: { gold: 9 } }],
    gates: { door: { mode: 'latching', doorway: [at('field', [0, 1])] } },
    vars: { note: 0 },
    resources: { gold: { start: 3 }, fame: { start: 0 } },
    setup(tx) {
      tx.spawn({ id: 'scout', owner: 'north' }, cell(0));
      tx.spawn({ id: 'troll' }, cell(trollAt));
      spawnAll(tx, ['imp', 'dragon'], 'deck', { cost: 77 });
    },
    ...parts,
  });

const rollAndRefuse = (tx) => tx.refuse('missed', `You rolled ${tx.random.int(1, 1e9)}.`);

describe('a refusal after a look fizzles', () => {
  test.each<[string, (tx) => unknown]>([
    [
      'a move into the fog that is then too far',
      (tx) => {
        tx.move('scout', cell(3));
        tx.refuse('too_far', 'Too far.');
      },
    ],
    ['a path with a bad last step', (tx) => [1, 2, 3, 7].map((x) => tx.follow('scout', { kind: 'walk', to: cell(x) }))],
  ])('%s, whether or not an enemy is there', (_, rule) => {
    for (const trollAt of [3, 8]) {
      const { game, attempt } = scene({}, trollAt);
      const step = attempt((tx) => void rule(tx));
      expect(step).toMatchObject({ ok: true, fizzled: expect.any(Object), state: { turn: { seat: 'south' } } });
      expect(game.locationOf(step.state, 'scout')).toEqual(cell(0));
    }
  });

  test('a card that is drawn and cannot be paid for, and its cost is not told', () => {
    const { game, attempt } = scene();
    const step = attempt((tx) => tx.pay({ gold: tx.entity(tx.draw('deck', 'hand')[0]).cost }));
    expect(step.fizzled).toEqual({ code: 'unaffordable', message: FIZZLED });
    expect(step.look).toBe('the order of "deck"');
    expect(game.contents(step.state, 'deck')).toEqual(['imp', 'dragon']);
    expect(game.delta(step, 'north').events).toEqual([{ type: 'fizzled', ...step.fizzled }]);
    expect(game.delta(step, 'south').events).toEqual([]);
    expect(step.events[0].detail).toContain('77');
  });

  test("in the author's words, and with the generator moved on", () => {
    const { game, attempt } = scene();
    const first = attempt(rollAndRefuse);
    const second = game.step(first.state, { type: 'rule', seat: 'south' });
    expect([first, second].map(({ fizzled }) => fizzled.code)).toEqual(['missed', 'missed']);
    expect(first.fizzled.message).toMatch(/^You rolled \d+\.$/);
    expect(second.fizzled.message).not.toBe(first.fizzled.message);
    expect(first.drewRandom).toBe(true);
  });

  test("and keeps its actor's losses, but no gain and no other write", () => {
    const { state } = scene().attempt((tx) => {
      tx.pay({ gold: 2 });
      tx.gain({ fame: 5 });
      tx.pay({ gold: 1 }, 'south');
      tx.setVar('note', 1);
      rollAndRefuse(tx);
    });
    expect(state.resources).toEqual({ 'north/gold': 1, 'north/fame': 0, 'south/gold': 3, 'south/fame': 0 });
    expect(state.vars.note).toBe(0);
  });

  test('even if the rule catches it', () => {
    const step = scene().attempt((tx) => {
      try {
        rollAndRefuse(tx);
      } catch {}
    });
    expect(step.fizzled.code).toBe('missed');
  });

  test("and does not end another seat's turn", () => {
    expect(scene().attempt(rollAndRefuse, 'south').state.turn).toEqual({ seat: 'north', number: 1 });
  });
});

describe('onFizzle', () => {
  test('runs in place of the end of the turn, on the state before the action, and is told what the actor is', () => {
    const onFizzle = (tx, refusal) => tx.setVar('note', [tx.seat, tx.count('deck'), refusal.code, refusal.message]);
    const { state } = scene({ onFizzle }).attempt((tx) => tx.draw('deck', 'hand') && tx.pay({ gold: 77 }));
    expect(state.vars.note).toEqual(['north', 2, 'unaffordable', FIZZLED]);
    expect(state.turn.seat).toBe('north');
  });

  test('gives way to the default if it is refused itself', () => {
    const step = scene({ onFizzle: (tx) => tx.pay({ gold: 4 }) }).attempt(rollAndRefuse);
    expect(step).toMatchObject({ fizzled: { code: 'missed' }, state: { turn: { seat: 'south' } } });
  });
});

describe('a fizzle that costs nothing', () => {
  const probe = (tx) => {
    tx.move('scout', cell(3));
    tx.refuse('too_far', 'Too far.');
  };
  /** What a seat is told of a probe, with a troll on that cell and without. */
  const told = (parts, seat = 'north', rule = probe) =>
    [3, 8].map((trollAt) => {
      const { game, attempt } = scene(parts, trollAt);
      const step = attempt(rule, seat);
      return { ...game.delta(step, seat), fizzled: step.fizzled };
    });

  test.each<[string, object, string?, any?]>([
    ['without turns', { turns: false }],
    ['out of turn', { seats: ['south', 'north'] }],
    ['when onFizzle does nothing', { onFizzle() {} }],
    ['when onFizzle only keeps count', { onFizzle: (tx) => tx.setVar('note', 1) }],
    ['when afterAction pays every action', { turns: false, afterAction: (tx) => tx.gain({ fame: 1 }) }],
    [
      'when onFizzle gives back what was paid',
      { onFizzle: (tx) => tx.setBalance('gold', 3) },
      'north',
      (tx) => probe(tx.pay({ gold: 1 }) ?? tx),
    ],
  ])('does not say why, %s', (_, parts, seat, rule) => {
    const [blocked, clear] = told(parts, seat, rule);
    expect(blocked).toEqual(clear);
    expect(clear.fizzled).toEqual({ code: 'fizzled', message: FIZZLED });
  });

  test.each<[string, object, any?]>([
    ['a turn', {}],
    ['a part in a phase', { turns: false, firstPhase: 'all', phases: { all: { mode: 'together' } } }],
    ['a payment', { turns: false }, (tx) => probe(tx.pay({ gold: 1 }) ?? tx)],
    ['a strike from onFizzle', { turns: false, onFizzle: (tx) => tx.gain({ fame: 1 }) }],
  ])('differs in that from one that costs %s', (_, parts, rule) => {
    expect(told(parts, 'north', rule).map(({ fizzled }) => fizzled.code)).toEqual(['destination_blocked', 'too_far']);
  });

  test('does not say why when the seat has only used up a prompt, or an action that it left for later', () => {
    const actions = { probe: action.prompt().run(probe) };
    for (const trollAt of [3, 8]) {
      const { game, attempt } = scene({ actions }, trollAt);
      const asked = attempt((tx) => tx.ask('north', 'probe')).state;
      const steps = [game.step(asked, { type: 'probe', seat: 'north' }), attempt((tx) => tx.later('probe'))];
      for (const step of steps)
        expect(game.delta(step, 'north').events).toMatchObject([{ code: 'fizzled', message: FIZZLED }]);
    }
  });

  test('keeps its reason for the author', () => {
    const { events } = scene({ turns: false }).attempt(probe);
    expect(events[0]).toMatchObject({ code: 'fizzled', trueCode: 'too_far', detail: 'Too far.' });
  });
});

describe('an anyTime action that fizzles with no turn to lose', () => {
  const actions = {
    accuse: action.anyTime().run(rollAndRefuse),
    chat: action.anyTime().run(() => {}),
    pass: action.run((tx) => (tx.turn ? tx.endTurn() : tx.done())),
  };
  const phased = (mode) => ({ turns: false, firstPhase: 'round', phases: { round: { mode } } });

  test.each<[string, object, string[], string[]]>([
    ['turn', {}, [], ['north']],
    ['together phase', phased('together'), ['south'], ['north']],
    ['sealed phase', phased('sealed'), [], ['south', 'north']],
  ])('is barred for that seat until the %s is over', (_, parts, passFirst, passThen) => {
    let { game, state } = scene({ ...parts, actions: actions });
    const step = (seat, type, from = state) => game.step(from, { type, seat });
    for (const seat of passFirst) state = step(seat, 'pass').state;
    state = step('south', 'accuse').state;

    const view = game.view(state, 'south');
    expect(game.view(state, null).barred).toEqual({ accuse: ['south'] });
    expect(game.check(state)).toBeUndefined();
    for (const same of [state, game.suppose(view), game.init({ position: game.positionOf(state) })]) {
      expect(step('south', 'accuse', same).code).toBe('barred');
      expect(game.actions(same, 'south').map(({ type }) => type)).not.toContain('accuse');
    }
    expect([step('south', 'chat').ok, step('north', 'accuse').ok]).toEqual([true, true]);

    for (const seat of passThen) state = step(seat, 'pass').state;
    expect([state.barred, step('south', 'accuse').ok]).toEqual([undefined, true]);
  });

  test('is not barred in a game without turns, and nor is an anyTurn action, for which a game may be waiting', () => {
    const { game, state } = scene({ turns: false, actions });
    expect(game.step(state, { type: 'accuse', seat: 'south' }).state.barred).toBeUndefined();
    expect(scene().attempt(rollAndRefuse, 'south').state.barred).toBeUndefined();
  });

  test.each([{ pass: ['south'] }, { accuse: ['west'] }, { accuse: [] }, 7])('cannot be %j in a position', (barred) => {
    expect(() => scene({ actions }).game.init({ position: { barred } })).toThrow('barred');
  });
});

describe('a refusal is free', () => {
  test.each<[string, string, (tx) => unknown]>([
    ['before the move into the fog', 'too_far', (tx) => tx.own('scout') && tx.refuse('too_far', 'Too far.')],
    ['before the draw', 'unaffordable', (tx) => [tx.pay({ gold: 77 }), tx.draw('deck', 'hand')]],
    ['for a first step that is not legal', 'illegal_step', (tx) => tx.follow('scout', { kind: 'walk', to: cell(7) })],
    ['for an empty deck', 'not_enough', (tx) => tx.draw('empty', 'hand')],
    ['for a deck that is too thin', 'not_enough', (tx) => tx.draw('deck', 'hand', 3)],
    ['for a full hand', 'destination_blocked', (tx) => tx.draw('deck', 'full')],
    ['for a closed door in sight', 'destination_blocked', (tx) => tx.move('scout', at('field', [0, 1]))],
    ['for a draw onto that door', 'destination_blocked', (tx) => tx.draw('deck', at('field', [0, 1]))],
    ['for a toll into the fog', 'unaffordable', (tx) => tx.transit([{ id: 'scout', edgeId: 'leap' }])],
    ['after reads of tx.seen', 'no', (tx) => tx.seen.contents('field') && tx.refuse('no', 'No.')],
  ])('%s', (_, code, rule) => {
    const { game, state, attempt } = scene();
    expect(attempt((tx) => void rule(tx))).toMatchObject({ ok: false, code });
    expect(game.reducer(state, { type: 'rule', seat: 'north' })).toBe(state);
  });

  test('for a lone seat, even after a look', () => {
    expect(scene({ seats: ['north'] }).attempt(rollAndRefuse)).toMatchObject({ ok: false, code: 'missed' });
  });
});

test('probing a fogged board with moves finds nothing for free', () => {
  const enemies = Array.from({ length: 20 }, (_, i) => [5 + ((i * 7) % 27), 5 + i]);
  const gameWith = (coords): any =>
    defineGame({
      id: 'probe',
      version: 1,
      seats: ['north', 'south'],
      turns: true,
      containers: { field: board(squareLayout({ width: 32, height: 32 }), { fog: { sight: 2 } }) },
      setup(tx) {
        tx.spawn({ id: 'scout', owner: 'north' }, cell(0));
        for (const [i, coord] of coords.entries()) tx.spawn({ id: `foe${i}`, owner: 'south' }, at('field', coord));
      },
      actions: {
        move(tx, [x, y]: any) {
          tx.move(tx.own('scout').id, at('field', [x, y]));
          if (x + y > 1) tx.refuse('too_far', 'Too far.');
          tx.endTurn();
        },
      },
    });
  const [crowded, empty] = [enemies, []].map((coords) => {
    const game = gameWith(coords);
    const state = game.init();
    return Array.from({ length: 32 * 32 }, (_, i) => {
      const step = game.step(state, { type: 'move', seat: 'north', payload: [i % 32, i >> 5] });
      return step.ok ? `turn of ${step.state.turn.seat}` : step.code;
    });
  });
  expect(crowded).toEqual(empty);
  expect(new Set(crowded)).toEqual(new Set(['turn of south']));
});
