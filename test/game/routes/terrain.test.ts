import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyDelta, at, board, graphLayout, hand, hexLayout, referee, squareLayout, visibleFrom } from 'waygate';
import { BIG, table } from '../../support/table';

const a = (x, y = 0) => at('a', [x, y]);
const WALL = { wall: true };

function field(options = {}, more: any = {}, layout: any = squareLayout({ width: 7, height: 1 })) {
  return table({
    ...more,
    containers: { a: board(layout, options), hand: hand('north') },
    setup(tx) {
      more.setup?.(tx);
      if (!tx.entity('u')) tx.spawn({ id: 'u', owner: 'north' }, a(0));
    },
  });
}

const viewOf = (t, seat: any = 'north') => t.game.view(t.state, seat).containers.a;

describe('terrain', () => {
  test('is absent from state and view until it is used, and can be taken up again', () => {
    const t = field();
    expect([t.state.terrain, viewOf(t).terrain, t.read().terrainAt(a(2))]).toEqual([undefined, undefined, null]);
    t.play((tx) => tx.setTerrain(a(2), { kind: 'bog', cost: 2 }));
    expect(t.read().terrainAt(a(2))).toEqual({ kind: 'bog', cost: 2 });
    expect(viewOf(t, null).terrain).toEqual({ '2,0': { at: [2, 0], kind: 'bog', cost: 2 } });
    t.play((tx) => tx.setTerrain(a(2), null));
    expect(viewOf(t)).not.toHaveProperty('terrain');
    expect([t.read().terrainAt(a(9)), t.read().terrainAt(at('hand', 0))]).toEqual([undefined, undefined]);
  });

  test.each([
    [{ cost: 0 }, 'its cost is 0, not a number above 0'],
    [{ cost: Infinity }, 'not a number above 0'],
    [{ walls: true }, 'no field "walls"'],
    [{ wall: 1 }, 'not true or false'],
    [undefined, 'not an object'],
  ])('%j is a mistake', (terrain: any, message) => {
    expect(() => field().attempt((tx) => tx.setTerrain(a(1), terrain))).toThrow(message);
  });

  test('lies on cells only, and no wall goes under a piece', () => {
    const t = field({}, { setup: (tx) => tx.spawn({ id: 'coin', footprint: [] }, a(3)) });
    const codes = [a(0), a(3), a(9), 'a', at('hand', 0)].map((where) => t.refusal((tx) => tx.setTerrain(where, WALL)));
    expect(codes).toEqual(['occupied', 'occupied', 'invalid_location', 'invalid_location', 'invalid_location']);
  });

  test('a wall keeps out moves, spawns, growth, portals and conveyors until it is broken', () => {
    const t = field(
      { capacity: Infinity },
      {
        portals: [{ id: 'hole', from: a(0), to: a(1), trigger: 'request' }],
        conveyors: { belt: { board: 'a', cells: [[0, 0]], directionAt: () => [1, 0] } },
        setup: (tx) => tx.setTerrain(a(1), WALL),
      },
    );
    for (const rule of [
      (tx) => tx.move('u', a(1)),
      (tx) => tx.spawn({ id: 'coin', footprint: [] }, a(1)),
      (tx) => tx.update('u', (u) => ({ ...u, footprint: BIG.slice(0, 2) })),
      (tx) => tx.transit([{ id: 'u', edgeId: 'hole' }]),
    ])
      expect(t.refusal(rule)).toBe('destination_blocked');
    t.play((tx) => tx.convey('belt'));
    expect([t.where('u'), t.game.route(t.state, 'u', a(2))]).toEqual([a(0), null]);
    t.play((tx) => tx.setTerrain(a(1), null));
    t.play((tx) => tx.convey('belt'));
    expect(t.where('u')).toEqual(a(1));
  });

  test('a board can start as solid rock, in which laying a tile writes one cell', () => {
    const rock = { kind: 'rock', wall: true };
    const layout = squareLayout({ width: 300, height: 300 });
    const t = field({ terrain: rock }, { setup: (tx) => tx.setTerrain(a(0), {}) }, layout);
    expect(t.refusal((tx) => tx.move('u', a(1)))).toBe('destination_blocked');
    expect(t.play((tx) => tx.setTerrain(a(1), { kind: 'hall' })).patches).toHaveLength(1);
    expect(t.play((tx) => tx.setTerrain(a(299, 299), {})).patches).toHaveLength(1);
    t.play((tx) => tx.setTerrain(a(299, 299), null));
    t.play((tx) => expect([tx.seen.reach('u', 9), tx.seen.empty('a')]).toEqual([[a(1)], [a(1)]]));
    expect([viewOf(t).ground, t.read().terrainAt(a(5, 5))]).toEqual([rock, rock]);
    expect(t.refusal((tx) => tx.setTerrain(a(0), null))).toBe('occupied');
  });

  test('a diagonal step does not cut the corner of a wall, unless the layout lets it', () => {
    const steps = (cutCorners) => {
      const layout = squareLayout({ width: 2, height: 2, diagonals: true, cutCorners });
      const t = field({}, { setup: (tx) => tx.setTerrain(a(1), WALL) }, layout);
      const follow = (tx) => tx.follow('u', { kind: 'walk', to: a(1, 1) });
      return [t.game.route(t.state, 'u', a(1, 1)).length, t.refusal(follow)];
    };
    expect([steps(false), steps(true)]).toEqual([
      [2, 'illegal_step'],
      [1, undefined],
    ]);
  });
});

