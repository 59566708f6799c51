// Every call that a rule can make, as data: the name of a method and its arguments.
import { at, inside, referee } from 'waygate';
import { CELLS, IDS, SEATS, SLOTS } from './random-worlds';

/** Stand for an id that the rule holds: the last one that a call gave it, or a new one. */
const [LAST, NEW] = ['$last', '$new'];

const WIDE = [
  [0, 0],
  [1, 0],
];

/** The calls that are no method of `tx`. */
const SPECIAL = {
  get: (tx, name) => tx[name],
  seen: (tx, method, ...args) => tx.seen[method](...args),
  update: (tx, id, fields) => tx.update(id, (entity) => Object.assign(entity, fields)),
  pass: (tx) => (tx.turn ? tx.endTurn() : tx.done()),
  roll: (tx) => tx.random.int(1, 6),
  travel: (tx, id, goal) => tx.route(id, goal)?.map((step) => tx.follow(id, step)).length,
};

/** Makes the calls in order, and tells the actor each result. A `refuse` tells it all of them. */
export function perform(game, tx, operations): void {
  const results: unknown[] = [];
  let last = 'scout';
  const filled = (value) => {
    if (value === LAST) return last;
    if (value === NEW) last = tx.newId();
    if (typeof value !== 'object' || value === null) return value === NEW ? last : value;
    if (Array.isArray(value)) return value.map(filled);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, filled(item)]));
  };
  for (const operation of operations) {
    const [method, ...args] = filled(operation);
    if (method === 'refuse') tx.refuse('no', results.join());
    let result: any;
    if (method === 'view') result = game.view(tx.state, args[0] === 'referee' ? referee : args[0]);
    else result = method in SPECIAL ? SPECIAL[method](tx, ...args) : tx[method](...args);
    if (typeof [result].flat()[0] === 'string') last = [result].flat()[0];
    results.push(JSON.stringify(result === Infinity ? 'far' : (result ?? null)));
    tx.emit('result', results.at(-1));
  }
}

