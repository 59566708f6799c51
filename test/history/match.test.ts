import { describe, expect, test, vi } from 'vitest';
import { applyDelta, createMatch, deck, defineGame, recheckTranscript, resumeMatch } from 'waygate';
import { ferry, north, parse, play, played, SCRIPT, south, variant, walk } from './fixture';

const scoutAt = (match) => ferry.locationOf(match.state, 'scout').coord;

describe('a match', () => {
  test('records accepted actions only, and none of the extra keys that a client sent', () => {
    const match = played({}, []);
    const { state } = match;
    expect(match.dispatch(south('pass')).code).toBe('out_of_turn');
    expect(match.state).toBe(state);
    match.dispatch({ ...north('pass'), token: 'secret' });
    expect(parse(match.transcript()).map((line) => line.action ?? line.kind)).toEqual([
      'transcript',
      north('pass'),
      'close',
    ]);
  });

  test('takes 128 fresh bits without a seed', () => {
    const seeds = [1, 2].map(() => parse(createMatch(ferry).transcript())[0].seed);
    expect(seeds[0]).toMatch(/^[0-9a-f]{32}$/);
    expect(seeds[0]).not.toBe(seeds[1]);
  });

  test.each([{ sead: 'a' }, { seed: 1 }, { onLine: 'file' }, { undo: { depth: -1 } }, { undo: { anySeat: 1 } }])(
    'throws on the options %j',
    (options: any) => expect(() => createMatch(ferry, options)).toThrow(/^waygate: /),
  );

  test('records any text and any key', () => {
    const odd = JSON.parse('{"__proto__":{"toJSON":1,"b":"\\udc00","10":1,"9":2},"constructor":"\\u2028\\n"}');
    const match = played({ seed: '\ud800' }, [north('hire', '\ud83d'), north('note', odd), north('note', 1), ['undo']]);
    const fromDisk = Buffer.from(match.transcript()).toString();
    expect(recheckTranscript(ferry, fromDisk)).toMatchObject({ ok: true, steps: 4 });
    expect(JSON.stringify(match.state.seatVars.north.note)).toContain('"__proto__":{"9":2');
  });

  test('can read back the deepest payload and a large shuffle', () => {
    const deep = Array.from({ length: 31 }).reduce((inner) => [inner], []);
    expect(recheckTranscript(ferry, played({}, [north('note', deep)]).transcript()).ok).toBe(true);
    const game = defineGame({
      id: 'big',
      version: 1,
      seats: ['north'],
      containers: { deck: deck() },
      setup(tx) {
        for (let i = 0; i < 15_000; i++) tx.spawn({ id: `${i}` }, 'deck');
      },
      actions: { shuffle: (tx) => tx.shuffle('deck') },
    });
    const text = play(createMatch(game), [north('shuffle')]).transcript();
    expect(text.length).toBeGreaterThan(500_000);
    expect(recheckTranscript(game, text).ok).toBe(true);
  });

  test('refuses a step that no reader would take', () => {
    const game = variant({ actions: { flood: (tx) => tx.setVar('rolled', 'x'.repeat(2 ** 26)) } });
    const match = createMatch(game);
    const { state } = match;
    expect(match.dispatch(north('flood'))).toMatchObject({ ok: false, code: 'step_too_large' });
    expect(match.state).toBe(state);
    expect(recheckTranscript(game, play(match, [north('pass')]).transcript())).toMatchObject({ ok: true, steps: 1 });
  });
});

