import { describe, expect, test, vi } from 'vitest';
import { defineGame, recheckTranscript } from 'waygate';
import { openMatch } from 'waygate/client';
import { memoryStore } from 'waygate/host';
import ticTacToe from '../../examples/tic-tac-toe';
import { Clock } from '../../src/host/clock';
import { Thinking } from '../../src/host/thinking';
import { game, intercepting, playOut, rawSeat, sit, startHost, startMatch, textOf, until } from './fixture';

const startQuickHost = (options = {}) => startHost({ games: [ticTacToe, game], limits: { botMs: 10 }, ...options });

async function mark(seat) {
  await until(() => seat.view.outcome || seat.view.waitingOn.includes(seat.name));
  if (seat.view.outcome) return;
  const { options } = await seat.options({ type: 'mark' });
  expect(await seat.act({ type: 'mark', payload: { square: options[0] } })).toEqual({ ok: true });
}

test('a bot fills a seat, and goes on after a restart', async () => {
  const store = memoryStore();
  const first = await startQuickHost({ store });
  const { id, keys } = await openMatch(first.url, { game: 'tic-tac-toe', bots: ['X'] });
  expect(Object.keys(keys)).toEqual(['O']);
  const seat = await sit(first.url, { id, key: keys.O });
  await mark(seat);
  await first.close();
  const second = await startQuickHost({ store, port: first.port });
  while (!seat.view.outcome) await mark(seat);
  await until(() => seat.status === 'over');
  expect(await seat.verify({ game: ticTacToe })).toMatchObject({ ok: true, movesByClock: 0 });
  expect([first.errors, second.errors]).toEqual([[], []]);
});

test('bots play each other for a spectator', async () => {
  const { url, store } = await startQuickHost();
  const { id, spectatorKey } = await openMatch(url, { game: 'tic-tac-toe', bots: ['X', 'O'] });
  const spectator = await sit(url, { id, key: spectatorKey });
  await until(() => spectator.status === 'over');
  expect(spectator.view).toEqual(ticTacToe.view(recheckTranscript(ticTacToe, await textOf(store, id)).state, null));
});

test('another match is played to its end while a bot thinks, and a stop does not wait for the bot', async () => {
  const endless = defineGame({
    id: 'endless',
    version: 1,
    seats: ['north', 'south'],
    turns: true,
    containers: {},
    bots: { depth: 10 },
    actions: (action) => ({ pick: action.choose('side', [0, 1]).run((tx) => tx.endTurn()) }),
  });
  const { url, close, errors } = await startHost({ games: [endless, game], limits: { botMs: 600_000 } });
  const { id, keys } = await openMatch(url, { game: 'endless', bots: ['north'] });
  const south = await sit(url, { id, key: keys.south });
  await playOut(await startMatch(url));
  expect([south.view.waitingOn, errors]).toEqual([['north'], []]);
  await close();
});

test('a bot that fails is logged, and gives way to one that plays at random', async () => {
  const imagine = () => {
    throw new Error('no idea');
  };
  const broken = defineGame({
    id: 'broken',
    version: 1,
    seats: ['north', 'south'],
    turns: true,
    containers: {},
    secrets: { code: 1 },
    bots: { imagine },
    actions: (action) => ({ pick: action.choose('side', [0, 1]).run((tx) => tx.endTurn()) }),
  });
  const { url, errors } = await startQuickHost({ games: [broken] });
  const { id, keys } = await openMatch(url, { game: 'broken', bots: ['north'] });
  const south = await sit(url, { id, key: keys.south });
  await until(() => south.view.waitingOn.includes('south'));
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('no idea')]);
});

test('a game with no choices can have neither bots nor a clock', async () => {
  const { url } = await startQuickHost();
  for (const request of [{ bots: ['north'] }, { clock: { seconds: 1 } }]) {
    await expect(openMatch(url, { game: 'counting', ...request })).rejects.toThrow('built from choices');
  }
});

test('a game with neither turns nor phases can have no clock', async () => {
  const actions = (action) => ({ wait: action.run(() => {}) });
  const free = defineGame({ id: 'free', version: 1, seats: ['north', 'south'], containers: {}, actions });
  const { url } = await startQuickHost({ games: [free] });
  await expect(openMatch(url, { game: 'free', clock: { seconds: 1 } })).rejects.toThrow('turns or phases');
});

