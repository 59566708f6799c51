import { at, inside } from 'waygate';
import { createRandom, seededState } from '../../src/base/random';
import { AWKWARD_IDS, BOARDS, PORTALS, SEATS, SLOTS, WIDE, ZONE_VIEWERS } from './random-game';

export const randomFrom = (seed) => createRandom(seededState(`${seed}`), () => {});

/** Every entity of the random game, but for its ghosts. */
export function allIds(world): string[] {
  const outer = [...Object.keys(BOARDS), ...Object.keys(ZONE_VIEWERS)].flatMap((id) => world.contents(id));
  return [...outer, ...garrisonsOf(world, outer).flatMap((id) => world.contents(id))];
}

function garrisonsOf(world, ids) {
  const ships = ids.filter((id) => world.entity(id).kind === 'ship');
  return ships.flatMap((id) => [inside('hold', id), inside('deckOf', id)]);
}

/** One to four writes by a random seat. A `seen` action names only what that seat sees. */
export function randomAction(game, state, random, type = 'any') {
  const { pick, int } = random;
  const world = game.read(state);
  const seat = pick(SEATS);
  const known = allIds(world).filter((id) => type === 'any' || world.sees(seat, id));
  const zones = [...Object.keys(ZONE_VIEWERS), ...garrisonsOf(world, known)];
  const among = (ids) => (ids.length > 0 ? pick(ids) : 'nothing');
  const piece = () => among(known.filter((id) => world.containerOf(id) in BOARDS));
  const id = () => (int(0, 1) ? piece() : among(known));
  const cell = (name = pick(['field', ...Object.keys(BOARDS)])) => at(name, pick(BOARDS[name].cells));
  const zonePlace = (name = pick(zones)) =>
    int(0, 1) ? name : at(name, name in SLOTS ? pick(SLOTS[name]) : int(0, world.count(name)));
  const place = () => (int(0, 1) ? cell() : zonePlace());
  const audience = () => pick(['everyone', 'nobody', [pick(SEATS)], ['east', 'south']]);
  const traits = () =>
    pick([
      { faceDown: true },
      { faceDown: false },
      { owner: pick([...SEATS, null]) },
      { sight: int(0, 3) },
      { footprint: pick([WIDE, [], null]) },
      { power: int(0, 9) },
    ]);
  // Spawning under an id that is taken would tell that it is.
  const fresh = (name) => ({
    id: type === 'seen' && world.entity(name) && !known.includes(name) ? `n${int(1000, 1e9)}` : name,
    kind: pick(['unit', 'card', 'ship']),
    owner: pick(SEATS),
    power: 1,
    ...traits(),
  });
  const request = () => {
    const [edgeId, from, to] = pick([
      ['deploy', `${pick(SEATS)}Hand`, cell('field')],
      ['embark', 'field', among(zones.filter((name) => name.startsWith('hold/')))],
      ['land', 'hold/', cell('ring')],
      ['lay', 'fan', at('traps', pick(SLOTS.traps))],
      ['bury', pick(['discard', 'line'])],
      ['rise', 'bag'],
    ]);
    return { id: among(known.filter((name) => world.containerOf(name).startsWith(from))), edgeId, ...(to && { to }) };
  };
  const entrances = [...PORTALS, ...state.portals].map(({ from }) => from).filter((from) => from.coord !== undefined);
  const onOpenEntrance = () => pick(type === 'any' ? entrances : entrances.slice(0, 4));

  const writes = [
    () => [['move', id(), place()]],
    () => [['move', piece(), cell()]],
    () => [['move', id(), onOpenEntrance()]],
    () => [['spawn', fresh(int(0, 1) ? pick(AWKWARD_IDS) : `n${int(0, 999)}`), place()]],
    () => [['remove', id(), { passengers: pick(['remove', { to: pick(zones) }]) }]],
    (name = id()) => [
      ['remove', name, { passengers: 'remove' }],
      ['spawn', fresh(pick([name, `n${int(0, 999)}`])), place()],
    ],
    () => [['update', id(), traits()]],
    () => [['update', piece(), traits()]],
    () => [['mount', id(), piece()]],
    () => [['transit', [request()]]],
    () => [['tryTransit', [request(), request(), request()], { contention: pick(['priority', 'all-fail']) }]],
    () => [['walk', piece(), place()]],
    () => [['convey', 'belt']],
    () => [['draw', pick(zones), int(0, 2) ? zonePlace() : cell(), int(1, 2)]],
    () => [['shuffle', pick(zones)]],
    (name = pick(zones)) => [['reorder', name, random.shuffle(world.contents(name).filter((x) => known.includes(x)))]],
    () => [['reveal', [id(), id()], audience()]],
    () => [['peek', pick(zones), int(1, 2), audience()]],
    () => [['setVar', 'log', [...world.vars.log.slice(int(0, 19) ? 0 : 5), int(0, 9)]]],
    () => [
      pick([
        ['setSeatVar', seat, 'plan', int(0, 9)],
        ['setSecret', 'code', [int(0, 9)]],
        ['emit', 'note', 1, audience()],
      ]),
    ],
    () => [[pick(['pay', 'gain']), { [pick(['gold', 'fame', 'bank'])]: 1 }]],
    () => [
      pick([
        ['signal', pick(['door', 'sluice']), int(0, 2) > 0],
        ['fire', pick(['alarm', 'bell'])],
      ]),
    ],
    () => [
      pick([
        [
          'openPortal',
          { id: `p${int(0, 3)}`, from: int(0, 3) ? cell() : pick(zones), to: place(), bidirectional: !int(0, 2) },
        ],
        ['closePortal', `p${int(0, 3)}`],
      ]),
    ],
    () => [pick([['endTurn'], ['snapshot'], ['preventUndo']])],
  ];
  const payload = Array.from({ length: pick([1, 1, 1, 2, 3, 4]) }, () => pick(writes)()).flat();
  return { type, seat, payload };
}

/** Plays a seeded game, and yields each action with the state that it was taken in and its result. */
export function* randomSteps(game, seed, count, type = 'any') {
  const random = randomFrom(seed);
  let state = game.init({ seed: `${seed}` });
  for (let i = 1; i <= count; i++) {
    const action = randomAction(game, state, random, type);
    if (i === count) action.payload = [['finish', { winners: [action.seat] }]];
    const result = game.step(state, action);
    yield { state, action, result };
    if (result.ok) state = result.state;
  }
}
