import { expect, test } from 'vitest';
import { createReplay, exportSeatReplay } from 'waygate';
import { ferry, north, play, played, SCRIPT, walk } from './fixture';

const text = played().transcript();

test('seeks between any two steps without running a rule', () => {
  const states = Array.from({ length: 17 }, (_, step) => played({}, SCRIPT.slice(0, step)).state);
  const game = { ...ferry };
  const { replay }: any = createReplay(game, text);
  game.step = game.init = undefined;
  expect([replay.length, replay.step, replay.state]).toEqual([16, 0, states[0]]);
  for (let from = 0; from <= 16; from++) {
    for (let to = from; to <= 16; to++)
      expect([replay.seek(to), replay.seek(from)]).toEqual([states[to], states[from]]);
  }
  expect(replay.view('south')).toEqual(ferry.view(states[16], 'south'));
  for (const step of [-1, 17, 0.5, '1']) expect(() => replay.seek(step)).toThrow('steps 0 to 16');
});

test('an entry says what its step did', () => {
  const { replay }: any = createReplay(ferry, text);
  expect(replay.entry(3)).toMatchObject({ kind: 'undo', seat: 'north', action: null, events: [] });
  expect(replay.entry(5)).toMatchObject({ kind: 'action', seat: 'north', action: walk(3, 0) });
  expect(replay.entry(5).events.map(({ type }) => type)).toContain('transit');
  expect(() => replay.entry(0)).toThrow('steps 1 to 16');
});

test('takes an empty or a torn transcript, and refuses an edited one', () => {
  expect(createReplay(ferry, played({}, []).transcript())).toMatchObject({ replay: { length: 0 }, warnings: [] });
  expect(createReplay(ferry, text.slice(0, -250))).toMatchObject({
    replay: { length: 15 },
    warnings: [expect.any(String)],
  });
  const edited = text.replace('Fähre', 'Faehre');
  for (const result of [createReplay(ferry, edited), exportSeatReplay(ferry, edited, null)]) {
    expect(result).toMatchObject({ ok: false, code: 'edited', step: 8 });
  }
});

test.each(['north', 'south', null])('the export for %s is what its subscriber was sent', (seat) => {
  const match = played({}, []);
  const deltas: any[] = [];
  const { view } = match.subscribe(seat, ({ patches, events }) => deltas.push({ patches, events }));
  const exported = exportSeatReplay(ferry, play(match, SCRIPT).transcript(), seat);
  expect(JSON.parse(JSON.stringify(exported))).toEqual({ ok: true, game: 'ferry', version: 1, seat, view, deltas });
});

test("an export does not depend on the seed, on another's hand or on steps that the seat did not see", () => {
  const bytes = (seat, seed, moves) =>
    JSON.stringify(exportSeatReplay(ferry, played({ seed }, moves).transcript(), seat));
  const [plain, busy] = [[north('draw')], [north('note', 'a'), ['undo'], north('draw'), north('note', 'b')]];
  expect(bytes('south', 'a', plain)).toBe(bytes('south', 'b', busy));
  expect(bytes('north', 'a', plain)).not.toBe(bytes('north', 'b', busy));
  expect(() => exportSeatReplay(ferry, text, 'sooth')).toThrow('no seat "sooth"');
});
