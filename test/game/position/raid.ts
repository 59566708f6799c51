import { at, board, deck, defineGame, hand, ownerHand, perSeat, pile, squareLayout } from 'waygate';

/** Every mode of phase, prompts that queue, elimination, fog, cards and a toll, for two or three. */
export const raid: any = defineGame({
  id: 'raid',
  version: 1,
  seats: ['north', 'east', 'south'],
  minSeats: 2,
  containers: {
    field: board(squareLayout({ width: 5, height: 4 }), { fog: { sight: 1, teams: [['north', 'south']] } }),
    deck: deck(),
    hand: perSeat(hand),
    grave: pile(),
  },
  vars: { round: 0 },
  resources: { gold: { start: 2 } },
  portals: [
    { id: 'recall', from: at('field', [2, 0]), to: ownerHand() },
    { id: 'tunnel', from: at('field', [0, 2]), to: at('field', [4, 1]), bidirectional: true, toll: { gold: 1 } },
  ],
  derive: (entity, seen) => (entity.owner ? { friends: seen.contents('field').length } : undefined),
  setup(tx) {
    for (let i = 0; i < 20; i++) tx.spawn({ id: `c${i}`, sight: i % 3 }, 'deck');
    tx.shuffle('deck');
    tx.seats.forEach((owner, i) => {
      tx.spawn({ id: `${owner} chief`, owner }, at('field', [i * 2, 1]));
      tx.draw('deck', `${owner}Hand`, 3);
    });
  },
  firstPhase: 'muster',
  phases: {
    muster: { mode: 'together', next: 'bid' },
    bid: { mode: 'sealed', next: 'play' },
    play: { mode: 'turns', next: 'muster', onTurnStart: (tx) => tx.gain({ gold: 1 }) },
  },
  afterAction(tx) {
    if (tx.vars.round > 3 || tx.seats.length === 1)
      tx.finish({ scores: Object.fromEntries(tx.seats.map((seat, i) => [seat, i])) });
  },
  actions: (action) => ({
    deploy: action
      .during('muster')
      .choose('id', (seen) => seen.mine(`${seen.seat}Hand`))
      .choose('to', (seen) => seen.empty('field').slice(0, 4))
      .run((tx, { id, to }) => {
        tx.update(id, (card) => Object.assign(card, { owner: tx.seat, faceDown: card.sight !== 1 }));
        tx.move(id, to);
        tx.done();
      }),
    ready: action.during('muster').run((tx) => tx.done()),
    bid: action
      .during('bid')
      .choose('gold', [0, 1, 2, 3])
      .run((tx, { gold }) => {
        tx.pay({ gold });
        if (gold > 1) tx.ask(tx.seat, 'discard', { most: gold });
      }),
    march: action
      .during('play')
      .choose('id', (seen) => seen.mine('field'))
      .choose('to', (seen, { id }) => seen.reach(id, 2))
      .run((tx, { id, to }) => {
        tx.walk(id, to);
        tx.endTurn();
      }),
    tax: action.during('play').run((tx) => {
      tx.pay({ gold: 2 });
      for (const seat of tx.seats) tx.ask(seat, 'discard', { most: 2 });
      tx.later('restock');
      tx.endTurn();
    }),
    rest: action.during('play').run((tx) => {
      tx.setVar('round', tx.vars.round + 1);
      tx.ask(tx.seat, 'discard', { most: 1 });
      tx.startPhase();
    }),
    flee: action
      .during('play')
      .when((seen) => seen.mine(`${seen.seat}Hand`).length === 0)
      .run((tx) => tx.eliminate(tx.seat)),
    discard: action
      .prompt()
      .chooseMany('ids', { min: 1, max: (seen) => seen.context.most }, (seen) => seen.mine(`${seen.seat}Hand`))
      .run((tx, { ids }) => {
        for (const id of ids) tx.move(id, 'grave');
      }),
    restock: action.prompt().run((tx) => void tx.draw('deck', `${tx.seat}Hand`)),
  }),
} as any);
