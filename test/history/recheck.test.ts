import { describe, expect, test } from 'vitest';
import { createMatch, defineGame, recheckStream, recheckTranscript } from 'waygate';
import { definition } from '../../golden/format-1/game';
import { ferry, join, north, parse, played, rechain, variant } from './fixture';

const match = played();
const text = match.transcript();
const holds = { ok: true, state: match.state, steps: 16, digest: match.close() };

function changed(edit) {
  const lines = parse(text);
  edit(lines);
  return lines;
}
const spotOf = (line) => line.patches.find(({ path }) => path[0] === 'spots').value;

test('a transcript holds, and its hashes are those that the format describes', () => {
  expect(recheckTranscript(ferry, text)).toEqual(holds);
  expect(parse(rechain(parse(text)))).toEqual(parse(text));
});

describe('files as people keep them', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const asciiOnly = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  test.each([
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${text}`],
    ['blank lines', `\n${text.replaceAll('\n', '\n \t\n')}`],
    ['no final newline', text.trimEnd()],
    [
      'reordered keys',
      parse(text)
        .map((line) => JSON.stringify(line, reversed))
        .join('\n'),
    ],
    [
      'spaces, escapes and 1.0',
      text
        .replaceAll('":', '": ')
        .replace(/[^\0-~]/g, asciiOnly)
        .replace('": 1,', '": 1.0,'),
    ],
  ])('%s', async (_, file) => {
    expect(recheckTranscript(ferry, file)).toEqual(holds);
    expect(await recheckStream(ferry, file.match(/.{1,7}/gs))).toEqual(holds);
  });

  test.each([
    ['indented JSON', JSON.stringify(parse(text)[0], null, 2), 1, 'one whole JSON object on each line'],
    ['one array', JSON.stringify(parse(text)), 1, 'not a JSON object'],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').toString(), 1, 'UTF-8'],
    ['other text', 'hello', 1, 'not JSON'],
    ['CR alone', text.replaceAll('\n', '\r'), 1, 'LF or CRLF'],
    ['two last lines run together', text.trimEnd().replace(/\n(.*)$/, '$1'), 17, 'not JSON'],
    ['a note at the end', `${text}the end`, 19, 'not JSON'],
    ['two transcripts', text + text, 19, 'second transcript'],
    ['a repeated key', text.replace('"step":2', '"step":9,"step":2'), 3, 'same key twice'],
    ['a huge number', text.replace('"step":2', '"step":1e999'), 3, 'out of range'],
    ['an unknown key', join(changed((lines) => Object.assign(lines[2], { at: 1 }))), 3, '"at"'],
    ['a damaged last line', text.replace('"kind":"close"', '"kind""close"'), 18, 'not JSON'],
  ])('%s is refused with its line and cause', (_, file, line, cause) => {
    const message = expect.stringContaining(cause);
    expect(recheckTranscript(ferry, file)).toMatchObject({ ok: false, code: 'malformed', line, message });
  });

  test('bytes in place of text are a mistake', () => {
    expect(() => recheckTranscript(ferry, Buffer.from(text) as any)).toThrow('utf8');
  });
});

describe('an edit fails at its step', () => {
  test('a changed seed', () => {
    const lines = changed((lines) => Object.assign(lines[0], { seed: 'other' }));
    expect(recheckTranscript(ferry, join(lines))).toMatchObject({ code: 'edited', step: 0, line: 1 });
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ code: 'rules_changed', step: 0 });
  });

  test('two swapped actions', () => {
    const lines = changed((lines) => lines.splice(6, 2, lines[7], lines[6]));
    expect(recheckTranscript(ferry, join(lines))).toMatchObject({ code: 'edited', step: 6, line: 7 });
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ code: 'edited', step: 6 });
  });

  test('one changed coordinate', () => {
    const lines = changed((lines) => spotOf(lines[5]).coord.fill(1, 1));
    const found = { step: 5, path: ['spots', 0, 0, 'coord', 1], recorded: 1, replayed: 0 };
    expect(recheckTranscript(ferry, join(lines))).toMatchObject({ code: 'edited', ...found });
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ code: 'rules_changed', ...found });
  });

  test('an undo that the header does not allow', () => {
    const lines = parse(played({ undo: { revealing: true } }, [north('roll'), ['undo']]).transcript());
    lines[0].undo.revealing = false;
    const message = expect.stringContaining('irreversible');
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ ok: false, step: 2, message });
  });

  test('a closing line for other steps', () => {
    expect(recheckTranscript(ferry, rechain(changed((lines) => lines.splice(-2, 1))))).toMatchObject({
      code: 'edited',
      step: 16,
    });
  });

  test('a consistent rewrite holds, under another digest', () => {
    const rewritten: any = recheckTranscript(ferry, played({ seed: 'luckier' }).transcript());
    expect(rewritten.ok).toBe(true);
    expect(rewritten.digest).not.toBe(holds.digest);
  });
});

describe('other rules', () => {
  test('that flip the winner', () => {
    const game = variant({ actions: { claim: (tx) => tx.finish({ winners: ['north'] }) } });
    expect(recheckTranscript(game, text)).toEqual({
      ok: false,
      code: 'rules_changed',
      message:
        'Line 17, step 16: The rules are not those that made this record. ' +
        'At "outcome/winners/0", the file has "south" and the replay has "north".',
      step: 16,
      line: 17,
      path: ['outcome', 'winners', 0],
      recorded: 'south',
      replayed: 'north',
    });
  });

  let calls = 0;
  const restless = (tx) => tx.setVar('rolled', ++calls);
  test.each([
    ['refuse', { actions: { draw: (tx) => tx.refuse('no', 'No.') } }, 'rules_changed', 7],
    ['throw', { actions: { draw: () => JSON.parse('{') } }, 'rules_changed', 7],
    ['set up otherwise', { vars: { rolled: 1 } }, 'rules_changed', 0],
    ['differ from run to run', { actions: { roll: restless } }, 'not_deterministic', 11],
    [
      'set up at random',
      { setup: (tx) => [definition.setup, restless].forEach((run) => void run(tx)) },
      'not_deterministic',
      0,
    ],
    ['are another game', { id: 'chess' }, 'wrong_game', 0],
    ['are another version', { version: 2 }, 'wrong_version', 0],
  ])('that %s', (_, parts, code, step) => {
    expect(recheckTranscript(variant(parts), text)).toMatchObject({ ok: false, code, step });
  });
});

test('a newer format is named before anything else is read', () => {
  expect(recheckTranscript(ferry, '{"format":3,"what":[]}\nrest')).toMatchObject({ code: 'newer_format', step: 0 });
});

test('a file without its closing line gives the verified state', () => {
  const open = join(parse(text).slice(0, -1));
  expect(recheckTranscript(ferry, open)).toMatchObject({ ok: false, code: 'unclosed', steps: 16, state: match.state });
  expect(recheckTranscript(ferry, open.slice(0, -9))).toMatchObject({ code: 'cut_off', steps: 15, step: 16, line: 17 });
  for (const start of ['', text.slice(0, 30)])
    expect(recheckTranscript(ferry, start)).toMatchObject({ code: 'cut_off', step: 0 });
});

describe('recorded patches', () => {
  test('may be ordered and split otherwise', () => {
    const lines = changed((lines) => {
      const { path } = lines[2].patches.find(({ path }) => path[0] === 'spots');
      spotOf(lines[2]).coord = [];
      lines[2].patches.reverse().push(...[0, 1].map((i) => ({ op: 'add', path: [...path, 'coord', i], value: 1 })));
    });
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ ok: true, state: match.state });
  });

  test.each([
    { op: 'add', path: ['__proto__', 'polluted'], value: 1 },
    { op: 'add', path: ['constructor', 'prototype', 'polluted'], value: 1 },
    { op: 'add', path: [['__proto__'], 'polluted'], value: 1 },
    { op: 'replace', path: ['spots', 'length'], value: 4e9 },
    { op: 'add', path: ['spots', 4e9], value: 1 },
    { op: 'remove', path: ['spots', -1] },
    { op: 'replace', path: [], value: {} },
    { op: 'move', path: ['vars'] },
    null,
  ])('cannot hold %j', (patch) => {
    const lines = changed((lines) => lines[1].patches.push(patch));
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ code: 'malformed', step: 1 });
    expect('polluted' in {}).toBe(false);
  });

  test('cannot shift arrays without end', () => {
    const patches = Array(20_000).fill({ op: 'add', path: ['portals', 0], value: 0 });
    const lines = changed((lines) => Object.assign(lines[1], { patches }));
    expect(recheckTranscript(ferry, rechain(lines))).toMatchObject({ code: 'malformed', step: 1 });
  });
});

test('past the limits, reading stops', async () => {
  const header = text.slice(0, text.indexOf('\n') + 1);
  expect(recheckTranscript(ferry, `${header}{"a":${'['.repeat(1e6)}`)).toMatchObject({ code: 'too_large', line: 2 });
  function* endless() {
    yield header;
    for (const piece = 'x'.repeat(1 << 20); ; ) yield piece;
  }
  expect(await recheckStream(ferry, endless())).toMatchObject({ code: 'too_large', line: 2 });
});

describe('a line that is just as the match wrote it', () => {
  let coin = () => 0;
  const game = defineGame({
    id: 'coin',
    version: 1,
    seats: ['north'],
    containers: {},
    vars: { side: -1, note: null },
    actions: {
      toss(tx, note) {
        tx.setVar('side', coin());
        tx.setVar('note', note);
      },
    },
  });
  const recorded = (payload) => {
    coin = () => 0;
    const match = createMatch(game, { seed: 'coin' });
    match.dispatch({ type: 'toss', seat: 'north', payload });
    return match.transcript();
  };

  test.each([
    [{ a: 1, kind: 'action', patches: [] }],
    [',"kind":"action","patches":'],
    [{ request: 7, step: 1, zhash: 'a' }],
  ])('holds with the payload %j, which looks like the rest of a line', (payload) => {
    expect(recheckTranscript(game, recorded(payload))).toMatchObject({ ok: true, state: { vars: { note: payload } } });
  });

  test('gives a rule that is not deterministic no second try', () => {
    const text = recorded(1);
    let tosses = 0;
    coin = () => (tosses++ === 0 ? 1 : 0);
    expect(recheckTranscript(game, text)).toMatchObject({ ok: false, code: 'not_deterministic', step: 1 });
  });

  test('has no one character that can be changed unnoticed', () => {
    const text = recorded(1);
    const start = text.indexOf('\n') + 1;
    for (let at = start; at < text.indexOf('\n', start); at++) {
      const edited = text.slice(0, at) + (text[at] === '2' ? '3' : '2') + text.slice(at + 1);
      expect(recheckTranscript(game, edited)).toMatchObject({ ok: false, step: 1 });
    }
  });
});
