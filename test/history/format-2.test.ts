import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createReplay, loadSnapshot, recheckTranscript, resumeMatch } from 'waygate';
import expedition from '../../golden/format-2/game';
import { recheckSealed } from '../../src/client/fairness';

// These files stand for the ones that users have kept. If they stop holding, the code is wrong, not the files.
const game: any = expedition;
const frozen = (path) => readFileSync(new URL(`../../golden/format-2/${path}`, import.meta.url), 'utf8');
const stateIn = (path) => (loadSnapshot(game, frozen(path)) as any).state;
const replayOf = (path) => (createReplay(game, frozen(path)) as any).replay;

const MATCH_DIGEST = 'ca12d5b0524d5615fc2e4288acb47f7f30e5adc9bbf0143eafe7f20d320479c4';
const HOST_KEY = 'bddf1ad728c426a706c8850dc927f97d348f43891c9f1d3b1459a59d0d6eae4a';

describe.each([
  { file: 'match.jsonl', steps: 22, digest: MATCH_DIGEST },
  { file: 'continued.jsonl', steps: 3, digest: '037e206b4745ec7ac7347e8cbc484cff00581e8b015c6fdacd4e9e18998ad31a' },
  { file: 'hosted.jsonl', steps: 6, digest: '2c4c1ccedeba8de17dbe7c0ccd2dbe0764c3f7e5603cded57d24939358add17e' },
])('the frozen $file', ({ file, steps, digest }) => {
  test('rechecks', () => {
    expect(recheckTranscript(game, frozen(file))).toMatchObject({ ok: true, steps, digest });
  });

  test('opens in a replay, whose every state passes the check', () => {
    const replay = replayOf(file);
    for (let step = 0; step <= steps; step++) expect(game.check(replay.seek(step))).toBeUndefined();
  });
});

test('the snapshots are states of the match, with an order sealed and a prompt waiting', () => {
  const replay = replayOf('match.jsonl');
  expect(stateIn('sealed.snapshot.json')).toEqual(replay.seek(4));
  expect(stateIn('prompt.snapshot.json')).toEqual(replay.seek(22));
  expect(game.waitingOn(stateIn('sealed.snapshot.json'))).toEqual(['north', 'east']);
  expect(game.view(stateIn('prompt.snapshot.json'), 'south').prompt.context).toEqual({ to: 'north' });
});

test('the match plays on to where the one that continues it ended', () => {
  const continued: any = recheckTranscript(game, frozen('continued.jsonl'));
  expect(continued.fromPosition).toEqual({ continues: MATCH_DIGEST });

  const match = resumeMatch(game, frozen('match.jsonl'));
  const lines = frozen('continued.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const { action } of lines.filter(({ kind }) => kind === 'action')) expect(match.dispatch(action).ok).toBe(true);
  expect(game.positionOf(match.state)).toEqual(game.positionOf(continued.state));
  expect(match.state.outcome).toMatchObject({ winners: ['south'], scores: { north: 1, south: 2 } });
});

// A host signs for what it showed each seat, so this also pins the shape of views and deltas.
test("the hosted match bears its host's signature", async () => {
  expect(await recheckSealed(game, [frozen('hosted.jsonl')], HOST_KEY)).toMatchObject({ ok: true });
});
