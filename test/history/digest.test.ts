import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { hashText } from '../../src/base/hash';
import { canonical, digestOf } from '../../src/history/digest';
import { sha256 } from './fixture';

test('keys sort by code unit, whatever they look like', () => {
  const value = { b: [1e21, 0.5], 10: null, 9: { toJSON: 1, a: '\ud800' }, '\ufb33': 1, '😀': 2 };
  expect(canonical(value)).toBe('{"10":null,"9":{"a":"\\ud800","toJSON":1},"b":[1e+21,0.5],"😀":2,"\ufb33":1}');
});

test('the shortcut for sorted keys changes nothing', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const text = canonicalize(value);
      expect([canonical(value), canonical(JSON.parse(text))]).toEqual([text, text]);
    }),
  );
});

test.each([0, 1, 5461, 5462, 100_000])('%d characters hash as Node hashes them', (length) => {
  expect(hashText('€'.repeat(length))).toBe(sha256('€'.repeat(length)));
});

test('a TextEncoder that has only encode is enough', () => {
  vi.stubGlobal(
    'TextEncoder',
    class {
      encode = (text) => new Uint8Array(Buffer.from(text));
    },
  );
  try {
    expect(hashText('Fähre')).toBe(sha256('Fähre'));
  } finally {
    vi.unstubAllGlobals();
  }
});

// The folder is `testdata` of github.com/cyberphone/json-canonicalization.
const vectors = '../shared/data/jcs';
test.skipIf(!existsSync(vectors))('digests agree with the RFC 8785 vectors', () => {
  const names = readdirSync(join(vectors, 'input'));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const [input, output] = ['input', 'output'].map((folder) => readFileSync(join(vectors, folder, name)));
    for (const file of [input, output]) expect(digestOf(JSON.parse(file.toString())), name).toBe(sha256(output));
  }
});