describe('the clock', () => {
  async function timed(seconds, options = {}) {
    const { url } = await startQuickHost(options);
    const { id, keys } = await openMatch(url, { game: 'tic-tac-toe', clock: { seconds } });
    const seats = await Promise.all([keys.X, keys.O].map((key) => sit(url, { id, key })));
    await until(() => seats.every(({ view }) => view));
    return seats;
  }

  test('runs for the seat that is waited on, and only that seat is told', async () => {
    const [x, o] = await timed(3600);
    await until(() => x.deadline);
    expect([Math.round((x.deadline - Date.now()) / 600_000), o.deadline]).toEqual([6, null]);
    await mark(x);
    await until(() => o.deadline && x.deadline === null);
  });

  test('lets a bot move for a seat that runs out, however idle the match', async () => {
    const seats = await timed(0.25, { limits: { botMs: 10, idleMs: 200 } });
    await until(() => seats.every(({ status }) => status === 'over'));
    const verdicts = await Promise.all(seats.map((seat) => seat.verify({ game: ticTacToe })));
    const marks = Object.keys(seats[0].view.containers.grid.pieces).length;
    expect(verdicts.map(({ movesByClock }) => movesByClock)).toEqual([Math.ceil(marks / 2), Math.floor(marks / 2)]);
  });

  test('gives the last seat back its game when a phase follows itself', async () => {
    const rounds = defineGame({
      id: 'rounds',
      version: 1,
      seats: ['north', 'south'],
      containers: {},
      setup: (tx) => tx.eliminate('south'),
      firstPhase: 'round',
      phases: { round: { mode: 'together' } },
      actions: (action) => ({ rest: action.run((tx) => tx.done()) }),
    });
    const { url } = await startQuickHost({ games: [rounds] });
    const { north } = await startMatch(url, { game: 'rounds', clock: { seconds: 3600 } });
    const first = north.deadline;
    await until(() => Date.now() > first - 3_600_000 + 200);
    await north.act({ type: 'rest' });
    await until(() => north.deadline > first + 100);
  });

  test('starts again with a turn or a phase, and not with a move inside one', () => {
    vi.useFakeTimers();
    const runOut = vi.fn();
    const clock = new Clock(1000, ['a', 'b'], runOut);
    const update = (number, waiting) => clock.update({ turn: number && { number } }, waiting);
    expect(update(1, ['a'])).toEqual(['a']);
    vi.advanceTimersByTime(600);
    expect([update(1, ['a']), clock.left('a'), clock.left('b')]).toEqual([[], 400, null]);
    vi.advanceTimersByTime(400);
    expect([clock.hasRunOut('a'), runOut.mock.calls.length]).toEqual([true, 1]);
    expect([update(2, ['a']), clock.hasRunOut('a')]).toEqual([['a'], false]);
    expect(update(null, ['a', 'b'])).toEqual(['a', 'b']);
    vi.advanceTimersByTime(600);
    expect([update(null, ['b']), clock.left('a'), clock.left('b')]).toEqual([['a'], null, 400]);
    // A seat that is waited for again, as after another's prompt, gives that one no more time.
    expect([update(null, ['a', 'b']), clock.left('b')]).toEqual([['a'], 400]);
    clock.notePhase();
    expect([update(null, ['a', 'b']), clock.left('b')]).toEqual([['a', 'b'], 1000]);
    clock.stop();
    expect(vi.getTimerCount()).toBe(0);
    vi.useRealTimers();
  });
});

test('bots think one at a time, and share the time while others wait', async () => {
  const thinking = new Thinking(120);
  const log = [];
  const think = async (ms) => {
    log.push(ms);
    await new Promise(setImmediate);
    log.push('done');
    if (ms === 60) throw new Error('no idea');
  };
  await Promise.allSettled([thinking.inTurn(think), thinking.inTurn(think), thinking.inTurn(think)]);
  expect(log).toEqual([40, 'done', 60, 'done', 120, 'done']);
});

describe('a move that misses its turn', () => {
  const rounds = defineGame({
    id: 'rounds',
    version: 1,
    seats: ['north', 'south'],
    containers: {},
    vars: { round: 1 },
    firstPhase: 'round',
    phases: { round: { mode: 'sealed', onEnd: (tx) => tx.setVar('round', tx.vars.round + 1) } },
    bots: { depth: 2 },
    actions: (action) => ({
      bid: action.run(() => {}),
      wave: action.anyTime().run((tx) => tx.emit('wave', null, 'everyone')),
      restart: action.anyTime().run((tx) => tx.startPhase('round')),
    }),
  });
  const [BID, WAVE] = [{ type: 'bid' }, { type: 'wave' }];

  test("because the clock's bot has moved is refused, after a restart too", async () => {
    const store = memoryStore();
    const first = await startQuickHost({ games: [rounds], store });
    const { id, keys } = await openMatch(first.url, { game: 'rounds', bots: ['south'], clock: { seconds: 0.2 } });
    const north = await rawSeat(first.url, id, keys.north);
    await until(() => JSON.stringify(north.heard).includes('/vars'));
    expect((await north.ask({ move: BID, request: 1, sequence: 0 })).code).toBe('too_late');
    expect(await north.ask({ move: WAVE, request: 1, sequence: 0 })).toEqual({ ok: true });
    await first.close();
    const again = await rawSeat((await startQuickHost({ games: [rounds], store })).url, id, keys.north);
    expect((await again.ask({ move: BID, request: 2, sequence: 0 })).code).toBe('too_late');
  });

  test('because another seat has ended the phase is refused, and one that only crossed with its move is not', async () => {
    let release;
    const store = intercepting(memoryStore(), async (text, append) => {
      if (text.includes('"seat":"south"')) await new Promise((resolve) => (release = resolve));
      await append(text);
    });
    const { north, south } = await startMatch((await startQuickHost({ games: [rounds], store })).url, {
      game: 'rounds',
    });
    const bidAcross = async (type) => {
      release = undefined;
      const other = south.act({ type });
      await until(() => release);
      const bid = north.act(BID);
      release();
      await other;
      return (await bid).code ?? 'played';
    };
    expect([await bidAcross('restart'), await bidAcross('bid')]).toEqual(['too_late', 'played']);
    expect(north.view.vars.round).toBe(3);
  });
});
