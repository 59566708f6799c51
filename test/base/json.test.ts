import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { quote } from '../../src/base/errors';
import { frozenJson, jsonEqual, readJson, thaw } from '../../src/base/json';

describe('values on their way into the world', () => {
  const circular: any = {};
  circular.self = circular;
  test.each([
    [{ a: { b: undefined } }, 'x.a.b is undefined'],
    [{ a: [1, Number.NaN] }, 'x.a[1] is NaN'],
    [{ 'odd key': Infinity }, 'x["odd key"] is Infinity'],
    [{ a: new Array(2) }, 'x.a[0] is undefined'],
    [{ a: new Date(0) }, 'x.a is an instance of "Date"'],
    [{ a: new Map() }, 'x.a is an instance of "Map"'],
    [{ a: new (class Unit {})() }, 'x.a is an instance of "Unit"'],
    [{ a: 1n }, 'x.a is 1,'],
    [{ a() {} }, 'x.a is a function'],
    [circular, 'is circular or nests more than 64 deep'],
  ])('case %# is refused by path', (value, message) => {
    expect(() => frozenJson(value, 'x')).toThrow(message);
  });

  test('-0 becomes 0', () => {
    expect(Object.is(frozenJson({ a: -0 }, 'x').a, 0)).toBe(true);
  });

  test('a value that doubles at every level is refused by size, not walked', () => {
    let value: any = 0;
    for (let i = 0; i < 60; i++) value = [value, value];
    expect(readJson(value, 'x', { size: 1000, depth: 64 })).toEqual({
      problem: expect.stringContaining('past the size limit'),
    });
  });

  test('a copy equals its source, survives JSON and leaves the source unfrozen', () => {
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 4 }), (random) => {
        const source = JSON.parse(`{"__proto__":${JSON.stringify(random)}}`);
        const copy = frozenJson(source, 'x');
        expect(Object.keys(copy)).toEqual(['__proto__']);
        expect(jsonEqual(copy, source) && jsonEqual(thaw(copy), source)).toBe(true);
        expect(jsonEqual(JSON.parse(JSON.stringify(copy)), copy)).toBe(true);
        expect([Object.isFrozen(source), Object.isFrozen(copy)]).toEqual([false, true]);
      }),
    );
  });
});

test('quoted text cannot steer a terminal, and is cut short', () => {
  expect(quote('a\u001b[2J\u009b\u202e')).toBe('"a\\u001b[2J\\u009b\\u202e"');
  expect(quote('x'.repeat(10_000)).length).toBeLessThan(130);
});
