// Gem Run. Each seat sends a raider from its camp to the vault under the mine, and brings gems home.
// Play it with: npx waygate play examples/showcase/game.ts
import { at, defineGame, inside, ownerHand, type TransactionOf } from 'waygate';
import { advice } from './advice';
import { CAMP_ROW, cellar, FIELD_EXIT, vault } from './map';
import { AS_CARD, AS_HORSE, AS_RAIDER, GEMS, horseOf, is, paceOf, raiderOf, SEATS, type Seat, worthOf } from './pieces';
import { presentation } from './presentation';
import { world } from './world';

export const TARGET = 10;
const LAST_TURN = 120;

type Tx = TransactionOf<typeof world>;

const hoardOf = (tx: Tx, seat: Seat): number => worthOf(tx.contents(`${seat}Hand`).map((id) => tx.entity(id)!));
const packOf = (seat: Seat) => inside('pack', raiderOf(seat));

export default defineGame(world, {
  id: 'gem-run',
  version: 2,
  presentation,
  bots: advice,

  portals: [
    // A card is deployed as a piece. A horse takes two hexes.
    { id: 'deploy-raider', from: ownerHand(), to: 'field', allows: is('raider'), becomes: AS_RAIDER },
    { id: 'deploy-horse', from: ownerHand(), to: 'field', allows: is('horse'), becomes: AS_HORSE },
    // From anywhere on the field, a piece may return to its owner's hand.
    { id: 'retreat', from: 'field', to: ownerHand(), becomes: AS_CARD },
    { id: 'highway', from: at('field', FIELD_EXIT), to: at('roads', 'inn'), bidirectional: true },
    // The bridge is the short way. It costs a coin a head, the horse's included.
    {
      id: 'bridge',
      from: at('roads', 'inn'),
      to: at('roads', 'mill'),
      bidirectional: true,
      trigger: 'request',
      toll: { coins: 1 },
    },
    // Horses stay above ground.
    {
      id: 'shaft',
      from: at('roads', 'mine'),
      to: at('cellar', cellar.the('<')),
      bidirectional: true,
      allows: is('raider'),
    },
    { id: 'stairs', from: at('cellar', cellar.the('>')), to: at('vault', vault.the('<')), bidirectional: true },
    // Gems drop from the bag onto the belt, and fall back into it at the far end.
    { id: 'hopper', from: 'bag', to: at('vault', vault.the('H')) },
    { id: 'chute', from: at('vault', vault.the('C')), to: 'bag', allows: is('gem') },
    { id: 'loot', from: 'vault', to: 'pack', allows: is('gem') },
    // The waygate leads straight home, while it has power.
    { id: 'waygate', from: at('vault', vault.the('W')), to: ownerHand(), power: 'blue', becomes: AS_CARD },
  ],

  // The lever raises the portcullis for good.
  triggers: { lever: { at: at('cellar', cellar.the('L')), opens: 'portcullis' } },
  // Any horse in the mill powers the waygate, for both seats.
  power: {
    sources: { mill: (world) => world.occupants(at('roads', 'mill')).some((id) => is('horse')(world.entity(id)!)) },
    links: [['mill', 'blue']],
  },
  conveyors: { belt: { board: 'vault', cells: vault.all('H='), directionAt: () => [1, 0] } },

  arrivals: [
    // A raider earns a coin each time it comes to the market.
    {
      id: 'trade',
      at: at('roads', 'market'),
      when: is('raider'),
      run: (tx, { owner }) => tx.gain({ coins: 1 }, owner),
    },
    // A raider who comes home empties its pack into the hand.
    ...SEATS.map((seat) => ({
      id: `${seat}-home`,
      at: `${seat}Hand` as const,
      when: is('raider'),
      run: (tx: Tx) => void tx.draw(packOf(seat), `${seat}Hand`, tx.count(packOf(seat))),
    })),
  ],

  setup(tx) {
    for (const owner of SEATS) {
      tx.spawn({ id: raiderOf(owner), kind: 'raider', owner, ...AS_CARD }, `${owner}Hand`);
      tx.spawn({ id: horseOf(owner), kind: 'horse', owner, ...AS_CARD }, `${owner}Hand`);
    }
    for (const gem of GEMS) tx.spawn(gem, 'bag');
  },

  // A turn is one of these actions.
  actions: (action) => ({
    deploy: action
      .choose('id', (seen) => seen.mine(`${seen.seat}Hand`).filter((id) => !is('gem')(seen.entity(id)!)))
      .choose('to', (seen) => seen.empty('field').filter(({ coord }) => coord[1] === CAMP_ROW[seen.seat]))
      .run((tx, { id, to }) => tx.transit([{ id, edgeId: `deploy-${tx.own(id).kind}`, to }])),
    // A raider gets off its horse by marching alone.
    mount: action
      .when((seen) => seen.distance(raiderOf(seen.seat), horseOf(seen.seat)) <= 1)
      .run((tx) => tx.mount(raiderOf(tx.seat), horseOf(tx.seat))),
    march: action
      .choose('id', ({ seat }) => [raiderOf(seat), horseOf(seat)])
      .choose('to', (seen, { id }) => seen.reach(id, paceOf(seen.entity(id)!, seen.vars.die)))
      .run((tx, { id, to }) => void tx.walk(id, to)),
    grab: action
      .choose('gem', (seen) => seen.contents('vault').filter((id) => seen.distance(raiderOf(seen.seat), id) === 1))
      .run((tx, { gem }) => tx.transit([{ id: gem, edgeId: 'loot', to: packOf(tx.seat) }])),
    // For a coin, a raider takes the top gem from the pack of the other.
    rob: action
      .choose('victim', (seen) =>
        SEATS.filter((seat) => seat !== seen.seat && seen.distance(raiderOf(seen.seat), raiderOf(seat)) <= 1),
      )
      .run((tx, { victim }) => {
        tx.pay({ coins: 1 });
        tx.draw(packOf(victim), packOf(tx.seat));
      }),
    wait: action.run(() => {}),
  }),

  // Unless the game is over, the belt moves one cell, the bag may drop a gem on it, and the die is rolled for the next seat.
  afterAction(tx) {
    if (hoardOf(tx, tx.seat) >= TARGET || tx.turn.number === LAST_TURN) {
      return tx.finish({ scores: { north: hoardOf(tx, 'north'), south: hoardOf(tx, 'south') } });
    }
    tx.convey('belt', { passes: 1 });
    tx.setVar('die', tx.random.int(2, 4));
    if (tx.vars.die >= 3 && tx.count('bag') > 0) tx.tryTransit([{ id: tx.pick('bag'), edgeId: 'hopper' }]);
    tx.endTurn();
  },
  // `afterAction` ends every turn, that of a fizzle too.
  onFizzle() {},
});
