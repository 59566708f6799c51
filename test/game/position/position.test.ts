import { describe, expect, test } from 'vitest';
import { at, createMatch, createReplay, isBlank, liveView, recheckTranscript, resumeMatch } from 'waygate';
import { hashLine } from '../../../src/history/format';
import { expedition, run, viaJson } from './fixture';

const game = expedition();
const piece = (id, cell?, more = {}) => ({ entity: { id }, ...(cell && { at: cell }), ...more });
const ship = (id, cell?) => piece(id, cell, { entity: { id, kind: 'ship' } });
const play = (state, ...writes) => writes.reduce((now, write) => game.step(now, run('north', ...write)).state, state);

describe('a position', () => {
  test('is read by name, and comes back as it was written', () => {
    const position = {
      seats: ['north', 'south'],
      containers: {
        deck: [piece('bottom'), piece('top', null, { revealedTo: ['south'] })],
        field: [piece('knight', [1, 0], { mount: 'raft' }), ship('raft', [1, 0])],
        'hold/raft': [piece('cargo')],
        market: [piece('gem', 'right')],
      },
      vars: { round: 3, weather: 'fair' },
      seatVars: { north: { plan: 'wait' }, south: { plan: null } },
      secrets: { motto: 'onward' },
      resources: { bank: 0, gold: { north: 9, south: 3 } },
      turn: { seat: 'south', number: 7 },
      gates: { door: true },
      signals: { door: true },
      triggers: { alarm: true },
      portals: [{ id: 'rift', from: at('field', [0, 3]), to: { container: 'deck' }, toll: { gold: 1 } }],
    };
    const state = game.init({ position });
    expect(game.positionOf(state)).toEqual(position);
    expect(game.contents(state, 'deck')).toEqual(['bottom', 'top']);
    expect(game.view(state, 'south')).toMatchObject({
      turn: position.turn,
      containers: { deck: { entities: { top: {} } }, field: { pieces: { knight: { mount: 'raft', cells: [] } } } },
    });
    expect(Object.isFrozen(position.containers.deck[0].entity)).toBe(false);
  });

  test('gives whatever it leaves out its first value, and runs no setup', () => {
    const state = game.init({
      seats: ['east', 'west'],
      position: { vars: { round: 2 }, resources: { gold: { west: 0 } } },
    });
    expect(game.positionOf(state)).toEqual({
      seats: ['east', 'west'],
      vars: { round: 2, weather: 'fair' },
      seatVars: { east: { plan: null }, west: { plan: null } },
      secrets: { motto: '' },
      resources: { bank: 5, gold: { east: 3, west: 0 } },
      turn: { seat: 'east', number: 1 },
    });
  });

  test('sets off no portal, plate or trigger', () => {
    const field = [{ entity: { id: 'a', owner: 'north' }, at: [3, 0] }, piece('b', [1, 1])];
    const view = game.view(game.init({ position: { containers: { field } } }), null);
    expect(Object.keys(view.containers.field.pieces)).toEqual(['a', 'b']);
    expect(view).toMatchObject({ gates: { door: false }, triggers: { alarm: false }, vars: { weather: 'fair' } });
  });

  test('is the same text however the situation was reached', () => {
    const start = game.init({ position: {} });
    const [a, b] = ['a', 'b'].map((id, x) => ['spawn', { id, z: 1, m: 2 }, at('field', [x, 0])]);
    const rift = { id: 'rift', from: at('field', [0, 3]), to: 'deck' };
    const straight = play(start, a, b, ['openPortal', rift]);
    const roundabout = play(
      game.init({ position: {} }),
      ['spawn', { id: 'gone' }, 'deck'],
      b,
      ['newId'],
      a,
      ['remove', 'gone'],
      ['openPortal', { ...rift, bidirectional: false }],
    );
    expect(roundabout.entities).not.toEqual(straight.entities);
    expect(JSON.stringify(game.positionOf(roundabout))).toBe(JSON.stringify(game.positionOf(straight)));
  });

  test('says which garrisons an entity has, if it has changed since it was spawned', () => {
    const field = [
      { ...piece('wreck', [0, 0]), garrisons: ['hold'] },
      { ...ship('model', [1, 0]), garrisons: [] },
    ];
    const state = game.init({ position: { containers: { field } } });
    expect(Object.keys(game.view(state, null).containers).filter((id) => id.includes('/'))).toEqual(['hold/wreck']);
    expect(game.positionOf(state).containers.field).toEqual(field.toReversed());
  });

  const portal = { id: 'p', from: 'deck', to: 'market' };
  test.each([
    [null, 'position: expected an object'],
    [[], 'position: expected an object'],
    [{ varz: {} }, 'position.varz: there is no such key'],
    [{ vars: { round: undefined } }, 'position.vars.round is undefined'],
    [{ vars: { rounds: 1 } }, 'position.vars.rounds: there is no such key'],
    [{ vars: null }, 'position.vars: expected an object'],
    [JSON.parse('{ "secrets": { "__proto__": 1 } }'), 'position.secrets["__proto__"]: there is no such key'],
    [{ seats: ['north'] }, 'position.seats: expected 2 to 4 seats'],
    [{ seats: ['north', 'east'], seatVars: { west: {} } }, 'position.seatVars.west: '],
    [{ seatVars: { west: { plot: 1 } } }, 'position.seatVars.west.plot: '],
    [{ resources: { gold: 3 } }, 'position.resources.gold: expected an object'],
    [{ resources: { gold: { east: 10 } } }, 'position.resources.gold.east: expected a whole number from 0 to 9'],
    [{ resources: { bank: { east: 1 } } }, 'position.resources.bank: expected a whole number from 0 up'],
    [{ turn: { seat: 'up' } }, 'position.turn.seat: '],
    [{ turn: { seat: 'east', number: 0 } }, 'position.turn.number: '],
    [{ outcome: { winners: ['up'] } }, 'position.outcome.winners[0]: '],
    [{ outcome: { winners: [], reason: 1 } }, 'position.outcome.reason: '],
    [{ gates: { door: 'open' } }, 'position.gates.door: '],
    [{ signals: { alarm: true } }, 'position.signals.alarm: '],
    [{ portals: [portal, portal] }, 'position.portals[1].id: '],
    [{ portals: [{ ...portal, id: 'recall' }] }, 'position.portals[0].id: '],
    [{ portals: [{ ...portal, to: at('field', [9, 9]) }] }, 'position.portals[0].to '],
    [{ portals: [{ ...portal, gate: 'dor' }] }, 'position.portals[0]: '],
    [{ seats: ['north', 'east'], portals: [{ ...portal, to: 'westHand' }] }, 'position.portals[0].to: '],
    [
      { seats: ['north', 'east'], containers: { westHand: [] } },
      'position.containers.westHand: the seat "west" is not in play',
    ],
    [
      { seats: ['north', 'east'], containers: { deck: [{ entity: { id: 'a', owner: 'west' } }] } },
      'position.containers.deck[0].entity: its owner',
    ],
  ])('%j is refused, naming the path', (position, message) => {
    expect(() => game.init({ position })).toThrow(`waygate: ${message}`);
  });

  test.each([
    [{ dekc: [] }, '.dekc: expected one of'],
    [{ hold: [] }, '.hold: expected one of'],
    [{ deck: {} }, '.deck: expected a list'],
    [{ deck: [{ id: 'a' }] }, '.deck[0].id: there is no such key'],
    [{ deck: [{ entity: { id: 1 } }] }, '.deck[0].entity: expected an entity'],
    [{ deck: [piece('a', [0, 0])] }, '.deck[0].at: '],
    [{ deck: [piece('a', null, { revealedTo: ['up'] })] }, '.deck[0].revealedTo[0]: '],
    [{ deck: [piece('a')], market: [piece('a', 'left')] }, '.market[0].entity.id: there is already an entity "a"'],
    [{ deck: Array.from({ length: 21 }, (_, i) => piece(`${i}`)) }, '.deck[20]: "20" does not fit'],
    [{ market: [piece('a')] }, '.market[0].at: '],
    [{ market: [piece('a', 'left'), piece('b', 'left')] }, '.market[1]: "b" does not fit'],
    [{ field: [piece('a', [3, 3])] }, '.field[0].at: '],
    [
      {
        field: [
          piece('a', [1, 0]),
          {
            entity: {
              id: 'b',
              footprint: [
                [0, 0],
                [1, 0],
              ],
            },
            at: [0, 0],
          },
        ],
      },
      '.field[1]: "b" does not fit',
    ],
    [{ field: [piece('a', [2, 2])] }, '.field[0].at: the gate "door" is closed'],
    [{ field: [piece('a', [0, 0], { mount: 'a' })] }, '.field[0].mount: '],
    [{ field: [piece('a', [0, 0], { mount: 'b' }), piece('b', [1, 0])] }, '.field[0].mount: '],
    [{ 'hold/a': [], field: [piece('a', [0, 0])] }, '["hold/a"]: no entity "a" has this garrison'],
    [{ 'hold/a': [ship('a')] }, '["hold/a"][0]: a host cannot be in a garrison'],
    [{ 'hold/a': [piece('b'), piece('c')], deck: [ship('a')] }, '["hold/a"][1]: "c" does not fit'],
  ])('with the containers %j is refused, naming the path', (containers, message) => {
    expect(() => game.init({ position: { containers } })).toThrow(`waygate: position.containers${message}`);
  });
});

