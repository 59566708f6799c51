import { expect, test } from 'vitest';
import { defineGame, recheckTranscript, referee } from 'waygate';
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
  const tracks = dataOf(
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
      expect(tracks[i].deltas[index].events).toEqual(game.delta(steps[index], viewer).events);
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
  expect(dataOf(page)).toHaveLength(1);
});

test("a seat's page keeps its own events, and the fixtures that it saw", () => {
  const tracks = dataOf(replayPage(keep, keepText, { seat: 'north' }));
  const { outline } = tracks[0];
  expect(tracks[0].deltas.slice(0, 3).map(({ events }) => events[0].id)).toEqual(['knight', null, 'squire']);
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
  expect(dataOf(page)[0].outline.id).toBe(MARKUP);
  expect(Object.keys(dataOf(page)[0].view.containers)).toContain('__proto__');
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

test('viewing as a seat has the outline and the deeds of its own file', () => {
  const [whole, north] = dataOf(replayPage(keep, keepText));
  const [own] = dataOf(replayPage(keep, keepText, { seat: 'north' }));
  expect(whole.outline).toEqual(keep.outline());
  expect(north.outline).toEqual(own.outline);
  expect(north.outline).not.toEqual(whole.outline);
  expect(own.deltas.map(({ deed }) => deed)).toEqual([
    { kind: 'action', seat: 'north', type: 'march', payload: { id: 'knight', to: [2, 0] } },
    { kind: 'other', seat: 'south' },
    { kind: 'action', seat: 'north', type: 'march', payload: { id: 'squire', to: [0, 2] } },
    { kind: 'turn', seat: null },
  ]);
});

const tally = (step) =>
  defineGame({
    id: 'tally',
    version: 1,
    seats: ['a', 'b', 'c'],
    turns: true,
    containers: {},
    vars: { sum: 0 },
    secrets: { mark: 0 },
    actions: {
      add: { anyTurn: true, run: (tx) => tx.setVar('sum', tx.vars.sum + step) },
      plot: (tx) => tx.setSecret('mark', 1),
    },
  });

test("a seat's file does not tell who acted out of turn, or count a step that it did not notice", () => {
  const game = tally(1);
  const pageOf = (...actions) => replayPage(game, record(game, actions), { seat: 'c' }).html;
  const page = pageOf({ type: 'add', seat: 'a' });
  expect(pageOf({ type: 'plot', seat: 'a' }, { type: 'add', seat: 'b' })).toBe(page);
  expect(dataOf({ html: page })[0].notes).toEqual([expect.stringContaining('numbers may differ')]);
});

test('each viewer is told from which of its own steps a replay is unverified, and that it is cut short', () => {
  const text = record(tally(1), [
    { type: 'plot', seat: 'a' },
    { type: 'add', seat: 'a' },
  ]);
  expect(dataOf(replayPage(tally(2), text)).map(({ unverifiedFrom }) => unverifiedFrom)).toEqual([2, 2, 2, 2, 2]);
  const notesOf = (game, transcript) => dataOf(replayPage(game, transcript, { seat: 'c' }))[0].notes.slice(0, -1);
  expect(notesOf(tally(2), text)).toEqual([expect.stringContaining('From step 1 on')]);
  expect(notesOf(tally(1), text.slice(0, -20))).toEqual([expect.stringContaining('cut short')]);
});

test.each([
  [{ colours: {} }, /no option "colours"/],
  [{ boards: { b: { turnedFor: 'a' } } }, /must be a list/],
  [{ title: 3 }, /presentation.title must be a string/],
  [{ labels: { a: 1 } }, /"a" in presentation.labels/],
  [{ colors: { a: 'url(x)' } }, /#rrggbb/],
])('the presentation %j is refused', (presentation, message) => {
  const definition = { id: 'g', version: 1, seats: ['a'], containers: {}, actions: {}, presentation };
  expect(() => defineGame(definition)).toThrow(message);
});
