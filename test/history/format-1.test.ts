import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { at, createReplay, loadSnapshot, recheckTranscript, resumeMatch } from 'waygate';
import heist from '../../golden/format-1/heist/game';
import siege from '../../golden/format-1/siege/game';
import { ferry } from './fixture';

// These files stand for the ones that users have kept. If they stop holding, the code is wrong, not the files.
const frozen = (path) => readFileSync(new URL(`../../golden/format-1/${path}`, import.meta.url), 'utf8');

describe.each<any>([
  { folder: '.', game: ferry, steps: 16, digest: '543f8cbb4560bdd8a741f5d5bfe4e0ca81e6e08ce54ecab57a416c563fc3b928' },
  {
    folder: 'siege',
    game: siege,
    steps: 21,
    digest: 'e005db40af256c8dc3d8aa0a20c6da2a56e02aba9677d0ebc257fba34123803d',
  },
  {
    folder: 'heist',
    game: heist,
    steps: 24,
    digest: '1c4c642c196b0e125680bfd0886a1a6b9593ba7fc2b32e5c6f9465b7fb9c870c',
  },
])('the frozen files of $game.id', ({ folder, game, steps, digest }) => {
  const transcript = frozen(`${folder}/transcript.jsonl`);
  const snapshot = (): any => loadSnapshot(game, frozen(`${folder}/snapshot.json`));

  test('recheck, and end in the snapshot', () => {
    expect(recheckTranscript(game, transcript)).toEqual({ ok: true, state: snapshot().state, steps, digest });
  });

  test('open in a replay, whose every state passes the check', () => {
    const { replay }: any = createReplay(game, transcript);
    for (let step = 0; step <= steps; step++) expect(game.check(replay.seek(step))).toBeUndefined();
    expect(replay.state).toEqual(snapshot().state);
  });
});

test('the ferry ends as it did, and resumes with its undo history', () => {
  const match = resumeMatch(ferry, frozen('transcript.jsonl'));
  const { state } = match;
  expect(state.outcome).toEqual({ winners: ['south'] });
  expect(ferry.contents(state, 'southHand')).toEqual(['miller']);
  expect(ferry.contents(state, 'hold/boat')).toEqual(['pilot']);
  expect(ferry.locationOf(state, 'scout')).toEqual({ container: 'marsh', coord: [-2, 0] });
  expect(match.undo()).toMatchObject({ ok: true, state: { outcome: null } });
});

// The digests are those that the release which wrote the files gives after the same actions.
test.each<any>([
  {
    game: siege,
    actions: [
      { type: 'move', seat: 'south', payload: { id: 'ogre', to: at('yard', [6, 2]) } },
      { type: 'travel', seat: 'north', payload: { id: 'scout', goal: at('cave', [-3, 2]), most: 3 } },
    ],
    digest: 'b2620a17a57e7c4ccc2d9670771a5eb699e88d952b936517095bd384ccaef4f8',
  },
  {
    game: heist,
    actions: [
      { type: 'roll', seat: 'north' },
      { type: 'note', seat: 'north', payload: 'four' },
    ],
    digest: '0cf35e2115fdad356eeebd206dd94a28bda0a34b524bf18f3d7ecdb842119285',
  },
])('$game.id plays on as it would have', ({ game, actions, digest }) => {
  const match = resumeMatch(game, frozen(`${game.id}/transcript.jsonl`));
  let { state }: any = loadSnapshot(game, frozen(`${game.id}/snapshot.json`));
  for (const action of actions) {
    expect(match.dispatch(action).ok).toBe(true);
    state = game.step(state, action).state;
  }
  expect(state).toEqual(match.state);
  expect(recheckTranscript(game, match.transcript()).ok).toBe(true);
  expect(JSON.parse(match.transcript().trimEnd().split('\n').at(-1)!).stateDigest).toBe(digest);
});
