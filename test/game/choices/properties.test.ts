import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyDelta, createMatch, recheckTranscript, resumeMatch } from 'waygate';
import duel from '../../../examples/duel/game';
import dungeon from '../../../examples/dungeon/game';
import gemRun from '../../../examples/showcase/game';
import { randomPlay } from '../../support/random-play';

const STEPS = 60;

/** A whole game is a long run, so there are fewer of them. */
const forGames = (check) =>
  fc.assert(fc.property(fc.noBias(fc.nat()), check), {
    numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 200),
    endOnFailure: true,
  });

/** Equal for equal moves, in whatever order their keys and picks come. */
function keyOf({ type, payload = {} }) {
  const parts = Object.entries<any>(payload).map(([name, value]) => {
    const isPicks = Array.isArray(value) && typeof value[0] === 'string';
    return `${name} ${value?.container ? `${value.container} ${value.coord}` : isPicks ? value.toSorted() : value}`;
  });
  return `${type}: ${parts.sort()}`;
}

/** Every move that a walk through `game.options` ends in. It fails at a dead end. */
function movesByOptions(game, state, seat, type, payload = {}, offer = game.options(state, { type, seat, payload })) {
  if (offer === null) return [keyOf({ type, payload })];
  const { choice, options, many, canStop, next } = offer;
  expect(options.length > 0 || canStop).toBe(true);
  const picks = payload[choice] ?? [];
  const onward = options.flatMap((option) =>
    movesByOptions(game, state, seat, type, { ...payload, [choice]: many ? [...picks, option] : option }),
  );
  return canStop
    ? [...onward, ...movesByOptions(game, state, seat, type, { ...payload, [choice]: picks }, next)]
    : onward;
}

describe.each<any>([duel, dungeon, gemRun])('over random games of $id', (game) => {
  test('an action is accepted if and only if it is listed', () => {
    const verdicts = new Set();
    forGames((seed) => {
      const turns = [...randomPlay(game, seed, { steps: STEPS })];
      const met = turns.flatMap(({ moves }) => moves);
      for (const { state, moves, random } of turns) {
        // Moves from other times, and crosses between them, are the likeliest to be wrongly taken.
        const crosses = Array.from({ length: 12 }, () => {
          const move: any = random.pick(met);
          const other: any = random.pick(met.filter(({ type }) => type === move.type));
          const name = Object.keys(move.payload ?? {}).at(-1);
          return name ? { ...move, payload: { ...move.payload, [name]: other.payload[name] } } : move;
        });
        for (const seat of game.seats) {
          const listed = new Set([...game.moves(state, seat)].map(keyOf));
          for (const move of [...crosses, random.pick(moves)]) {
            const { ok } = game.step(state, { ...move, seat });
            expect(ok, keyOf(move)).toBe(listed.has(keyOf(move)));
            verdicts.add(ok);
          }
        }
      }
    });
    expect(verdicts.size).toBe(2);
  });

  test('options reach exactly the listed moves', () => {
    forGames((seed) => {
      for (const { state, seat, moves } of randomPlay(game, seed, { steps: STEPS })) {
        const reached = game.actions(state, seat).flatMap(({ type }) => movesByOptions(game, state, seat, type));
        expect([...new Set(reached)].sort()).toEqual(moves.map(keyOf).sort());
      }
    });
  });

  test('the moves are the same on the truth, on what the seat supposes, and on the position', () => {
    forGames((seed) => {
      for (const { state, seat, moves } of randomPlay(game, seed, { steps: STEPS })) {
        const view = JSON.parse(JSON.stringify(game.view(state, seat)));
        const supposed = game.suppose(view);
        const rebuilt = game.init({ position: JSON.parse(JSON.stringify(game.positionOf(state))) });
        for (const other of [supposed, rebuilt]) {
          expect(game.view(other, seat)).toEqual(view);
          expect([...game.moves(other, seat)]).toEqual(moves);
        }
      }
    });
  });

  test('every step keeps the invariants, reaches each seat as a delta, and can be undone, resumed and rechecked', () => {
    forGames((seed) => {
      let match: any = createMatch(game, { seed: `${seed}`, undo: { revealing: true } });
      for (const { state, move, step, random } of randomPlay(game, seed, { steps: STEPS })) {
        expect(game.check(step.state)).toBeUndefined();
        for (const viewer of [...game.seats, null]) {
          expect(applyDelta(game.view(state, viewer), game.delta(step, viewer))).toEqual(game.view(step.state, viewer));
        }
        match.dispatch(move);
        if (random.int(0, 19) === 0) match = resumeMatch(game, match.transcript());
        expect(match.undo(move.seat).state).toEqual(state);
        expect(match.redo(move.seat).state).toEqual(step.state);
      }
      expect(recheckTranscript(game, match.transcript()).ok).toBe(true);
    });
  });
});

test('no seat learns a sealed order early, by view, delta, refusal or undo', () => {
  const moves = [...(duel as any).moves(duel.init({ seed: 'sealed' }), 'north')];
  const learned = moves.map((order) => {
    const match: any = createMatch(duel, { seed: 'sealed' });
    const told: unknown[] = [];
    for (const viewer of ['south', null]) match.subscribe(viewer, (delta) => told.push(delta));
    match.dispatch(order);
    const probes = moves.slice(1).map((move) => match.dispatch({ ...move, seat: 'south' }));
    const asked = [match.undo('south'), match.redo('south'), [...duel.moves(match.state, 'south')]];
    return JSON.stringify([told, probes, asked, duel.view(match.state, 'south')]);
  });
  expect([moves.length, new Set(learned).size]).toEqual([16, 1]);
});
