import { describe, expect, test } from 'vitest';
import {
  applyDelta,
  at,
  createMatch,
  deck,
  exportSeatReplay,
  garrison,
  perSeat,
  recheckTranscript,
  referee,
  resumeMatch,
} from 'waygate';
import { expedition, run } from './fixture';

const game = expedition();
const headerOf = (match) => JSON.parse(match.transcript().split('\n')[0]);

describe('seats', () => {
  test('are all in play, or the first so many, or those named, in the order of the game', () => {
    const inPlay = (seats) => game.view(game.init({ seats }), null).seats;
    expect(inPlay(undefined)).toEqual(['north', 'east', 'south', 'west']);
    expect(inPlay(3)).toEqual(['north', 'east', 'south']);
    expect(inPlay(['west', 'east'])).toEqual(['east', 'west']);
    expect(game.init({ seed: 's', seats: 4 })).toEqual(game.init({ seed: 's' }));
    expect(game.minSeats).toBe(2);
  });

  test.each([
    [1, 'seats: expected 2 to 4 seats, not 1'],
    [5, 'seats: expected 2 to 4 seats, not 5'],
    [2.5, 'seats: expected'],
    ['2', 'seats: expected'],
    [null, 'seats: expected'],
    [['north'], 'seats: expected 2 to 4 seats'],
    [['north', 'up'], 'seats[1]: expected one of'],
    [['north', 'north'], 'seats[1]: "north" is listed twice'],
  ])('%j are refused', (seats, message) => {
    expect(() => game.init({ seats })).toThrow(message);
    expect(() => createMatch(game, { seats } as any)).toThrow(message);
  });

  test('cannot be fewer in a game that has no minSeats', () => {
    expect(() => expedition({ minSeats: undefined }).init({ seats: 3 })).toThrow('expected 4 seats');
    for (const minSeats of [0, 5, 1.5]) expect(() => expedition({ minSeats })).toThrow('minSeats');
  });

  const state = game.init({ seats: ['east', 'south'] });

  test('that are not in play leave no trace in a view, and have none', () => {
    for (const viewer of ['east', null, referee])
      expect(JSON.stringify(game.view(state, viewer))).not.toMatch(/north|west/);
    expect(() => game.view(state, 'north')).toThrow('not in play');
    expect(() => createMatch(game, { seats: 2 }).subscribe('west', () => {})).toThrow('not in play');
    const step = game.step(state, run('east', 'gain', { gold: 1 }));
    expect(() => game.delta(step, 'north')).toThrow('not in play');
    expect(applyDelta(game.view(state, 'south'), game.delta(step, 'south'))).toEqual(game.view(step.state, 'south'));
  });

  test.each([
    [['spawn', { id: 'x', owner: 'north' }, at('field', [2, 0])], 'invalid_entity'],
    [['move', 'scout', 'northHand'], 'unknown_container'],
    [['move', 'scout', at('westCamp', [0, 0])], 'unknown_container'],
    [['endTurn', 'west'], 'unknown_seat'],
  ])('that are not in play get nothing from %j', (write, code) => {
    const result = game.step(state, run('east', ...write));
    expect((result.fizzled ?? result).code).toBe(code);
  });

  test('that are not in play cannot be reached by a portal', () => {
    const onTrail = run('east', 'move', 'scout', at('field', [0, 1]));
    const withWest = game.init({ seats: ['east', 'west'] });
    expect(game.locationOf(game.step(withWest, onTrail).state, 'scout').container).toBe('westCamp');
    const step = game.step(state, onTrail);
    expect(game.locationOf(step.state ?? state, 'scout').container).toBe('field');
    expect(game.route(state, 'scout', at('field', [0, 3])).map(({ restsAt }) => restsAt.container)).not.toContain(
      'westCamp',
    );
    expect(game.check({ ...game.step(withWest, onTrail).state, seats: ['east', 'south'] })).toMatch('not in play');
  });
});

describe('perSeat', () => {
  test('gives each seat a container of its own, which ownerHand() finds', () => {
    const state = game.init({ seats: 2 });
    const { containers } = game.view(state, 'east');
    expect(Object.keys(containers).join()).toBe(
      'deck,eastCamp,eastHand,eastVault,field,market,northCamp,northHand,northVault',
    );
    expect([containers.eastVault.order, containers.northVault.order]).toEqual([[], null]);
    const moved = (...write) => game.step(state, run('north', 'move', 'scout', ...write)).state;
    expect(game.locationOf(moved(at('field', [3, 0])), 'scout').container).toBe('northHand');
    expect(['northCamp', 'eastCamp'].map((id) => game.contents(moved(at('eastCamp', [1, 0])), id))).toEqual([
      [],
      ['scout'],
    ]);
    expect(game.outline().containers.map(({ id }) => id)).toContain('westCamp');
  });

  test.each([
    [{ deck: perSeat(deck()), northDeck: deck() }, 'a second container with the id "northDeck"'],
    [{ hold: perSeat(garrison({ of: () => true }) as any) }, 'perSeat needs a board or a zone'],
    [{ deck: perSeat((() => undefined) as any) }, 'perSeat needs a board or a zone'],
    [{ deck: perSeat(deck as any) }, 'must be an object'],
  ])('refuses a mistake: %#', (containers, message) => {
    expect(() => expedition({ containers })).toThrow(message);
  });
});

describe('options', () => {
  test('reach setup with their defaults', () => {
    const dealt = (options) => game.contents(game.init({ options }), 'westHand').length;
    expect([undefined, {}, { cards: 3 }].map(dealt)).toEqual([1, 1, 3]);
    expect(game.optionsSchema['~standard'].validate({}).value).toEqual({ cards: 1, motto: '' });
  });

  test.each([
    [{ cards: 4 }, 'options.cards: '],
    [{ crads: 1 }, 'crads'],
    [{ cards: Number.NaN }, 'options.cards is NaN'],
    [null, 'options: '],
  ])('%j are refused, and no line is written', (options, message) => {
    const lines: string[] = [];
    expect(() => createMatch(game, { options, onLine: (line) => lines.push(line) })).toThrow(message);
    expect(lines).toEqual([]);
  });

  test('are refused by a game that declares none, and with a position', () => {
    expect(() => expedition({ options: undefined }).init({ options: {} })).toThrow('takes no options');
    expect(() => game.init({ options: {}, position: {} })).toThrow('options are for setup');
  });

  test('are in the header with the seats, only when used, and in nothing that a seat gets', () => {
    expect(Object.keys(headerOf(createMatch(game, { seats: 4 })))).not.toEqual(
      expect.arrayContaining([expect.stringMatching(/seats|options|position/)]),
    );
    const match = createMatch(game, { seats: 2, options: { motto: 'swordfish' } });
    match.dispatch(run('north', 'endTurn'));
    expect(headerOf(match)).toMatchObject({ seats: ['north', 'east'], options: { motto: 'swordfish' } });
    const verdict = recheckTranscript(game, match.transcript());
    expect(verdict).toMatchObject({ ok: true, state: match.state });
    expect(verdict).not.toHaveProperty('fromPosition');
    expect(resumeMatch(game, match.transcript()).state).toEqual(match.state);
    expect(JSON.stringify(exportSeatReplay(game, match.transcript(), 'north'))).not.toMatch('swordfish');
  });
});
