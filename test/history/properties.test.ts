import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyDelta, createMatch, loadSnapshot, recheckTranscript, resumeMatch, saveSnapshot } from 'waygate';
import { randomAction, randomFrom } from '../support/random-actions';
import { randomGame } from '../support/random-game';
import { ferry, join, parse, played, rechain } from './fixture';

const text = played().transcript();
const snapshot = saveSnapshot(ferry, played().state);

test('any mix of dispatch, undo, redo, save and resume gives the state of a straight replay', () => {
  const game = randomGame();
  const move = fc.constantFrom(
    ...Array(12).fill('act'),
    'undo',
    'undo',
    'undo',
    'redo',
    'redo',
    'save',
    'resume',
    'crash',
  );
  let rewinds = 0;
  fc.assert(
    fc.property(fc.nat(), fc.array(move, { minLength: 40, maxLength: 60 }), (seed, moves) => {
      const random = randomFrom(seed);
      let file = '';
      const onLine = (line) => (file += line);
      let match: any = createMatch(game, { seed: `${seed}`, undo: { revealing: true }, onLine });
      let loaded;
      let view;
      const watch = () => ({ view } = match.subscribe('east', (delta) => (view = applyDelta(view, delta))));
      const done: any[] = [];
      let undone: any[] = [];
      watch();
      for (const move of moves) {
        if (move === 'act') {
          const action = randomAction(game, match.state, random, 'any');
          const result = match.dispatch(action);
          if (loaded) expect(game.step(loaded, action).ok).toBe(result.ok);
          if (!result.ok) continue;
          loaded &&= game.reducer(loaded, action);
          if (loaded) expect(loaded).toEqual(match.state);
          done.push(action);
          undone = [];
        } else if (move === 'save') {
          loaded = (loadSnapshot(game, saveSnapshot(game, match.state)) as any).state;
          expect(loaded).toEqual(match.state);
        } else if (move === 'resume' || move === 'crash') {
          if (move === 'resume') file = match.transcript();
          match = resumeMatch(game, file, { onLine });
          watch();
        } else {
          loaded = undefined;
          const [from, to] = move === 'undo' ? [done, undone] : [undone, done];
          expect(match[move]().ok).toBe(from.length > 0);
          rewinds += from.length;
          to.push(...from.splice(-1));
        }
      }
      const straight = done.reduce(game.reducer, game.init({ seed: `${seed}` }));
      expect(match.state).toEqual(straight);
      expect(view).toEqual(game.view(straight, 'east'));
      expect(recheckTranscript(game, match.transcript())).toMatchObject({ ok: true, state: straight });
    }),
    { numRuns: 10 },
  );
  expect(rewinds).toBeGreaterThan(20);
});

/** Every place in a JSON value, as its parent and key. */
const placesIn = (node) =>
  typeof node === 'object' && node !== null
    ? Object.keys(node).flatMap((key) => [[node, key], ...placesIn(node[key])])
    : [];

const replacement = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(undefined, '__proto__', -1, 0, 1, 2 ** 40));
const mutation = fc.tuple(fc.noBias(fc.nat()), replacement);

function mutated(file, [index, value]) {
  const lines = parse(file);
  const places = lines.flatMap(placesIn);
  const [parent, key] = places[index % places.length];
  parent[key] = value;
  return parse(join(lines));
}

test("any change to a transcript's values is caught", () => {
  fc.assert(
    fc.property(mutation, (change) => {
      const file = join(mutated(text, change));
      expect(recheckTranscript(ferry, file).ok).toBe(file === join(parse(text)));
    }),
    { numRuns: 120 },
  );
});

test('so is any line that is dropped, doubled or moved', () => {
  const lines = parse(text);
  for (const [i, line] of lines.entries()) {
    const without = lines.toSpliced(i, 1);
    for (const file of [without, lines.toSpliced(i, 0, line), without.toSpliced((i + 5) % 17, 0, line)]) {
      expect(recheckTranscript(ferry, join(file)).ok).toBe(false);
    }
  }
});

test('with forged hashes, a changed file is refused or leads to a sound state', () => {
  fc.assert(
    fc.property(mutation, (change) => {
      const results: any[] = [
        recheckTranscript(ferry, rechain(mutated(text, change))),
        loadSnapshot(ferry, rechain(mutated(snapshot, change))),
      ];
      for (const { ok, state, message } of results) {
        if (ok) expect([ferry.check(state), ferry.view(state, 'north').seat]).toEqual([undefined, 'north']);
        else expect(message).toMatch(/^\P{Cc}+$/u);
      }
    }),
    { numRuns: 120 },
  );
});

test('damaged text is refused in printable words, or means what it did', () => {
  const damage = fc.tuple(fc.noBias(fc.nat()), fc.nat(40), fc.string({ unit: 'binary-ascii', maxLength: 4 }));
  const { state } = played();
  fc.assert(
    fc.property(damage, ([index, length, insert]) => {
      for (const [read, file] of [
        [recheckTranscript, text],
        [loadSnapshot, snapshot],
      ]) {
        const start = index % file.length;
        const result = read(ferry, file.slice(0, start) + insert + file.slice(start + length));
        if (result.ok) expect(result.state).toEqual(state);
        else expect(result.message).toMatch(/^\P{Cc}+$/u);
      }
    }),
    { numRuns: 120 },
  );
});
