import { applyPatches, enablePatches } from 'immer';
import { expect } from 'vitest';

enablePatches();

const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Checks that the patches give the new state, that the inverse patches give the old one, and that all survive JSON. */
export function checkChange(before, { state, patches, inversePatches }) {
  expect(applyPatches(before, patches), 'the patches give the new state').toStrictEqual(state);
  expect(applyPatches(state, inversePatches), 'the inverse patches give the old state').toStrictEqual(before);

  const sent = throughJson({ before, state, patches, inversePatches });
  expect(sent, 'states and patches survive JSON').toStrictEqual({ before, state, patches, inversePatches });
  expect(applyPatches(sent.before, sent.patches), 'the patches apply after JSON').toStrictEqual(state);
  expect(applyPatches(sent.state, sent.inversePatches), 'the inverse patches apply after JSON').toStrictEqual(before);
}
