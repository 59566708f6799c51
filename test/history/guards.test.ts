import { expect, test } from 'vitest';
import { createMatch, defineGame, recheckTranscript, resumeMatch } from 'waygate';
import { applyPatches } from '../../src/base/patches';
import { hashLine, mendLine } from '../../src/history/format';
import { isTorn } from '../../src/history/torn';
import { replayPage } from '../../src/pages/replay/page';
import { settle } from '../../src/rules/settlement';
import { assertNoLeak } from '../../src/testing/no-leak';
import { ferry, played, SCRIPT, south } from './fixture';

const text = played({}, SCRIPT).transcript();
const lines = text.trimEnd().split('\n');

test('every prefix of an object is torn, and other text is not', () => {
  const line = JSON.stringify({ a: [true, false, null, -1.5e-9, {}, []], b: '\u0001"\\}', c: { d: 1 } });
  for (let end = 0; end <= line.length; end++) expect(isTorn(`${line.slice(0, end)}\0`)).toBe(true);
  for (const junk of ['hello', '{hello', '{"a":1 2', '{"a":"\0b', '{}{']) expect(isTorn(junk)).toBe(false);
});

test('zeros from a middle line into the last are damage, and zeros after a whole line are not', () => {
  const zeroed = text.slice(0, lines[0].length + 30).padEnd(text.length - 20, '\0') + text.slice(-20, -1);
  expect(() => resumeMatch(ferry, zeroed)).toThrow('cannot be resumed');
  expect(resumeMatch(ferry, `${text.trimEnd()}\0\0`).warnings).toHaveLength(1);
});

test('only a torn line can be mended', () => {
  const mended = (line) =>
    lines.toSpliced(1, 0, line, hashLine(JSON.parse(lines[0]).hash, mendLine(line)).text).join('\n');
  expect(recheckTranscript(ferry, mended('{"act')).ok).toBe(true);
  expect(recheckTranscript(ferry, mended('any text'))).toMatchObject({ code: 'malformed', line: 2 });
});

test('a seat whose step stands gets one answer to undo, whatever others do', () => {
  const actions = { roll: (tx) => void tx.random.int(1, 6), wait() {} };
  const match: any = createMatch(defineGame({ id: 'g', version: 1, seats: ['n', 's'], containers: {}, actions }));
  for (const [type, seat] of [
    ['roll', 'n'],
    ['wait', 's'],
    ['roll', 's'],
  ]) {
    expect(match.dispatch({ type, seat }).ok).toBe(true);
    expect(match.undo('n').code).toBe('irreversible');
  }
});

test('an undefined seat, an async onLine and a script of refusals throw', () => {
  expect(() => replayPage(ferry, text, { seat: undefined })).toThrow('"seat" is undefined');
  expect(() => createMatch(ferry, { onLine: async () => {} })).toThrow('promise');
  expect(() => assertNoLeak(ferry, { observer: 'north', actions: [south('pass')] as any })).toThrow('was accepted');
});

test('a page comes with the warnings of its transcript', () => {
  expect(replayPage(ferry, text.slice(0, -9), { seat: null })).toMatchObject({ warnings: [expect.any(String)] });
});

test('patches cannot stack a value without bound', () => {
  const patches = Array.from({ length: 129 }, (_, i) => ({
    op: 'add' as const,
    path: Array(i + 1).fill('a'),
    value: {},
  }));
  expect(applyPatches({}, patches.slice(0, -1))).toHaveProperty('a.a');
  expect(() => applyPatches({}, patches)).toThrow('does not fit');
});

test('long jobs that differ only at their ends give the whole loop', () => {
  const [a, b] = ['a', 'b'].map((end) => 'x'.repeat(200) + end);
  const result = settle(
    0,
    [a],
    (state, job, schedule) => {
      schedule(job === a ? b : a);
      return state;
    },
    { maxJobs: 20 },
  );
  expect(result).toMatchObject({ loop: [a, b] });
});