/** Makers of random operations for one state. Most name what north sees, since any other id is a look at once. */
export function operationsFor(game, traits, state, random, favoured?: string[]) {
  const { pick, int } = random;
  const world = game.read(state);
  const known = favoured ?? IDS.filter((id) => world.sees('north', id));
  const among = (ids) => (ids.length > 0 && int(0, 7) > 0 ? pick(ids) : pick([...IDS, LAST]));
  const within = (...names) => among(known.filter((id) => names.includes(world.containerOf(id))));
  const id = () => among(known);
  const piece = () => within('field', 'plaza');
  const hold = () => inside('hold', among(known.filter((name) => world.entity(name)?.host)));
  const zone = () => (traits.garrisons && int(0, 4) === 0 ? hold() : pick(traits.busyZones));
  const cell = (name = pick(['field', 'field', 'plaza'])) => at(name, pick(CELLS[name]));
  const position = (name = zone()) => at(name, name in SLOTS ? pick(SLOTS[name]) : int(0, 1));
  const location = () => (int(0, 1) ? cell() : position());
  const place = () => (int(0, 2) ? location() : zone());
  const container = () => (int(0, 3) ? zone() : pick(['field', 'plaza']));
  const seat = () => pick(SEATS);
  const audience = () => pick(['everyone', ['north'], ['south'], ['east', 'south']]);
  const fields = () =>
    pick([
      { faceDown: traits.faceDown === true },
      { faceDown: traits.faceDown === true && int(0, 1) === 0 },
      { owner: seat() },
      { sight: int(0, 2) },
      { footprint: pick([WIDE, [], null]) },
      { power: int(0, 2) },
    ]);
  const entity = (name) => ({ id: name, owner: seat(), power: int(0, 2), host: int(0, 4) === 0, ...fields() });
  const terrain = () =>
    pick([null, { wall: true }, { opaque: true }, { wall: true, opaque: false }, { cost: 3 }, { kind: 'mud' }]);
  const fate = () => pick([undefined, 'remove', { to: place() }]);
  const portalId = () => pick(['rift', 'tear', 'vent']);
  const request = () =>
    pick([
      () => ({ id: piece() }),
      () => ({ id: within('plaza'), edgeId: pick(['leap', 'recall', 'stairs']) }),
      () => ({ id: within('northHand', 'list', 'traps'), edgeId: 'deploy', to: cell('field') }),
      () => ({ id: within('pile', 'northHand'), edgeId: 'lay', to: int(0, 1) ? 'traps' : position('traps') }),
      () => ({ id: within('pile'), edgeId: pick(['bury', 'ferry']) }),
      () => ({ id: within('market'), edgeId: 'set' }),
      () => ({ id: within('list', 'traps'), edgeId: pick(['slip', 'spring']) }),
      () => ({ id: piece(), edgeId: 'embark', to: hold() }),
      () => ({ id: id(), edgeId: portalId() }),
    ])();
  const step = () =>
    int(0, 2)
      ? { kind: 'walk', to: cell(), ...(int(0, 2) === 0 && { edgeId: pick(['stairs', portalId()]) }) }
      : { kind: 'portal', edgeId: request().edgeId ?? 'stairs', ...(int(0, 1) && { restsAt: location() }) };
  const onlyIf = (trait, ...makers) => (traits[trait] ? makers : []);

  const writes = [
    () => ['move', id(), place()],
    () => ['move', piece(), cell()],
    () => ['spawn', entity(pick(IDS)), place()],
    () => ['remove', id(), JSON.parse(JSON.stringify({ passengers: fate(), riders: fate() }))],
    () => ['update', id(), fields()],
    () => ['update', piece(), fields()],
    () => ['mount', id(), piece()],
    () => ['transit', [request()]],
    () => ['tryTransit', [request(), request()], { contention: pick(['priority', 'all-fail']) }],
    () => ['follow', piece(), step()],
    () => ['travel', id(), place()],
    () => ['walk', id(), place()],
    () => ['walk', piece(), cell()],
    () => [
      'moveAll',
      [id(), piece()].map((name) => ({ id: name, to: place() })),
      { contention: pick(['priority', 'all-fail']) },
    ],
    () => ['queueTransit', [request(), request()]],
    () => ['setTerrain', cell(), terrain()],
    () => ['setBalance', 'gold', int(0, 4), seat()],
    (from = zone(), refill = zone()) => ['draw', from, place(), int(1, 2), from === refill ? {} : { refill }],
    () => ['convey', 'belt'],
    () => ['draw', zone(), place(), int(1, 2)],
    () => ['shuffle', zone()],
    (name = pick(traits.busyZones)) => ['reorder', name, random.shuffle(world.contents(name))],
    () => ['reveal', id(), audience()],
    () => ['peek', zone(), int(1, 2), audience()],
    () => ['setVar', 'round', int(0, 2)],
    () => [pick(['pay', 'gain']), { gold: int(1, 2) }, seat()],
    () => [
      'openPortal',
      {
        id: portalId(),
        from: place(),
        to: place(),
        bidirectional: !int(0, 2),
        toll: { gold: pick([0, 0, 2]) },
        payer: pick(['owner', 'actor', seat()]),
      },
    ],
    () => ['openPortal', { id: portalId(), from: int(0, 1) ? cell() : zone(), to: cell('field') }],
    () => ['closePortal', portalId()],
    () => ['roll'],
    ...onlyIf('seatVars', () => ['setSeatVar', seat(), 'plan', int(0, 2)]),
    ...onlyIf('secrets', () => ['setSecret', 'code', int(0, 2)]),
    ...onlyIf(
      'switches',
      () => ['signal', pick(['door', 'far', 'hatch']), int(0, 1) === 0],
      () => ['fire', pick(['alarm', 'bell'])],
    ),
  ];

  const reads = [
    () => [pick(['entity', 'locationOf', 'containerOf', 'mountOf']), id()],
    () => ['locationOf', id()],
    () => ['mountOf', piece()],
    () => ['contents', container()],
    () => ['count', container()],
    () => ['occupants', location()],
    () => ['terrainAt', cell()],
    () => ['distance', piece(), piece()],
    () => ['sees', seat(), id()],
    () => ['balance', 'gold', seat()],
    () => ['seatVars', seat()],
    ...onlyIf('switches', () =>
      pick([
        ['isOpen', pick(['door', 'far', 'hatch'])],
        ['hasFired', pick(['alarm', 'tripwire', 'bell', 'snare', 'crowd'])],
        ['isPowered', 'mill'],
      ]),
    ),
  ];

  const others = [
    () => ['seen', ...pick(reads)()],
    () => ['seen', ...pick(reads)()],
    () => [pick(['own', 'visible']), id()],
    () => ['get', pick(['secrets', 'vars', 'turn'])],
    () => ['view', pick([...SEATS, 'referee'])],
    () => ['seen', 'reach', id(), int(1, 3)],
    () => ['pick', zone()],
    () => ['seen', pick(['mine', 'empty']), pick(['field', 'plaza', 'traps'])],
    () => ['ask', seat(), pick(['reply', 'discard']), null],
    () => ['later', 'rest', [pick([...writes, ...reads])()]],
    ...onlyIf(
      'flow',
      () => ['startPhase', pick(['play', 'muster', 'bid'])],
      () => ['eliminate', seat()],
    ),
    () => ['route', id(), place()],
    () => ['route', id(), place(), { seat: seat() }],
    () => ['spawn', entity(NEW), place()],
    () => ['openPortal', { id: NEW, from: place(), to: place() }],
  ];

  const all = [...writes, ...reads, ...others];
  return {
    entity,
    fields,
    place,
    audience,
    terrain,
    write: () => pick(writes)(),
    /** One to four operations, perhaps with a refusal or the end of the turn among them. */
    list() {
      const operations = Array.from({ length: pick([1, 1, 1, 2, 2, 4]) }, () => pick(all)());
      if (int(0, 2) === 0) operations.splice(int(1, operations.length), 0, [int(0, 7) ? 'refuse' : 'pass']);
      return operations;
    },
  };
}
