import { expect, test } from 'vitest';
import { recheckTranscript, referee } from 'waygate';
import { replayPage } from 'waygate/inspector';
import { playhead } from '../../src/pages/replay/playhead';
import { randomSteps } from '../support/random-actions';
import { randomGame } from '../support/random-game';
import { awkward, awkwardText, keep, keepText, MARKUP, record } from './games';

const jsonOf = ({ html }) => /<script type="application\/json"[^>]*>(.*?)<\/script>/s.exec(html)[1];
const dataOf = (page) => JSON.parse(jsonOf(page));

test("each track gives its viewer's view and events at every step, in any order", () => {
  const game = randomGame();
  const steps = [...randomSteps(game, 'tracks', 300)].map(({ result }) => result).filter(({ ok }) => ok);
  const { tracks } = dataOf(
    replayPage(
      game,
      record(
        game,
        steps.map(({ action }) => action),
        'tracks',
      ),
    ),
  );
  expect(steps.length).toBeGreaterThan(150);
  for (const [i, viewer] of [referee, ...game.seats, null].entries()) {
    const viewAt = playhead(tracks[i]);
    for (let n = 0; n < steps.length; n += 3) {
      const index = (n * 101) % steps.length;
      expect(viewAt(index + 1)).toEqual(game.view(steps[index].state, viewer));
      expect(tracks[i].frames[index].events).toEqual(game.delta(steps[index], viewer).events);
    }
  }
});

test.each(['north', null])('the page of %s holds nothing that it did not see', (seat) => {
  const whole = replayPage(keep, keepText).html;
  const page = replayPage(keep, keepText, { seat });
  for (const name of [
    'trap',
    'troll',
    'cargo',
    '1',
    'draw',
    'note',
    'tunnel',
    'door',
    'lever',
    'belt',
    'alarm',
    'bell',
  ]) {
    expect(whole).toContain(`secret-${name}`);
  }
  expect(page.html).not.toContain('secret');
  expect(jsonOf(page)).not.toMatch(/[0-9a-f]{32}|"record"|"trace"|"wave"|seenBy|"path":\[/);
  expect(dataOf(page).tracks).toHaveLength(1);
});

test("a seat's page keeps its own events, and the fixtures that it saw", () => {
  const { tracks, outline } = dataOf(replayPage(keep, keepText, { seat: 'north' }));
  expect(tracks[0].frames.slice(0, 3).map(({ events }) => events[0].id)).toEqual(['knight', null, 'squire']);
  expect([outline.portals, outline.gates, outline.triggers].map((list) => list.map(({ id }) => id))).toEqual([
    ['stairs', 'ferry', 'deploy'],
    ['door'],
    ['lever'],
  ]);
});

test("a seat's page is the same file whatever was hidden from it", () => {
  const play = (seed, payload) => record(keep, [{ type: 'secret-draw', seat: 'south', payload }], seed);
  const pages = (seat) =>
    new Set(['a', 'b', 'c', 'd', 'e'].map((seed) => replayPage(keep, play(seed, seed), { seat }).html));
  expect(pages('north').size).toBe(1);
  expect(pages('south').size).toBeGreaterThan(1);
});

test('game text cannot end the element that holds it', () => {
  const page = replayPage(awkward, awkwardText);
  expect(jsonOf(page)).not.toContain('<');
  expect(page.html.match(/<\/script/gi)).toHaveLength(2);
  expect(dataOf(page).game.id).toBe(MARKUP);
  expect(Object.keys(dataOf(page).tracks[0].start.containers)).toContain('__proto__');
});

test('a transcript that does not recheck gives its refusal', () => {
  const edited = keepText.replace('secret-note', 'other');
  expect(recheckTranscript(keep, edited).ok).toBe(false);
  expect(replayPage(keep, edited)).toEqual(recheckTranscript(keep, edited));
  expect(replayPage(keep, edited, { seat: 'north' })).toEqual(recheckTranscript(keep, edited));
});

test('a mistaken option throws, so that it never gives the full page', () => {
  expect(() => replayPage(keep, keepText, { seat: 'west' })).toThrow(/"west"/);
  expect(() => replayPage(keep, keepText, { viewer: 'north' })).toThrow(/no option "viewer"/);
  expect(() => replayPage(keep, keepText, 'north')).toThrow(/must be an object/);
  expect(() => replayPage(keep, keepText, { seat: referee })).toThrow(/seat/);
});

test('a transcript past the limit is refused unread', () => {
  expect(replayPage(keep, ' '.repeat(32_000_001))).toMatchObject({ ok: false, code: 'too_large' });
});