test('suppose makes blanks that no id in the view collides with, and refuses what is not a view', () => {
  const blanks = (state) => game.contents(game.suppose(game.view(state, 'north')), 'deck');
  const [id] = blanks(game.init());
  expect([id, 'c0'].map(isBlank)).toEqual([true, false]);
  expect(blanks(game.init({ position: { containers: { northHand: [piece(id)], deck: [piece('a')] } } }))).not.toContain(
    id,
  );
  for (const wrong of [undefined, game.init()]) expect(() => game.suppose(wrong)).toThrow('takes a view');
});

test('suppose leaves a live view fit to take deltas', () => {
  const state = game.init();
  const live = liveView(game.view(state, 'north'));
  game.suppose(live.view);
  const step = game.step(state, run('north', 'move', 'scout', at('field', [1, 0])));
  live.apply(game.delta(step, 'north'));
  expect(live.view).toEqual(game.view(step.state, 'north'));
  const parsed = viaJson(live.view);
  game.suppose(parsed);
  expect(Object.isFrozen(parsed.vars)).toBe(false);
});

describe('a match from a position', () => {
  const position = { containers: { deck: [piece('a'), piece('b')] } };
  const continues = 'ab'.repeat(32);

  test('records it, says so in a recheck, and resumes and replays', () => {
    const match = createMatch(game, { seats: 2, position });
    match.dispatch(run('north', 'shuffle', 'deck'));
    const text = match.transcript();
    expect(JSON.parse(text.split('\n')[0]).position).toEqual(position);
    expect(recheckTranscript(game, text)).toMatchObject({ ok: true, state: match.state, fromPosition: {} });
    expect(resumeMatch(game, text).state).toEqual(match.state);
    expect(game.contents((createReplay(game, text) as any).replay.state, 'deck')).toEqual(['a', 'b']);
  });

  test('may name the digest that it continues, and nothing else', () => {
    const text = createMatch(game, { position, continues }).transcript();
    expect(recheckTranscript(game, text)).toMatchObject({ fromPosition: { continues } });
    expect(() => createMatch(game, { continues })).toThrow('goes with a position');
    expect(() => createMatch(game, { position, continues: 'the old one' })).toThrow('continues takes the digest');
  });

  test.each([
    [{ position: { vars: { nope: 1 } } }, 'rules_changed'],
    [{ position: {} }, 'rules_changed'],
    [{ position: 7 }, 'malformed'],
    [{ continues: '\u001b[2J' }, 'malformed'],
    [{ format: 1 }, 'malformed'],
  ])('does not recheck with %j in its header', (change, code) => {
    const { hash: _, ...header } = JSON.parse(createMatch(game, { position }).transcript().split('\n')[0]);
    expect(recheckTranscript(game, `${hashLine('', { ...header, ...change }).text}\n`)).toMatchObject({ code });
  });
});
