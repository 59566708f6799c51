import { expect, test } from 'vitest';
import { Dice } from '../../src/bots/dice';
import { randomMove } from '../../src/bots/legal-move';
import { sendable } from '../../src/bots/move-finder';
import { Playout } from '../../src/bots/playout';
import { randomSteps } from '../support/random-actions';
import { randomGame } from '../support/random-game';
import { EXAMPLES } from './support';

/** Plays a game both ways, and holds each move that the playout tries, refused or not, against `game.step`. */
function playBoth(game, seed, most) {
  let state = game.init({ seed });
  const playout = new Playout(game, new Dice(seed), state);
  const take = playout.take.bind(playout);
  const counts = { taken: 0, refused: 0 };
  playout.take = (move) => {
    const step = game.step(state, sendable(move));
    const isTaken = take(move);
    expect(isTaken).toBe(step.ok);
    counts[isTaken ? 'taken' : 'refused']++;
    if (step.ok) state = step.state;
    const played = playout.world.snapshot();
    expect(JSON.stringify([game.positionOf(played), played.random])).toBe(
      JSON.stringify([game.positionOf(state), state.random]),
    );
    return isTaken;
  };
  while (counts.taken < most && playout.step());
  if (counts.taken < most) expect(state.outcome).not.toBeNull();
  return counts;
}

test.each(EXAMPLES)('a playout of %s has the positions that game.step gives', (id, game) => {
  const games = Array.from({ length: Number(process.env.PLAYOUTS ?? 2) }, (_, i) => playBoth(game, `${i}`, 120));
  expect(games.every(({ taken }) => taken >= 5)).toBe(true);
  if (id === 'duel') expect(games.some(({ refused }) => refused > 0)).toBe(true);
});

test('so it has with every kind of write, and through refusals and fizzles', () => {
  const game = randomGame();
  const counts = { refused: 0, fizzled: 0 };
  for (let seed = 0; seed < 4; seed++) {
    let playout: Playout | undefined;
    for (const { state, action, result } of randomSteps(game, seed, 80)) {
      playout ??= new Playout(game, new Dice(''), state);
      expect(playout.take(action)).toBe(result.ok);
      expect(game.positionOf(playout.world.snapshot())).toEqual(game.positionOf(result.ok ? result.state : state));
      if (!result.ok) counts.refused++;
      else if (result.fizzled) counts.fizzled++;
    }
  }
  expect(Math.min(counts.refused, counts.fizzled)).toBeGreaterThan(10);
});

test.each(EXAMPLES)('undoing a playout of %s leaves no trace', (_, game) => {
  const start = game.init({ seed: 'undo' });
  const playout = new Playout(game, new Dice('other'), start);
  const replay = () => {
    const dice = new Dice('moves');
    const chooser = { pick: (options) => dice.below(options.length), takeBack() {} };
    playout.world.undo(0);
    for (let i = 0; i < 30; i++) game.seats.find((seat) => playout.play(seat, chooser));
    return playout.world.snapshot();
  };
  const first = replay();
  for (let i = 0; i < 30; i++) playout.step();
  expect(first).not.toEqual(start);
  expect(replay()).toEqual(first);
});

test('random moves are those of game.moves, and all of them', () => {
  const [, duel] = EXAMPLES.find(([id]) => id === 'duel')!;
  const state = duel.init({ seed: 'moves' });
  const dice = new Dice('');
  const found = new Set(Array.from({ length: 300 }, () => JSON.stringify(randomMove(duel, state, 'north', dice))));
  expect(found).toEqual(new Set([...duel.moves(state, 'north')].map((move) => JSON.stringify(move))));
});

test.each(EXAMPLES)('in %s, looks are judged by the start of the step, however seldom they are', (_, game) => {
  const dice = new Dice('lagging');
  const playout = new Playout(game, dice, game.init({ seed: 'lagging' }));
  const { world } = playout;
  const marks = [0];
  const contentsOf = (each) => [
    each.isInPlainSight,
    each.field('turn'),
    ...['entities', 'spots', 'visibility', 'sight'].map((table) => each.filled(table).map(each.reader(table))),
  ];
  for (let round = 0; round < 20; round++) {
    for (let steps = dice.below(5); steps > 0 && playout.step(); steps--) marks.push(world.settle());
    marks.length = Math.max(1, marks.length - dice.below(4));
    const before = contentsOf(world.undo(marks.at(-1)));
    world.setField('turn', null);
    expect(contentsOf(world.under)).toEqual(before);
    world.undo();
  }
});