describe('undo', () => {
  test('goes back and forth, and only adds lines', () => {
    const match = played({}, [walk(1, 0), walk(2, 0)]);
    const before = parse(match.transcript()).slice(0, -1);
    play(match, [['undo', 'north'], ['undo'], ['redo', 'north']]);
    expect(scoutAt(match)).toEqual([1, 0]);
    expect(Object.isFrozen(match.state.spots[0])).toBe(true);
    const lines = parse(match.transcript());
    expect(lines.slice(0, 3)).toEqual(before);
    expect(lines.slice(3).map(({ kind }) => kind)).toEqual(['undo', 'undo', 'redo', 'close']);
  });

  test('a new action ends the chance to redo, and a refused one does not', () => {
    const match = played({}, [walk(1, 0), ['undo']]);
    match.dispatch(south('pass'));
    play(match, [['redo'], ['undo'], walk(0, 1)]);
    expect(match.redo().code).toBe('nothing_to_redo');
  });

  test.each([
    ['randomness', north('roll')],
    ['a drawn card', north('draw')],
    ['lifted fog', walk(3, 0)],
  ])('stops at %s, unless the match allows it', (_, action) => {
    const match = played({}, [walk(1, 0), action, north('note', 'a'), ['undo']]);
    expect([match.undo('north').code, match.undo().code]).toEqual(['irreversible', 'irreversible']);
    const editor = played({ undo: { revealing: true } }, [action, ['undo', 'north']]);
    expect(editor.state).toEqual(ferry.init({ seed: 'ferry' }));
    expect(resumeMatch(ferry, editor.transcript()).redo().state).toEqual(played({}, [action]).state);
  });

  test("keeps a seat to its own steps, and says nothing of another's", () => {
    const answers = [[], [north('note', 'unseen')], [north('roll')], [north('note', 'a'), ['undo']]].map((moves) => {
      const match = played({}, moves);
      return JSON.stringify([match.undo('south'), match.redo('south')]);
    });
    expect(new Set(answers).size).toBe(1);
    expect(answers[0]).toContain('nothing_to_undo');
    expect(played({ undo: { anySeat: true } }, [walk(1, 0)]).undo('south').ok).toBe(true);
    for (const seat of ['nobody', null, {}]) expect(played({}, [walk(1, 0)]).undo(seat).code).toBe('unknown_seat');
  });

  test.each([0, 1, 4, 9, Infinity])('reaches back %d steps, after a resume too', (depth) => {
    const first = played(
      { undo: { depth } },
      Array.from({ length: 12 }, (_, i) => north('note', i)),
    );
    for (const match of [resumeMatch(ferry, first.transcript()), first]) {
      let undone = 0;
      while (match.undo().ok) undone++;
      expect(undone).toBe(Math.min(depth, 12));
      while (match.redo().ok) undone--;
      expect([undone, match.state.seatVars.north.note]).toEqual([0, 11]);
    }
  });
});

function watch(match, seat, also = (_) => {}) {
  const seen: any = { numbers: [] };
  const listener = (delta) => {
    seen.view = applyDelta(seen.view, delta);
    seen.numbers.push(delta.sequence);
    also(delta);
  };
  return Object.assign(seen, match.subscribe(seat, listener));
}

describe('subscribe', () => {
  test('keeps every view right through actions, undos and redos, with numbers that have no gaps', () => {
    const match = played({}, []);
    const watchers = ['north', 'south', null].map((seat) => [seat, watch(match, seat)]);
    for (const move of SCRIPT) {
      play(match, [move]);
      for (const [seat, { view }] of watchers) expect(view).toEqual(ferry.view(match.state, seat));
    }
    for (const [, { numbers }] of watchers) expect(numbers).toEqual(numbers.map((_, i) => i + 1));
  });

  test('tells a seat nothing of a step that it cannot see', () => {
    const match = played({}, []);
    const [own, other] = [watch(match, 'north'), watch(match, 'south')];
    play(match, [north('note', 'a'), ['undo'], walk(1, 0)]);
    expect([own.numbers, other.numbers]).toEqual([[1, 2, 3], [1]]);
  });

  test('counts what a seat missed while it was away', () => {
    const match = played({}, []);
    const first = watch(match, 'south');
    first.unsubscribe();
    play(match, [walk(1, 0), walk(2, 0)]);
    expect([first.numbers, watch(match, 'south').sequence]).toEqual([[], 2]);
  });

  test('a listener that dispatches, subscribes and unsubscribes reorders nothing', () => {
    const match = played({}, []);
    let late;
    const eager = watch(match, 'north', ({ sequence }) => {
      if (sequence > 1) return;
      match.dispatch(walk(2, 0));
      late = watch(match, 'south');
      gone.unsubscribe();
      match.dispatch(walk(2, 1));
    });
    const [other, gone] = [watch(match, 'south'), watch(match, null)];
    match.dispatch(walk(1, 0));
    expect([eager.numbers, other.numbers, late.numbers, gone.numbers]).toEqual([[1, 2, 3], [1, 2, 3], [3], []]);
    for (const { view } of [other, late]) expect(view).toEqual(ferry.view(match.state, 'south'));
  });

  test('a listener that throws or edits its delta is reported, and harms no other', () => {
    const errors: any[] = [];
    const match = played({ onListenerError: (error) => errors.push(error) }, []);
    match.subscribe('south', (delta) => delta.patches.pop());
    const other = watch(match, 'south');
    play(match, [walk(1, 0), walk(2, 0)]);
    expect(errors).toEqual([expect.any(TypeError), expect.any(TypeError)]);
    expect(other.view).toEqual(ferry.view(match.state, 'south'));
  });

  test('by default the error goes to the console', () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    const match = played({}, []);
    match.subscribe(null, () => JSON.parse('{'));
    expect(match.dispatch(walk(1, 0)).ok).toBe(true);
    expect(logged).toHaveBeenCalledExactlyOnceWith(expect.any(String), expect.any(SyntaxError));
    logged.mockRestore();
  });

  test('a mistyped seat is an error', () => {
    for (const seat of ['nort', undefined]) expect(() => played({}, []).subscribe(seat, () => {})).toThrow(/^waygate/);
  });
});
