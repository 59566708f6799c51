import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { referee } from 'waygate';
import { randomFrom } from '../../support/random-actions';
import { viaJson } from './fixture';
import { raid as game } from './raid';

const RUNS = { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 20) };
const movesOf = (state, seat) => [...game.moves(state, seat)];

/** Checks each state of games of random legal moves, and that those games reach every part of the flow. */
function inRandomStates(check) {
  const met = new Set<string>();
  const property = fc.property(fc.noShrink(fc.nat()), (seed) => {
    const { pick } = randomFrom(seed);
    let state = game.init({ seed: `${seed}`, seats: pick([2, 3, ['north', 'south'], ['east', 'south']]) });
    for (let steps = 0; state.outcome === null && steps < 60; steps++) {
      const moves = movesOf(state, pick(game.waitingOn(state)));
      const { type } = pick([...new Map<string, any>(moves.map((move) => [move.type, move])).values()]);
      const move = pick(moves.filter((other) => other.type === type));
      const next = game.step(state, move).state;
      check(state, move, next);
      state = next;
      for (const key of [...Object.keys(state), ...(state.prompts ?? []).flatMap(Object.keys)]) met.add(key);
    }
  });
  fc.assert(property, RUNS);
  expect([...met]).toEqual(expect.arrayContaining(['done', 'orders', 'prompts', 'later', 'hook', 'eliminated']));
}

describe('in mid-phase and mid-prompt', () => {
  test('a position gives back the same views and moves, and plays on alike', () => {
    inRandomStates((state, move, next) => {
      const position = viaJson(game.positionOf(state));
      const again = game.init({ position });
      for (const viewer of [...position.seats, null, referee])
        expect(game.view(again, viewer)).toEqual(game.view(state, viewer));
      for (const seat of position.seats) expect(movesOf(again, seat)).toEqual(movesOf(state, seat));
      expect(JSON.stringify(game.positionOf(game.step(again, move).state))).toBe(JSON.stringify(game.positionOf(next)));
      if (next.outcome) expect(game.init({ position: game.positionOf(next) }).outcome).toEqual(next.outcome);
    });
  });

  test('a supposed state has its view, and the true moves and options', () => {
    inRandomStates((state, move) => {
      for (const seat of [...game.view(state, null).seats, null]) {
        const view = viaJson(game.view(state, seat));
        const supposed = game.suppose(view);
        expect(game.view(supposed, seat)).toEqual(view);
        if (seat === null) continue;
        expect(movesOf(supposed, seat)).toEqual(movesOf(state, seat));
        expect(game.actions(supposed, seat)).toEqual(game.actions(state, seat));
        for (const payload of [{}, Object.fromEntries(Object.entries(move.payload ?? {}).slice(0, 1)), move.payload]) {
          const partial = { type: move.type, seat, payload };
          expect(game.options(supposed, partial)).toEqual(game.options(state, partial));
        }
      }
    });
  });
});

describe('a written position', () => {
  const containers = { eastHand: [{ entity: { id: 'ace' } }] };
  const ask = { seat: 'east', name: 'discard', context: { most: 1 } };

  test('starts in the first phase, or in the one that it names, and runs no hook', () => {
    expect(game.view(game.init({ position: {} }), null)).toMatchObject({ phase: 'muster', turn: null });
    const state = game.init({ position: { phase: 'play', eliminated: ['north'] } });
    expect(game.view(state, 'east')).toMatchObject({
      turn: { seat: 'east', number: 1 },
      resources: { gold: { east: 2 } },
    });
  });

  test('counts a seat that has an order as done, and runs that order with the last', () => {
    const state = game.init({
      seats: 2,
      position: { phase: 'bid', orders: { east: { type: 'bid', payload: { gold: 1 } } } },
    });
    expect(game.waitingOn(state)).toEqual(['north']);
    const after = game.step(state, { type: 'bid', seat: 'north', payload: { gold: 0 } }).state;
    expect(game.positionOf(after)).toMatchObject({ phase: 'play', resources: { gold: { east: 1 } } });
  });

  test.each([
    [{ phase: 'tea' }, 'position.phase: expected one of'],
    [{ turn: { seat: 'north' } }, 'position.turn: only a phase of mode turns'],
    [{ phase: 'play', done: ['north'] }, 'position.done: only a phase'],
    [{ orders: {} }, 'position.orders: only a phase of mode sealed'],
    [{ done: ['up'] }, 'position.done[0]: '],
    [{ done: ['north', 'east', 'south'] }, 'position.done: the game is not over, and waits for nobody'],
    [{ phase: 'play', turn: { seat: 'east' }, eliminated: ['east'] }, 'position.turn: the game is not over'],
    [{ phase: 'bid', orders: { east: { type: 'tax' } } }, 'position.orders.east.type: expected one of ["bid"]'],
    [{ phase: 'bid', orders: { east: { type: 'bid', payload: { gems: 1 } } } }, 'position.orders.east.payload: '],
    [{ outcome: { winners: [], ranks: { east: 0 } } }, 'position.outcome.ranks.east: '],
    [{ outcome: { winners: [], scores: { east: '1' } } }, 'position.outcome.scores.east: '],
    [{ prompts: [ask] }, 'position.prompts[0]: its seat has no legal answer'],
    [{ containers, prompts: [{ ...ask, name: 'tax' }] }, 'position.prompts[0].name: '],
    [{ containers, prompts: [{ ...ask, seat: null }] }, 'position.prompts[0].seat: '],
    [{ containers, prompts: [{ ...ask, later: true }] }, 'position.prompts[0].later: '],
    [{ containers, prompts: [ask, { ...ask, later: true }] }, 'position.prompts[1].name: expected one of ["restock"]'],
    [{ containers, prompts: [ask, { hook: 'start', phase: 'tea' }] }, 'position: the prompts cannot be'],
  ])('%j is refused, naming the path', (position, message) => {
    expect(() => game.init({ position })).toThrow(`waygate: ${message}`);
  });
});
