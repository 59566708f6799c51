import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadSnapshot, recheckTranscript, resumeMatch } from 'waygate';
import { ferry } from './fixture';

// These files stand for the ones that users have kept. If they stop holding, the code is wrong, not the files.
const frozen = (name) => readFileSync(new URL(`../../golden/format-1/${name}`, import.meta.url), 'utf8');
const DIGEST = '543f8cbb4560bdd8a741f5d5bfe4e0ca81e6e08ce54ecab57a416c563fc3b928';

test('the frozen transcript holds, and ends in the frozen snapshot', () => {
  const { state }: any = loadSnapshot(ferry, frozen('snapshot.json'));
  expect(recheckTranscript(ferry, frozen('transcript.jsonl'))).toEqual({ ok: true, state, steps: 16, digest: DIGEST });
  expect(state.outcome).toEqual({ winners: ['south'] });
  expect(ferry.contents(state, 'southHand')).toEqual(['miller']);
  expect(ferry.contents(state, 'hold/boat')).toEqual(['pilot']);
  expect(ferry.locationOf(state, 'scout')).toEqual({ container: 'marsh', coord: [-2, 0] });
});

test('it resumes with its undo history', () => {
  const match = resumeMatch(ferry, frozen('transcript.jsonl'));
  expect(match.undo('south')).toMatchObject({ ok: true, state: { outcome: null } });
});