describe('fog', () => {
  const fog = { fog: { sight: 3 } };
  const foe = (tx, where) => tx.spawn({ id: 'foe', owner: 'south' }, where);

  test('a foe behind a closed gate is hidden until it opens, and the door itself is seen', () => {
    const t = field(fog, { gates: { door: { mode: 'automatic', doorway: [a(1)] } }, setup: (tx) => foe(tx, a(2)) });
    expect([Object.keys(viewOf(t).pieces), t.game.view(t.state, 'north').gates]).toEqual([['u'], { door: false }]);
    expect(t.play((tx) => tx.signal('door', true)).look).not.toBeNull();
    expect(Object.keys(viewOf(t).pieces)).toEqual(['foe', 'u']);
    t.play((tx) => tx.signal('door', false));
    expect(Object.keys(viewOf(t, 'south').pieces)).toEqual(['foe']);
  });

  test('a diagonal wall hides what is behind it', () => {
    const layout = squareLayout({ width: 5, height: 5, diagonals: true, isWall: ([x, y]) => x + y === 4 });
    const t = field({ fog: { sight: 9 } }, { setup: (tx) => foe(tx, a(3, 2)) }, layout);
    expect(Object.values<any>(viewOf(t).lit).filter(([x, y]) => x + y >= 4)).toEqual([]);
  });

  test.each([
    [WALL, false],
    [{ wall: true, opaque: false }, true],
    [{ opaque: true }, false],
    [{ cost: 3 }, true],
  ])('past %j, a foe is seen: %s', (terrain, isSeen) => {
    const t = field(fog, { setup: (tx) => foe(tx, a(2)) });
    t.play((tx) => tx.setTerrain(a(1), terrain));
    expect([t.read().sees('north', 'foe'), t.read().sees('south', 'u')]).toEqual([isSeen, isSeen]);
  });

  test('a seat remembers a cell as it last saw it, and learns of a change only by looking', () => {
    const t = field({ fog: { sight: 1 } }, { setup: (tx) => tx.setTerrain(a(1), { kind: 'hut' }) });
    t.play((tx) => tx.move('u', a(5)));
    const burnt = t.play((tx) => tx.setTerrain(a(1), { kind: 'ash' }), 'south');
    expect(t.game.delta(burnt, 'north')).toEqual({ patches: [], events: [] });
    expect(Object.keys(viewOf(t).explored)).toEqual(['0,0', '1,0', '4,0', '5,0', '6,0']);
    expect([viewOf(t).terrain['1,0'].kind, viewOf(t, referee).terrain['1,0'].kind]).toEqual(['hut', 'ash']);
    const recall = (tx) =>
      expect([1, 2, 4].map((x) => tx.seen.terrainAt(a(x)))).toEqual([{ kind: 'hut' }, undefined, null]);
    expect(t.play(recall).look).toBeNull();
    expect(t.play((tx) => void tx.terrainAt(a(1))).look).not.toBeNull();
    expect(t.play((tx) => tx.move('u', a(0))).look).not.toBeNull();
    expect([viewOf(t).terrain['1,0'].kind, t.state.remembered.flat().filter(Boolean)]).toEqual(['ash', []]);
  });

  test('lighting an explored cell again is a look, and painting a cell in sight is none', () => {
    const t = field({ fog: { sight: 1 } });
    t.play((tx) => tx.move('u', a(1)));
    t.play((tx) => tx.move('u', a(0)));
    expect(t.attempt((tx) => tx.move('u', a(1))).look).not.toBeNull();
    expect(t.attempt((tx) => tx.setTerrain(a(1), { kind: 'road' })).look).toBeNull();
    expect(t.attempt((tx) => tx.setTerrain(a(0), WALL))).toMatchObject({ ok: false, code: 'occupied' });
  });

  test('a change of terrain reaches a piece that sees further than the board', () => {
    const layout = squareLayout({ width: 20, height: 20 });
    const setup = (tx) => tx.spawn({ id: 'u', owner: 'north', sight: 6 }, a(0));
    const t = field({ fog: { sight: 1 } }, { setup }, layout);
    t.play((tx) => tx.setTerrain(a(5), WALL));
    expect(viewOf(t).lit).not.toHaveProperty('6,0');
    expect(t.game.check({ ...t.state, farthestSight: 5 })).toMatch('farthestSight');
  });

  test('a check finds a piece in a wall, and sight that ignores one', () => {
    const t = field(fog);
    const withWall = (cell) => ({
      ...t.state,
      terrain: [Array.from({ length: 128 }, (_, i) => (i === cell ? WALL : null))],
    });
    expect([0, 1, 6, 7].map((cell) => t.game.check(withWall(cell)))).toEqual([
      expect.stringMatching('cannot be where it is'),
      expect.stringMatching('sight of cell'),
      undefined,
      expect.stringMatching('"terrain"'),
    ]);
  });

  const square = squareLayout({ width: 7, height: 6, diagonals: true, isWall: ([x, y]) => x === 3 && y === 3 });
  const ring = [...'abcdefghijkl'];
  const LAYOUTS = {
    square,
    hex: hexLayout({ radius: 3 }),
    handWritten: { ...square },
    graph: graphLayout({ nodes: ring, edges: ring.map((node, i) => [node, ring[(i + 1) % ring.length]]) } as any),
  };
  const SEATS = ['north', 'south'];
  const terrain = fc.constantFrom(null, WALL, WALL, { opaque: true }, { wall: true, opaque: false }, { kind: 'road' });
  const change = fc.record({
    kind: fc.constantFrom('lay', 'lay', 'move', 'door'),
    cell: fc.nat(),
    terrain,
    seat: fc.nat(1),
  });

  test.each(Object.keys(LAYOUTS))('on a %s board, views and deltas follow a model of sight and memory', (name) => {
    const layout = LAYOUTS[name];
    const everywhere = visibleFrom<any>(name === 'hex' ? layout : squareLayout({ width: 7, height: 6 }), {
      from: [0, 0],
      range: 20,
    });
    const cells = name === 'graph' ? ring : everywhere.filter((cell) => layout.contains(cell));
    const [door, rangeOf] = [cells[8], { north: 1, south: 3 }];
    fc.assert(
      fc.property(fc.array(change, { minLength: 12, maxLength: 24 }), (changes) => {
        const t = table({
          containers: { a: board(layout, { fog: { sight: 1 } }) },
          gates: { door: { mode: 'automatic', doorway: [at('a', door)] } },
          setup(tx) {
            for (const [i, id] of SEATS.entries()) tx.spawn({ id, owner: id, sight: rangeOf[id] }, at('a', cells[i]));
          },
        });
        const memories = { north: {}, south: {} };
        const look = (seat) => {
          const world = t.read();
          const on = (coord) => world.terrainAt(at('a', coord));
          const isShut = (coord) => String(coord) === String(door) && !world.isOpen('door');
          const isOpaque = (coord) => (on(coord)?.opaque ?? on(coord)?.wall ?? false) || isShut(coord);
          const outlook = { from: t.where(seat).coord, range: rangeOf[seat], isOpaque };
          const faces = visibleFrom(layout, { ...outlook, walls: true }).filter(
            (coord) => on(coord)?.wall || isShut(coord),
          );
          const lit = [...visibleFrom(layout, outlook), ...faces];
          for (const coord of lit) memories[seat][layout.key(coord)] = on(coord) && { at: coord, ...on(coord) };
          return lit.map((coord) => layout.key(coord));
        };
        for (const { kind, cell, terrain, seat: index } of changes) {
          const [seat, where] = [SEATS[index], at('a', cells[cell % cells.length])];
          const sawIt = SEATS.filter((each) => look(each).includes(layout.key(where.coord)));
          const rule = (tx) => {
            if (kind === 'lay') tx.setTerrain(where, terrain);
            // The door is left out, since it would close behind the piece after it has looked through.
            else if (kind === 'move' && where.coord !== door) tx.move(seat, where);
            else tx.signal('door', cell % 2 === 0);
          };
          if (t.refusal(rule, seat)) continue;
          const step = t.play(rule, seat);
          // Whoever sees a change knows what it left, even if the cell then drops out of sight.
          for (const each of kind === 'lay' ? sawIt : [])
            memories[each][layout.key(where.coord)] = terrain && { at: where.coord, ...terrain };
          for (const each of SEATS) {
            const view = viewOf(t, each);
            expect(new Set(Object.keys(view.lit))).toEqual(new Set(look(each)));
            expect(Object.keys(view.explored).sort()).toEqual(Object.keys(memories[each]).sort());
            expect(view.terrain).toEqual(
              Object.fromEntries(Object.entries(memories[each]).filter(([, known]) => known)),
            );
          }
          for (const viewer of [...SEATS, null, referee]) {
            const before = t.game.view(step.previous, viewer);
            expect(applyDelta(before, t.game.delta(step, viewer))).toEqual(t.game.view(t.state, viewer));
          }
        }
      }),
      { numRuns: Number(process.env.FC_RUNS ?? 10) },
    );
  });
});
