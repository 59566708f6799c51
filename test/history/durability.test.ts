import { describe, expect, test } from 'vitest';
import { loadSnapshot, recheckTranscript, resumeMatch, saveSnapshot } from 'waygate';
import { ferry, north, play, played, rechain, SCRIPT, variant, walk } from './fixture';

const whole = played();

/** A file that a server appends to. */
function disk(text = '') {
  const onLine = (line) => {
    file.text += line;
  };
  const file = { text, options: { keepLines: false, onLine } };
  return file;
}

function written(moves) {
  const file = disk();
  played(file.options, moves);
  return file.text;
}

describe('appending', () => {
  test('gives the same file as transcript(), without keeping it', () => {
    const file = disk();
    const match = played(file.options);
    expect(() => match.transcript()).toThrow('keepLines');
    expect([match.close(), match.close()]).toEqual([whole.close(), whole.close()]);
    expect(file.text).toBe(whole.transcript());
  });

  test('goes on after a closing line, to the same digest', () => {
    const file = disk(played({}, SCRIPT.slice(0, 2)).transcript().trimEnd());
    resumeMatch(ferry, file.text, file.options).close();
    const match = play(resumeMatch(ferry, file.text, file.options), SCRIPT.slice(2));
    expect(recheckTranscript(ferry, file.text)).toMatchObject({ code: 'unclosed', steps: 16 });
    match.close();
    expect(recheckTranscript(ferry, file.text)).toMatchObject({ ok: true, digest: whole.close() });
    expect(resumeMatch(ferry, file.text).transcript()).toBe(whole.transcript());
  });

  test('a crash at any byte of a line loses that line only, and the file goes on', () => {
    const moves = [walk(1, 0), north('note', 'Fähre 🛶')];
    const [before, after] = [1, 2].map((count) => Buffer.from(written(moves.slice(0, count))));
    const digest = played({}, moves).close();
    for (let size = before.length; size <= after.length; size++) {
      const file = disk(after.subarray(0, size).toString());
      const match = resumeMatch(ferry, file.text, file.options);
      const lost = size < after.length - 1;
      expect(match.warnings).toEqual(lost && size > before.length ? [expect.stringContaining('line 3')] : []);
      play(match, lost ? moves.slice(1) : []).close();
      expect(recheckTranscript(ferry, file.text)).toMatchObject({ ok: true, steps: 2, digest });
    }
  });

  test('so does a second crash, at any byte of the repair', () => {
    const torn = written([walk(1, 0), walk(2, 0)]).slice(0, -40);
    const first = disk(torn);
    resumeMatch(ferry, torn, first.options).dispatch(north('pass'));
    for (let size = torn.length; size < first.text.length - 1; size++) {
      const file = disk(first.text.slice(0, size));
      play(resumeMatch(ferry, file.text, file.options), [north('pass')]).close();
      expect(recheckTranscript(ferry, file.text)).toMatchObject({ ok: true, steps: 2 });
    }
    const lines = first.text.split('\n');
    expect(recheckTranscript(ferry, lines.with(2, `${lines[2]}x`).join('\n')).code).toBe('malformed');
    expect(recheckTranscript(ferry, lines.toSpliced(2, 1).join('\n')).code).toBe('edited');
  });

  test('zeros in place of the last line are a torn line', () => {
    const file = disk(written([walk(1, 0)]) + '\0'.repeat(99));
    play(resumeMatch(ferry, file.text, file.options), [walk(2, 0)]).close();
    expect(recheckTranscript(ferry, file.text)).toMatchObject({ ok: true, steps: 2 });
  });

  test('damage in the middle is refused, and nothing is written', () => {
    const lines = whole.transcript().split('\n');
    for (const [damaged, code] of [
      [lines.with(4, lines[4].slice(0, 50)), 'malformed'],
      [lines.toSpliced(4, 1), 'edited'],
    ]) {
      const file = disk();
      const resume = () => resumeMatch(ferry, damaged.join('\n'), file.options);
      expect(resume).toThrow(expect.objectContaining({ code, step: 4, line: 5 }));
      expect(file.text).toBe('');
    }
  });

  test('after a failed write, the step is not taken, nobody is told, and nothing more is written', () => {
    let text = '';
    let full = false;
    const onLine = (line) => {
      text += full ? line.slice(0, 20) : line;
      if (full) throw new Error('disk full');
    };
    const match = played({ onLine }, [walk(1, 0)]);
    const { state } = match;
    const told: any[] = [];
    match.subscribe('north', (delta) => told.push(delta));
    full = true;
    expect(() => match.dispatch(walk(2, 0))).toThrow('disk full');
    full = false;
    expect(() => match.undo()).toThrow('resumeMatch');
    expect(told).toEqual([]);
    expect(match.state).toBe(state);
    for (const file of [text, match.transcript()]) expect(resumeMatch(ferry, file).state).toEqual(state);
  });

  test('onLine cannot dispatch', () => {
    const match = resumeMatch(ferry, written([]), { onLine: () => match.dispatch(north('pass')) });
    expect(() => match.dispatch(walk(1, 0))).toThrow('from inside');
  });
});

describe('a snapshot', () => {
  const text = saveSnapshot(ferry, whole.state);
  const edited = (edit) => {
    const snapshot = JSON.parse(text);
    edit(snapshot);
    return snapshot;
  };

  test('loads frozen, however it was reformatted', () => {
    const loaded: any = loadSnapshot(
      ferry,
      `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`,
    );
    expect(loaded).toEqual({ ok: true, state: whole.state });
    expect(Object.isFrozen(loaded.state.entities[0][0])).toBe(true);
  });

  test('loads with its keys in order, whatever a store did to them', () => {
    const reverse = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const loaded: any = loadSnapshot(ferry, JSON.stringify(JSON.parse(text, reverse)));
    expect(JSON.stringify(loaded.state)).toBe(JSON.stringify(JSON.parse(text).state));
  });

  test.each([
    ['newer_format', ferry, '{"format":3}'],
    ['wrong_game', variant({ id: 'chess' }), text],
    ['wrong_version', variant({ version: 2 }), text],
    ['malformed', ferry, text.slice(0, -9)],
    ['malformed', ferry, written([])],
    ['too_large', ferry, '['.repeat(200)],
    ['edited', ferry, JSON.stringify(edited(({ state }) => state.vars.rolled++))],
    ['invalid_state', ferry, rechain([edited(({ state }) => state.spots[0].fill(null, 0, 1))])],
  ])('is refused as %s', (code, game, file) => {
    expect(loadSnapshot(game, file)).toMatchObject({ ok: false, code });
  });

  test('is not made of something that would not load', () => {
    expect(() => saveSnapshot(ferry, ferry.view(whole.state, 'north'))).toThrow('not a state');
  });
});
