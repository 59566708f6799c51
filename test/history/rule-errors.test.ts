import { describe, expect, test } from 'vitest';
import { catchRuleErrors, createMatch, createReplay, defineGame, pile, recheckTranscript, resumeMatch } from 'waygate';
import { action } from '../../src/game/choices/builder';

const fail = () => {
  throw new Error('the butler did it');
};
const failIf = (condition) => (condition ? fail() : undefined);
const phase = (mode, hooks) => ({ turns: false, firstPhase: 'round', phases: { round: { mode, ...hooks } } });

/** A match on a server. `play` gives what the seat is told, and checks that the record so far holds without the server. */
function serve(parts) {
  const game: any = defineGame({
    id: 'faulty',
    version: 1,
    seats: ['north', 'south'],
    turns: true,
    containers: {},
    secrets: { code: 7 },
    vars: { note: 0 },
    resources: { gold: { start: 3 } },
    ...parts,
    actions: { pass: (tx) => tx.endTurn(), ...parts.actions },
  });
  const errors: any[] = [];
  const match: any = createMatch(catchRuleErrors(game, (error) => errors.push(error)));
  const play = (seat, type, payload?) => {
    const step = match.dispatch({ type, seat, payload });
    const text = match.transcript();
    expect(recheckTranscript(game, text)).toMatchObject({ ok: true, state: match.state });
    expect(resumeMatch(game, text).state).toEqual(match.state);
    if (!step.ok) return `refused as ${step.code}`;
    const { replay }: any = createReplay(game, text);
    expect([replay.unverified, replay.entry(replay.length).events]).toEqual([undefined, step.events]);
    const { events } = game.delta(step, seat);
    expect(JSON.stringify(events)).not.toContain('butler');
    return events.flatMap(({ type, action, code }) => (code ? `${action ?? type}: ${code}` : [])).join();
  };
  return { game, match, play, errors };
}

describe('a throw that may depend on something hidden fizzles, and costs the turn', () => {
  const note = (tx) => tx.setVar('note', 1);
  test.each<[string, object]>([
    ['in the rule', { actions: { act: (tx) => failIf(tx.secrets.code) } }],
    ['after a roll', { secrets: {}, resources: {}, actions: { act: (tx) => failIf(tx.random.int(1, 6)) } }],
    ['in afterAction', { actions: { act: note }, afterAction: (tx) => failIf(tx.vars.note && tx.secrets.code) }],
    ['in onFizzle too', { actions: { act: (tx) => failIf(tx.secrets.code) }, onFizzle: fail }],
    ['in what is left for later', { actions: { act: (tx) => tx.later('rest'), rest: action.prompt().run(fail) } }],
    [
      "in the options of another seat's prompt",
      { actions: { act: (tx) => tx.ask('south', 'reply'), reply: action.prompt().choose('x', fail).run(note) } },
    ],
    [
      "in the next seat's hook",
      {
        ...phase('turns', { onTurnStart: (tx) => failIf(tx.vars.note && tx.balance('gold', tx.seat)) }),
        actions: { act: (tx) => tx.endTurn(note(tx)) },
      },
    ],
    [
      'in a hook that rolls, where nothing else is hidden',
      {
        secrets: {},
        resources: {},
        ...phase('turns', { onTurnStart: (tx) => failIf(tx.vars.note && tx.random.int(1, 6)) }),
        actions: { act: (tx) => tx.endTurn(note(tx)) },
      },
    ],
    [
      "in derive, for another seat's view",
      {
        containers: { pile: pile() },
        setup: (tx) => tx.spawn({ id: 'card' }, 'pile'),
        derive: (_, seen) => failIf(seen.seat === 'south' && seen.vars.note),
        actions: { act: note },
      },
    ],
  ])('%s', (_, parts) => {
    const { match, play, errors } = serve(parts);
    expect(play('north', 'act')).toBe('fizzled: rule_error');
    expect(match.state).toMatchObject({ turn: { seat: 'south' }, vars: { note: 0 } });
    expect([errors.map(String), match.canUndo()]).toEqual([['Error: the butler did it'], false]);
  });

  test('and keeps what was paid and drawn', () => {
    const { match, play } = serve({ actions: { act: (tx) => failIf([tx.pay({ gold: 1 }), tx.random.int(1, 6)]) } });
    const { random } = match.state;
    play('north', 'act');
    expect([match.state.resources['north/gold'], match.state.random === random]).toEqual([2, false]);
  });
});

