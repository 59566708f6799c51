import { describe, expect, test } from 'vitest';
import { deck, defineGame, fields, hand, pile } from 'waygate';
import { assertNoLeak } from 'waygate/testing';
import { spawnAll } from '../support/table';

const gameWith = (actions, parts = {}): any =>
  defineGame({
    id: 'g',
    version: 1,
    seats: ['n', 's'],
    containers: { deck: deck(), n: hand('n'), s: hand('s'), table: pile() },
    vars: { told: null },
    secrets: { on: true },
    resources: { gold: { start: 3 } },
    setup(tx) {
      for (const cost of [1, 2, 8, 9]) tx.spawn({ id: `c${cost}`, cost }, 'deck');
      spawnAll(tx, ['king', 'fool'], 'n');
    },
    actions,
    ...parts,
  });

/** Each action is written as its seat and its type. */
const check = (game, script: string[], options = {}) => {
  const actions = script.map((line) => line.split(' ')).map(([seat, type]) => ({ seat, type }));
  return assertNoLeak(game, { observer: 's', actions, ...options } as any);
};

describe('a sound game passes though', () => {
  test("the observer's action fizzles on one hidden card and not on another", () => {
    const buy = (tx) => tx.pay({ gold: tx.entity(tx.draw('deck', 'n')[0]).cost });
    expect(check(gameWith({ buy }), ['s buy', 's buy']).compared).toBeGreaterThan(0);
  });

  test('it makes ids with tx.newId', () => {
    const recruit = (tx) => tx.spawn({ id: tx.newId() }, 'table');
    expect(check(gameWith({ recruit }), ['s recruit', 'n recruit']).compared).toBeGreaterThan(0);
  });

  test('a rule spells out a hidden id, and only reads it', () => {
    const census = (tx) => tx.emit('alive', [tx.entity('king'), tx.seen.entity('fool')].map(Boolean), 'everyone');
    expect(check(gameWith({ census }), ['n census']).varied).toContain('the ids of hidden entities');
  });

  test('a seat keeps a public roll among its own variables', () => {
    const roll = (tx) => void [tx.setVar('told', tx.random.int(1, 6)), tx.setSeatVar('n', 'last', tx.vars.told)];
    expect(check(gameWith({ roll }, { seatVars: { last: 0 } }), ['n roll']).compared).toBeGreaterThan(0);
  });

  test("a hidden id waits in another seat's prompt or sealed order", () => {
    const game = gameWith(
      (action) => ({
        offer: action.run((tx) => tx.ask(tx.seat, 'confirm', tx.seen.mine('n')[0])),
        confirm: action
          .prompt()
          .run((tx) => void [tx.emit('held', !!tx.entity(tx.context), 'everyone'), tx.startPhase('bid')]),
        bury: action.choose('id', (seen) => seen.mine('n')).run((tx, { id }) => tx.move(id, 'deck')),
        wait: action.run(() => {}),
      }),
      { firstPhase: 'play', phases: { play: { mode: 'turns' }, bid: { mode: 'sealed' } } },
    );
    const actions = [
      { seat: 'n', type: 'offer' },
      { seat: 'n', type: 'confirm' },
      { seat: 'n', type: 'bury', payload: { id: 'fool' } },
      { seat: 's', type: 'wait' },
    ];
    expect(assertNoLeak(game, { observer: 's', actions }).compared).toBeGreaterThan(0);
  });
});

describe('what the observer learns for nothing is a leak, even from an action that discloses:', () => {
  // The engine sees no look, since the secret comes from outside the state.
  let copy: boolean;
  const actions = {
    note(tx) {
      copy = tx.secrets.on;
      tx.endTurn();
    },
    refuse: (tx) => tx.refuse('no', `${copy}`),
    tell: (tx) => tx.emit('copy', copy),
    hold: (tx) => copy && tx.preventUndo(),
    pay: (tx) => void [tx.preventUndo(), tx.emit('copy', copy)],
  };
  const run = (type) => check(gameWith(actions, { turns: true }), ['n note', `s ${type}`], { discloses: [type] });

  test.each([
    ['refuse', /"\/refusal\/message".*for nothing/],
    ['tell', /"\/events\/0\/data".*for nothing/],
    ['hold', /"\/canUndo"/],
  ])('%s', (type, message) => {
    expect(() => run(type)).toThrow(message);
    expect(() => run(type)).toThrow(expect.objectContaining({ step: 2 }));
  });

  test('but not what it pays for', () => {
    expect(run('pay').compared).toBeGreaterThan(0);
  });
});

test.each(['key', 'counter'])("publishing the generator's %s is a leak, unless it is kept", (field) => {
  const game = gameWith({ act: (tx) => tx.setVar('told', tx.state.random[field]) });
  expect(() => check(game, ['n act'])).toThrow('a change to random');
  expect(check(game, ['n act'], { keep: ['random'] }).compared).toBeGreaterThan(0);
});

test("another seat's refusal, of which the observer is sent nothing, is not counted", () => {
  const game = gameWith({ wait() {}, fail: (tx) => tx.refuse('no', 'No.') });
  expect(check(game, ['n wait', 'n fail'], { vary: { state: (tx) => tx.setSecret('on', false) } }).compared).toBe(
    check(game, ['n wait'], { vary: { state: (tx) => tx.setSecret('on', false) } }).compared,
  );
});

test('a variation that is refused after a look is a mistake', () => {
  const state = (tx) => tx.secrets.on && tx.refuse('no', 'No.');
  expect(() => check(gameWith({ wait() {} }), ['n wait'], { vary: { state } })).toThrow('was refused');
});

test('a long game is checked at a few steps of each action, and a rare action is among them', () => {
  const tell = (tx) => tx.emit('on', tx.secrets.on, 'everyone');
  const script = [...new Array(500).fill('n flip'), 'n tell', ...new Array(500).fill('n flip')];
  const game = gameWith({ tell, flip: (tx) => tx.setSecret('on', tx.random.int(0, 1) === 0) });
  expect(() => check(game, script, { rounds: 1 })).toThrow('step 501 ');
});

test('a check starts with the seats and options, or from the position, that it is given', () => {
  const setup = (tx, { isLeaky }) => {
    spawnAll(tx, ['ace', 'two'], 'deck');
    tx.shuffle('deck');
    tx.setVar('told', isLeaky && tx.seats.length === 2 && tx.pick('deck'));
  };
  const tell = (tx) => tx.emit('top', tx.pick('deck'), 'everyone');
  const game = gameWith({ wait() {}, tell }, { seats: ['n', 's', 'e'], minSeats: 2, options: fields(), setup });
  const run = (seats, isLeaky) => check(game, ['n wait'], { seats, options: { isLeaky } });
  expect([run(['n', 's'], false), run(['n', 's', 'e'], true)]).toHaveLength(2);
  expect(() => run(['n', 's'], true)).toThrow('the shuffles of setup');
  const position = { containers: { deck: [{ entity: { id: 'ace' } }] } };
  expect(() => check(game, ['n tell'], { position })).toThrow('step 1 ');
});
