// Gem Run. Each seat sends a raider from its camp to the vault under the mine, and brings gems home.
// The first to hold gems worth 10 in its hand wins.
import {
  at,
  bag,
  board,
  type Cell,
  defineGame,
  fields,
  garrison,
  hand,
  inside,
  type LocationRef,
  ownerHand,
  type Transaction,
  type TypesOf,
} from 'waygate';
import { z } from 'zod';
import { CAMP_ROW, cellar, FIELD_EXIT, field, roads, vault } from './map';
import { cell, step } from './payloads';
import { AS_CARD, AS_HORSE, AS_RAIDER, GEMS, is, type Piece, paceOf, SEATS, worthOf } from './pieces';

export const TARGET = 10;
export const PACK_SIZE = 2;

const inCamp = ({ owner }: Piece, _world: unknown, { coord }: LocationRef) => (coord as Cell)[1] === CAMP_ROW[owner!];

const game = defineGame({
  id: 'gem-run',
  version: 1,
  seats: SEATS,
  turns: true,
  entity: fields<Piece>(),
  vars: { die: 3 },
  resources: { coins: { start: 3, public: true } },

  containers: {
    field: board(field),
    roads: board(roads, { capacity: 3 }),
    cellar: board(cellar.layout, { fog: { sight: 2 } }),
    vault: board(vault.layout, { fog: { sight: 2 } }),
    bag: bag(),
    northHand: hand('north'),
    southHand: hand('south'),
    pack: garrison({ of: is('raider'), capacity: PACK_SIZE }),
  },

  portals: [
    // A card is deployed in its owner's camp. A horse takes two hexes there.
    { id: 'deploy-raider', from: ownerHand(), to: 'field', allows: is('raider'), lands: inCamp, becomes: AS_RAIDER },
    { id: 'deploy-horse', from: ownerHand(), to: 'field', allows: is('horse'), lands: inCamp, becomes: AS_HORSE },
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
  gates: { portcullis: { mode: 'latching', doorway: [at('cellar', cellar.the('+'))] } },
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
      run: (tx, raider) => tx.gain({ coins: 1 }, raider.owner),
    },
    // A raider who comes home empties its pack into the hand. That may win the game.
    { id: 'north-home', at: 'northHand', when: is('raider'), run: (tx, raider): void => unpack(tx, raider) },
    { id: 'south-home', at: 'southHand', when: is('raider'), run: (tx, raider): void => unpack(tx, raider) },
  ],

  setup(tx) {
    for (const owner of SEATS) {
      for (const kind of ['raider', 'horse'] as const) {
        tx.spawn({ id: `${owner}-${kind}`, kind, owner, ...AS_CARD }, `${owner}Hand`);
      }
    }
    for (const gem of GEMS) tx.spawn(gem, 'bag');
  },

  // A turn is one of these actions.
  actions: {
    deploy: {
      payload: z.object({ id: z.string(), to: cell }),
      run(tx, { id, to }) {
        tx.transit([{ id, edgeId: `deploy-${tx.own(id).kind}`, to: at('field', to) }]);
        passTurn(tx);
      },
    },
    // A raider climbs on its horse. It gets off by marching alone.
    mount: {
      payload: z.object({ id: z.string(), horse: z.string() }),
      run(tx, { id, horse }) {
        if (!is('raider')(tx.own(id)) || !is('horse')(tx.own(horse))) tx.refuse('no_saddle', 'Raiders ride horses.');
        if (tx.distance(id, horse) > 1) tx.refuse('too_far', 'The horse must be next to the raider.');
        tx.mount(id, horse);
        passTurn(tx);
      },
    },
    march: {
      payload: z.object({ id: z.string(), steps: z.array(step).min(1) }),
      run(tx, { id, steps }) {
        const pace = paceOf(tx.own(id), tx.vars.die);
        if (steps.length > pace) tx.refuse('too_far', `It can take ${pace} steps this turn.`);
        for (const step of steps) tx.follow(id, step);
        passTurn(tx);
      },
    },
    grab: {
      payload: z.object({ id: z.string(), gem: z.string() }),
      run(tx, { id, gem }) {
        if (!is('raider')(tx.own(id))) tx.refuse('no_pack', 'Only a raider has a pack.');
        if (tx.distance(id, tx.visible(gem).id) > 1) tx.refuse('too_far', 'The gem must be next to the raider.');
        tx.transit([{ id: gem, edgeId: 'loot', to: inside('pack', id) }]);
        passTurn(tx);
      },
    },
    // For a coin, a raider takes the top gem from the pack of the other.
    rob: {
      payload: z.object({ id: z.string(), victim: z.string() }),
      run(tx, { id, victim }) {
        if (id === victim || ![tx.own(id), tx.visible(victim)].every(is('raider'))) {
          tx.refuse('no_pack', 'One raider robs the other.');
        }
        if (tx.distance(id, victim) > 1) tx.refuse('too_far', 'The victim must be next to the raider.');
        tx.pay({ coins: 1 });
        tx.draw(inside('pack', victim), inside('pack', id));
        passTurn(tx);
      },
    },
    wait: { payload: z.undefined(), run: (tx): void => passTurn(tx) },
  },
});

export type Types = TypesOf<typeof game>;

function unpack(tx: Transaction<Types, unknown>, { id, owner }: Piece): void {
  const home = `${owner!}Hand` as const;
  tx.draw(inside('pack', id), home, tx.count(inside('pack', id)));
  const worth = worthOf(tx.contents(home).map((card) => tx.entity(card)!));
  if (worth >= TARGET) tx.finish({ winners: [owner!], reason: `gems worth ${worth}` });
}

/** After each action the belt moves one cell, the bag may drop a gem on it, and the die is rolled for the next seat. */
function passTurn(tx: Transaction<Types>): void {
  if (tx.outcome) return;
  tx.convey('belt', { passes: 1 });
  const die = tx.random.int(2, 4);
  if (die >= 3 && tx.count('bag') > 0) tx.tryTransit([{ id: tx.pick('bag'), edgeId: 'hopper' }]);
  tx.setVar('die', die);
  tx.endTurn();
}

export default game;