test.each<[string, object]>([
  ['before a look', { actions: { act: fail } }],
  ['in the options of the action', { actions: { act: action.choose('x', fail).run(() => {}) } }],
  ['in an order, before a look', { ...phase('sealed', {}), actions: { act: fail } }],
  ['for a lone seat', { seats: ['north'], actions: { act: (tx) => failIf(tx.secrets.code) } }],
  [
    'in a hook, where nothing is hidden',
    {
      secrets: {},
      resources: {},
      ...phase('turns', { onTurnStart: (tx) => failIf(tx.seat === 'south') }),
      actions: { act: (tx) => tx.endTurn() },
    },
  ],
])('a throw %s is a free refusal', (_, parts) => {
  const { match, play, errors } = serve(parts);
  const { state } = match;
  expect([play('north', 'act', { x: 1 }), match.state === state, errors.length]).toEqual([
    'refused as rule_error',
    true,
    1,
  ]);
});

test('with no turn to lose, a throw looks like any other fizzle', () => {
  const guess = (tx, code) => (code < tx.secrets.code ? fail() : tx.refuse('high', 'Too high.'));
  const { play } = serve({ turns: false, actions: { guess } });
  expect([play('north', 'guess', 1), play('north', 'guess', 9)]).toEqual(['fizzled: fizzled', 'fizzled: fizzled']);
});

test('a hook that throws even after the fizzle is dropped, and everyone is told', () => {
  const { game, match, play } = serve(phase('turns', { onTurnStart: (tx) => failIf(tx.seat === 'south') }));
  const heard: any[] = [];
  match.subscribe(null, ({ events }) => heard.push(...events));
  expect(play('north', 'pass')).toBe('fizzled: rule_error,onTurnStart: rule_error');
  expect([heard, game.waitingOn(match.state)]).toMatchObject([[{ type: 'dropped', action: 'onTurnStart' }], ['south']]);
});

describe('in a sealed phase', () => {
  const bid = (tx, gold) => {
    failIf(gold === tx.secrets.code);
    tx.setVar('note', tx.vars.note + gold);
  };

  test('an order that throws after a look is kept like any other, and dropped when it runs', () => {
    const { match, play } = serve({ ...phase('sealed', {}), actions: { bid } });
    const heard: any[] = [];
    match.subscribe('north', ({ events }) => heard.push(...events));
    expect([play('north', 'bid', 7), match.state.done, play('south', 'bid', 2)]).toEqual(['', ['north'], '']);
    expect([match.state.vars.note, heard[0]]).toMatchObject([2, { type: 'dropped', code: 'rule_error' }]);
  });

  test('the last seat does not get to try again when onEnd throws on what the others ordered', () => {
    const onEnd = (_, { north, south }) => failIf(north.payload === south.payload);
    const { match, play } = serve({ ...phase('sealed', { onEnd }), actions: { bid } });
    expect([play('north', 'bid', 2), play('south', 'bid', 2)]).toEqual(['', 'onEnd: rule_error']);
    expect([match.state.vars.note, match.state.done]).toEqual([4, undefined]);
  });
});

test('the game itself still throws, a record of a throw fails once the rule is mended, and misuse throws', () => {
  const { game, match, play } = serve({ actions: { act: (tx) => failIf(tx.secrets.code) } });
  expect(() => game.step(match.state, { type: 'act', seat: 'north' })).toThrow('butler');
  play('north', 'act');
  const mended = serve({ actions: { act() {} } }).game;
  expect(recheckTranscript(mended, match.transcript())).toMatchObject({ code: 'rules_changed' });
  expect(() => catchRuleErrors(game, fail).step({} as any, { type: 'act', seat: 'north' })).toThrow(
    "not a game's state",
  );
  expect(() => (catchRuleErrors as any)(game)).toThrow('onError is a function');
});

test('a throw that does not come again is logged, and the move is played, so that the record holds', () => {
  let runs = 0;
  const { match, play, errors } = serve({
    actions: {
      peek(tx) {
        tx.setVar('note', tx.secrets.code);
        failIf(runs++ === 0);
      },
    },
  });
  expect([play('north', 'peek'), match.state.vars.note, errors.length]).toEqual(['', 7, 1]);
});
