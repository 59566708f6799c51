// The game behind the frozen files in this folder. It fills each part of the state that format 2 stores: phases, sealed
// orders, prompts, terrain, explored cells, elimination and scores, with new ids, fizzles and lists that grow.
import { at, bag, board, deck, defineGame, garrison, hand, inside, ownerHand, perSeat, pile, squareLayout } from 'waygate';
import { z } from 'zod';

const CAMPS = { north: [0, 0], east: [4, 0], south: [4, 3] };
const fen = (...cell) => at('fen', cell);

export default defineGame({
  id: 'expedition',
  version: 1,
  seats: ['north', 'east', 'south'],
  minSeats: 2,
  options: z.strictObject({ cards: z.number().int().default(3) }),
  containers: {
    fen: board(squareLayout({ width: 5, height: 4, diagonals: true }), { fog: { sight: 1 } }),
    deck: deck(),
    discard: pile(),
    sack: bag(),
    hand: perSeat(hand),
    pack: garrison({ of: (entity) => entity.form === 'piece' }),
  },
  vars: { diary: [] },
  seatVars: { bid: 0 },
  secrets: { curse: 0 },
  resources: { gold: { start: 4 } },
  gates: { sluice: { mode: 'latching', doorway: [fen(2, 2)] } },
  triggers: { dawn: { when: (world) => world.vars.diary.length >= 2, opens: 'sluice' } },
  portals: [
    { id: 'sink', from: fen(1, 2), to: fen(3, 1), trigger: 'request' },
    { id: 'home', from: 'fen', to: ownerHand(), trigger: 'request', becomes: { form: 'card' } },
  ],
  arrivals: [{ id: 'mud', at: fen(1, 2), run: (tx, { id }) => tx.queueTransit([{ id, edgeId: 'sink' }]) }],
  setup(tx, { cards }) {
    tx.setTerrain(fen(2, 0), { kind: 'rock', wall: true });
    tx.setTerrain(fen(1, 0), { kind: 'reeds', cost: 2, opaque: true });
    for (const seat of tx.seats) tx.spawn({ id: `${seat}-guide`, owner: seat, form: 'piece' }, fen(...CAMPS[seat]));
    for (let price = 1; price <= cards; price++) tx.spawn({ id: `map-${price}`, price }, 'deck');
    for (const id of ['amber', 'pearl']) tx.spawn({ id }, 'sack');
    tx.shuffle('deck');
    tx.setSecret('curse', tx.random.int(1, 1000));
  },
  firstPhase: 'pack',
  phases: {
    pack: { mode: 'together', next: 'bid' },
    bid: { mode: 'sealed', next: 'march' },
    march: { mode: 'turns', onTurnStart: (tx) => tx.gain({ gold: 1 }) },
  },
  actions: (action) => ({
    forage: action.during('pack').run((tx) => {
      if (tx.count('sack') > 0) tx.draw('sack', inside('pack', `${tx.seat}-guide`));
      tx.done();
    }),
    bid: action
      .during('bid')
      .choose('gold', [0, 1, 2])
      .run((tx, { gold }) => {
        tx.pay({ gold });
        tx.setSeatVar(tx.seat, 'bid', gold);
      }),
    note: action
      .anyTime()
      .input('text', z.string())
      .run((tx, { text }) => tx.setVar('diary', [...tx.vars.diary, text])),
    walk: action
      .during('march')
      .choose('id', (seen) => seen.mine('fen'))
      .choose('to', (seen, { id }) => seen.reach(id, 2))
      .run((tx, { id, to }) => {
        tx.walk(id, to);
        tx.endTurn();
      }),
    hire: action
      .during('march')
      .choose('to', (seen) => seen.empty('fen'))
      .run((tx, { to }) => {
        tx.spawn({ id: tx.newId(), owner: tx.seat, form: 'piece' }, to);
        tx.endTurn();
      }),
    dig: action
      .during('march')
      .choose('to', (seen) => seen.empty('fen'))
      .run((tx, { to }) => {
        tx.setTerrain(to, { kind: 'ditch', wall: true, opaque: false });
        tx.endTurn();
      }),
    buy: action.during('march').run((tx) => {
      const [id] = tx.draw('deck', `${tx.seat}Hand`, 1, { refill: 'discard' });
      tx.pay({ gold: tx.entity(id).price });
      tx.endTurn();
    }),
    retreat: action
      .during('march')
      .choose('id', (seen) => seen.mine('fen').filter((id) => !id.endsWith('guide')))
      .run((tx, { id }) => {
        tx.transit([{ id, edgeId: 'home' }]);
        tx.endTurn();
      }),
    rob: action
      .during('march')
      .choose('victim', (seen) => seen.seats.filter((seat) => seat !== seen.seat))
      .run((tx, { victim }) => {
        tx.ask(victim, 'surrender', { to: tx.seat });
        tx.later('boast', victim);
        tx.endTurn();
      }),
    surrender: action
      .prompt()
      .chooseMany('ids', { min: 0, max: 2 }, (seen) => seen.mine(`${seen.seat}Hand`))
      .run((tx, { ids }) => tx.moveAll(ids.map((id) => ({ id, to: 'discard' })))),
    boast: action.prompt().run((tx) => tx.setVar('diary', [...tx.vars.diary, `robbed ${tx.context}`])),
    leave: action.during('march').run((tx) => tx.eliminate(tx.seat)),
    camp: action.during('march').run((tx) => {
      tx.finish({ scores: Object.fromEntries(tx.seats.map((seat) => [seat, tx.count(`${seat}Hand`)])) });
    }),
  }),
});
