// Twins that chance seldom makes. In each, north would learn which state it is in if one particular look were missing.
import { at } from 'waygate';

const cell = (x, y) => at('field', [x, y]);
const plaza = (x) => at('plaza', [x, 0]);
const spawn = (id, where, fields = {}) => ['spawn', { id, owner: 'south', power: 1, ...fields }, where];
const WIDE = [
  [0, 0],
  [1, 0],
];
const scene = (traits, both, a, b, ...act) => ({ traits, both, either: [a, b], act });

const openDoor = [['signal', 'door', true]];
const crew = [spawn('p', 'hold/barge'), spawn('q', 'hold/barge')];
const ghostAndMask = [spawn('p', plaza(2), { footprint: [] }), spawn('q', plaza(2), { faceDown: true })];
const filled = (...slots) => slots.map((slot, i) => spawn('pq'[i], at('traps', slot)));
const rift = (fields) => [['openPortal', { id: 'rift', from: 'pile', to: cell(4, 0), ...fields }]];

export const SCENES = {
  'a belt that carries a piece of no size towards a door in the fog': scene(
    'fog switches',
    [
      ['update', 'scout', { sight: 0, footprint: [] }],
      spawn('p', cell(1, 0), { owner: 'north', sight: 0, footprint: [] }),
    ],
    openDoor,
    [],
    ['convey', 'belt'],
  ),
  'a belt that carries a wide piece towards a door in the fog': scene(
    'fog switches',
    [['update', 'scout', { sight: 0, footprint: WIDE }]],
    openDoor,
    [],
    ['convey', 'belt'],
  ),
  'a portal that looks for a free slot': scene(
    'zones orders portals',
    [spawn('r', 'market')],
    filled('a', 'b'),
    filled('b', 'c'),
    ['tryTransit', [{ id: 'r', edgeId: 'set' }]],
  ),
  'a portal to a hidden slot': scene('zones orders portals', [spawn('r', 'pile')], filled('a'), filled('b'), [
    'transit',
    [{ id: 'r', edgeId: 'lay', to: at('traps', 'a') }],
  ]),
  'a portal that lets a wide piece out at the edge of the fog': scene(
    'fog portals',
    [spawn('r', 'northHand', { footprint: WIDE })],
    [spawn('p', cell(2, 0))],
    [],
    ['transit', [{ id: 'r', edgeId: 'deploy', to: cell(1, 0) }]],
  ),
  'a step that names a portal in the fog': scene(
    'fog',
    [['update', 'scout', { sight: 0 }]],
    [['openPortal', { id: 'rift', from: cell(1, 0), to: cell(4, 0) }]],
    [],
    ['follow', 'scout', { kind: 'walk', to: cell(1, 0), edgeId: 'rift' }],
  ),
  'a portal whose far end and toll are out of sight': scene(
    'fog',
    [spawn('r', 'pile', { owner: 'north' })],
    rift({ toll: { gold: 3 } }),
    rift({}),
    ['transit', [{ id: 'r', edgeId: 'rift' }]],
  ),
  'a piece that may be riding a face-down one': scene('', ghostAndMask, [['mount', 'p', 'q']], [], ['mountOf', 'p']),
  'a new shape for such a piece': scene(
    '',
    ghostAndMask,
    [['mount', 'p', 'q']],
    [],
    ['update', 'p', { footprint: null }],
  ),
  'a piece that was revealed in the fog, and may have a rider': scene(
    'fog',
    [spawn('p', cell(3, 0)), ['reveal', 'p']],
    [spawn('q', cell(4, 0)), ['mount', 'q', 'p']],
    [],
    ['move', 'p', 'pile'],
  ),
  'the capture of a host': scene(
    'garrisons holds',
    [],
    [spawn('p', 'hold/barge')],
    [spawn('q', 'hold/barge')],
    ['update', 'barge', { owner: 'north' }],
  ),
  'the capture of a host whose passengers are known, but not their order': scene(
    'garrisons holds',
    [...crew, ['reveal', ['p', 'q']]],
    [
      ['reorder', 'hold/barge', ['q', 'p']],
      ['reveal', ['p', 'q']],
    ],
    [],
    ['update', 'barge', { owner: 'north' }],
  ),
  'the capture of a host that rides through a portal': scene(
    'garrisons holds',
    [
      ['mount', 'barge', 'ship'],
      ['openPortal', { id: 'rift', from: plaza(0), to: plaza(2), becomes: { owner: 'north' } }],
    ],
    [spawn('p', 'hold/barge')],
    [spawn('q', 'hold/barge')],
    ['transit', [{ id: 'ship' }]],
  ),
  'the capture of a host by a portal': scene(
    'garrisons holds',
    [['openPortal', { id: 'rift', from: plaza(1), to: plaza(2), becomes: { owner: 'north' } }]],
    [spawn('p', 'hold/barge')],
    [spawn('q', 'hold/barge')],
    ['transit', [{ id: 'barge' }]],
  ),
  'a portal whose gate is in the fog': scene(
    'fog portals switches',
    [spawn('r', 'pile')],
    [['signal', 'far', true]],
    [],
    ['transit', [{ id: 'r', edgeId: 'bury' }]],
  ),
  'a gate that a trigger in the fog may hold open': scene(
    'fog switches',
    [
      ['signal', 'hatch', true],
      ['move', 'barge', plaza(2)],
    ],
    [['fire', 'alarm']],
    [],
    ['signal', 'hatch', false],
  ),
  'a door with another plate in the fog': scene(
    'fog switches',
    [['move', 'scout', cell(1, 0)], spawn('r', cell(0, 0), { owner: 'north' }), spawn('p', cell(0, 1))],
    [spawn('q', cell(3, 1))],
    [],
    ['remove', 'p'],
  ),
  'a refusal that tells what came into sight': scene(
    'fog',
    [],
    [spawn('p', cell(2, 0))],
    [],
    ['move', 'scout', cell(1, 0)],
    ['seen', 'count', 'field'],
    ['refuse'],
  ),
  'the same in a match of format 1': scene(
    'fog format1',
    [],
    [spawn('p', cell(2, 0))],
    [],
    ['move', 'scout', cell(1, 0)],
    ['seen', 'count', 'field'],
    ['refuse'],
  ),
  "a change to another seat's sight in such a match": scene(
    'fog format1',
    [spawn('p', cell(1, 0), { sight: 0 })],
    [spawn('q', cell(2, 1))],
    [],
    ['update', 'p', { sight: 1 }],
    ['refuse'],
  ),
  'a dark cell that casts a shadow': scene(
    'fog',
    [
      ['move', 'scout', cell(0, 1)],
      ['setTerrain', cell(2, 0), { wall: true }],
      ['update', 'scout', { sight: 4 }],
    ],
    [['setTerrain', cell(3, 0), { opaque: true }]],
    [],
    ['update', 'scout', { sight: 5 }],
  ),
  'a diagonal step past a corner in the fog': scene(
    'fog diagonals',
    [['update', 'scout', { sight: 0 }]],
    [['setTerrain', cell(1, 0), { wall: true }]],
    [],
    ['follow', 'scout', { kind: 'walk', to: cell(1, 1) }],
  ),
  'a refill whose one card a portal may take away': scene(
    'zones garrisons',
    [['openPortal', { id: 'rift', from: 'deck', to: 'hold/ship', trigger: 'enter' }]],
    [spawn('p', 'fan')],
    [spawn('p', 'fan', { host: true })],
    ['draw', 'deck', 'pile', 1, { refill: 'fan' }],
  ),
  "a toll from another seat's purse": scene(
    'purses portals',
    [spawn('p', 'northHand')],
    [['setBalance', 'gold', 0, 'south']],
    [],
    ['transit', [{ id: 'p', edgeId: 'deploy', to: cell(1, 0) }]],
  ),
  'a question that another seat may have no answer to': scene(
    'zones',
    [spawn('p', 'traps')],
    [['reveal', 'p', ['south']]],
    [],
    ['ask', 'south', 'discard'],
  ),
  'a portal that lets a piece of no size out at a gate in the fog': scene(
    'fog portals switches',
    [spawn('p', 'northHand', { owner: 'north', footprint: [] })],
    [],
    [['signal', 'far', true]],
    ['transit', [{ id: 'p', edgeId: 'deploy', to: cell(4, 0) }]],
  ),
  'a move to a hidden slot': scene('orders', [], filled('a'), filled('b'), ['move', 'scout', at('traps', 'a')]),
  'a door that another seat may be watching from the fog': scene(
    'fog switches',
    [['move', 'scout', cell(1, 0)]],
    [],
    [spawn('p', cell(3, 0), { power: 0 })],
    ['signal', 'door', true],
  ),
  'a screen that another seat may be watching from the fog': scene(
    'fog',
    [],
    [],
    [spawn('p', cell(2, 0))],
    ['setTerrain', cell(1, 0), { opaque: true }],
  ),
  'a walk into the dark': scene(
    'fog',
    [['update', 'scout', { sight: 0 }]],
    [spawn('p', cell(1, 0))],
    [],
    ['walk', 'scout', cell(1, 0)],
  ),
  'a list of the pieces on a fogged board': scene('fog', [], [], [spawn('p', cell(4, 0))], ['contents', 'field']),
  'a list of known cards in a hidden order': scene(
    'orders',
    [spawn('p', 'list'), spawn('q', 'list')],
    [['reorder', 'list', ['q', 'p']]],
    [],
    ['contents', 'list'],
  ),
  'a portal in the fog whose id is wanted': scene(
    'fog',
    [],
    [['openPortal', { id: 'rift', from: cell(3, 0), to: cell(4, 0) }]],
    [],
    ['closePortal', 'rift'],
  ),
  "another seat's view of one's own card": scene(
    'zones',
    [spawn('p', 'northHand')],
    [['reveal', 'p', ['south']]],
    [],
    ['view', 'south'],
  ),
  "another seat's view of a piece that has just been turned over": scene(
    '',
    [],
    [['reveal', 'scout', ['south']]],
    [],
    ['update', 'scout', { faceDown: true }],
    ['view', 'south'],
  ),
  'a new host with the id of one that had a portal': scene(
    'garrisons',
    [],
    [spawn('p', 'pile', { host: true }), ['openPortal', { id: 'rift', from: 'hold/p', to: 'hold/p' }], ['remove', 'p']],
    [],
    spawn('p', 'pile', { host: true }),
  ),
  'a spawn into the garrison of a hidden host with the same id': scene(
    'fog garrisons',
    [],
    [spawn('p', cell(4, 0), { host: true })],
    [],
    spawn('p', 'hold/p'),
  ),
};
