// Random states that give north the same view, and what north is told when it acts in each.
import assert from 'node:assert/strict';
import { fields } from 'waygate';
import { noticedDelta } from '../../src/history/feed';
import { Timeline, undoPolicy } from '../../src/history/timeline';
import { randomFrom } from './random-actions';
import { operationsFor, perform } from './random-operations';
import { IDS, randomTraits, SEATS, smallGame } from './random-worlds';

const TWINS = 4;
const NORTH = 4;

/** Ways to leave something in the flow that north cannot see, and that differs from one twin to the next. */
const INTRIGUES = [
  ({ edited }, state, twin) => {
    const behind = twin % 2 ? ['ask', 'north', 'reply', twin] : ['later', 'rest', [['emit', 'rest', twin, 'everyone']]];
    return edited(state, [['ask', 'north', 'reply'], behind]);
  },
  ...[['south'], ['south', 'east']].map(
    (seats) =>
      ({ game, edited }, state, twin) =>
        seats.reduce(
          (now, seat) => game.step(now, { type: 'order', seat, payload: twin }).state,
          edited(state, [['startPhase', 'bid']]),
        ),
  ),
  ({ edited }, state) => edited(state, [['startPhase', 'muster']]),
];

/** A game in which north tries lists of operations, and any seat can set the scene. */
function stage(traits) {
  let held: any[] = [];
  const run = (tx, sent) =>
    perform(
      game,
      tx,
      held.map((operation, i) => sent?.[i] ?? operation),
    );
  const shared = (action) => ({
    reply: action
      .prompt()
      .input('sent', fields())
      .run((tx, { sent }) => run(tx, sent)),
    discard: action
      .prompt()
      .choose('id', (seen) => seen.mine('traps'))
      .run((tx, { id }) => tx.move(id, 'pile')),
    rest: action.prompt().run((tx) => perform(game, tx, tx.context)),
    order: (tx, amount) => tx.emit('bid', amount, 'everyone'),
  });
  const game = smallGame(traits, (action) => ({ ...shared(action), act: run }));
  const editor = smallGame(traits, (action) => ({
    ...shared(action),
    edit: action.anyTime().run((tx) => run(tx, null)),
  }));
  const free = (state, operations, seat) => {
    held = operations;
    return editor.step(state, { type: 'edit', seat });
  };
  return {
    game,
    traits,
    /** The same game, where any seat may act at any time, and a step in it. */
    editor,
    free,
    /** Undefined if the operations are refused. */
    edited(state, operations, seat = 'south') {
      const step = free(state, operations, seat);
      return step.ok && !step.fizzled ? step.state : undefined;
    },
    /** Each operation is taken from the payload or, where that has null, is the rule's own. */
    step(state, { operations, payload }) {
      held = operations;
      const action = state.prompts ? { type: 'reply', payload: { sent: payload } } : { type: 'act', payload };
      return game.step(state, { ...action, seat: 'north' });
    },
  };
}

/** The two states of a scene that was written by hand, and its one case. */
export function stagedTwins({ traits, both, either, act }) {
  const twins = stage(Object.fromEntries(traits.split(' ').map((trait) => [trait, true])));
  const { game, edited } = twins;
  const states = either.map((operations) =>
    edited(game.start({ seed: 'scene', edition: twins.traits.format1 ? 1 : 2 }), [...both, ...operations]),
  );
  assert.equal(knownTo(game, states[0]), knownTo(game, states[1]));
  return { ...twins, states, attempt: { operations: act, payload: null } };
}

/** A random game, some states of it that look alike to north, and random cases to try in them. */
export function randomTwins(seed, traitsOf = randomTraits) {
  const random = randomFrom(seed);
  const twins = stage(traitsOf(random));
  const { game, traits } = twins;
  const edit = (state, operations) => twins.edited(state, operations, random.pick(SEATS)) ?? state;
  const makersFor = (state, isFavoured = (_id) => true) => {
    const world = game.read(state);
    return operationsFor(
      game,
      traits,
      state,
      random,
      IDS.filter((id) => world.entity(id) && isFavoured(id)),
    );
  };

  let first = game.init({ seed: `${seed}` });
  const { entity, place } = makersFor(first);
  for (const id of random.shuffle(IDS).slice(random.pick([0, 0, 6, 12]))) {
    first = edit(first, [['spawn', entity(id), place()]]);
  }
  for (let round = 0; round < 3; round++) {
    const { write } = makersFor(first);
    for (let i = 0; i < 8; i++) first = edit(first, [write()]);
    first = edit(first, stowaway(game, traits, first, random));
  }

  // Any change will do that north's view does not show.
  const seen = knownTo(game, first);
  const states = [first];
  while (states.length < TWINS) {
    let state = states.at(-1);
    const world = game.read(state);
    const [any, hidden] = [makersFor(state), makersFor(state, (id) => !world.sees('north', id))];
    for (let i = 0; i < 30; i++) {
      const operations = i % 2 ? [random.pick([any, hidden]).write()] : sleight(game, state, random, any);
      const next = edit(state, operations);
      if (next !== state && knownTo(game, next) === seen) state = next;
    }
    states.push(state);
  }

  const { list } = operationsFor(game, traits, first, random);
  const randomCase = () => {
    const operations = list();
    return { operations, payload: operations.map((operation) => (random.int(0, 1) ? operation : null)) };
  };
  const intrigue = traits.intrigue && random.pick(INTRIGUES);
  return { ...twins, states: intrigue ? states.map((state, i) => intrigue(twins, state, i)) : states, randomCase };
}

/** North's view, and what has been revealed to it among the things that it sees, since it was told that too. */
function knownTo(game, state): string {
  const [spots, visibility] = [state.spots.flat(), state.visibility.flat()];
  const revealed = state.entities.flat().filter((_, row) => spots[row]?.shown & visibility[row]?.[0] & NORTH);
  return JSON.stringify([game.view(state, 'north'), revealed.map(({ id }) => id).sort()]);
}

/** Puts an entity on or inside another, which plain chance seldom does. */
function stowaway(game, traits, state, { pick, int }) {
  const world = game.read(state);
  const id = pick(IDS);
  const host = pick(['scout', 'ship', 'barge']);
  const isInside = traits.garrisons && world.entity(host)?.host && int(0, 1);
  return [
    ['update', id, { faceDown: traits.faceDown === true && int(0, 2) > 0, owner: pick(['east', 'south']) }],
    isInside ? ['move', id, `hold/${host}`] : ['mount', id, host],
    ...(int(0, 2) ? [] : [['reveal', id]]),
  ];
}

/** Changes of several steps that leave every count as it was. */
function sleight(game, state, { pick }, { entity, fields, place, audience, terrain }) {
  const world = game.read(state);
  const present = IDS.filter((id) => world.entity(id));
  const hidden = present.filter((id) => !world.sees('north', id));
  if (present.length === 0) return [];
  const [a, b] = [0, 1].map(() => pick(hidden.length > 0 ? hidden : present));
  const any = pick(present);
  const free = pick(IDS);
  const mount = world.mountOf(a);
  const putBack = (form) =>
    mount
      ? [
          ['spawn', form, 'pile'],
          ['mount', form.id, mount],
        ]
      : [['spawn', form, world.locationOf(a)]];
  const showAgain = (id) => (world.sees('north', id) && pick([true, false]) ? [['reveal', id, ['north']]] : []);
  return pick([
    () => [['remove', a, { passengers: 'remove' }], ...putBack({ ...world.entity(a), id: free, ...fields() })],
    () => [
      ['move', a, 'pile'],
      ['move', b, world.locationOf(a)],
      ['move', a, world.locationOf(b)],
    ],
    () => [
      ['update', a, { footprint: [] }],
      mount ? ['move', a, world.locationOf(a)] : ['mount', a, pick(world.occupants(world.locationOf(a)))],
    ],
    () => [['update', a, fields()]],
    () => [['move', any, world.containerOf(any)], ...showAgain(any)],
    () => [['move', any, { container: 'traps', coord: pick(['a', 'b', 'c']) }]],
    () => [['spawn', entity(free), { container: 'field', coord: [pick([2, 3, 4]), pick([0, 1])] }]],
    () => [['reveal', any, audience()]],
    () => [['setTerrain', { container: 'field', coord: [pick([1, 2, 3]), pick([0, 1])] }, terrain()]],
    (zone = pick(['list', 'bag', 'traps'])) => [['reorder', zone, world.contents(zone).reverse()]],
    () => [['fire', pick(['alarm', 'tripwire'])]].filter(() => game.rules.triggers.size > 0),
    (portal = pick([{}, ...state.portals])) => [
      ['closePortal', portal.id],
      ['openPortal', { ...portal, toll: { gold: pick([0, 3]) }, to: pick([portal.to ?? 'pile', place()]) }],
    ],
    () => [
      ['spawn', { ...entity(free), host: true }, 'pile'],
      ['openPortal', { id: pick(['rift', 'tear']), from: pick([`hold/${free}`, place()]), to: `hold/${free}` }],
      ['remove', free],
    ],
  ])();
}

/** All that north learns at no cost: a refusal, or a step that it can undo, with what the undo tells it. */
function learnedFreely(game, state, result): string {
  if (!result.ok) return JSON.stringify(result);
  const timeline = new Timeline(game, undoPolicy(), state);
  timeline.commit(result);
  const undo = timeline.rewind('undo', 'north');
  if (!undo.ok) return `accepted, and then ${JSON.stringify(undo)}`;
  return JSON.stringify([game.delta(result, 'north'), game.delta(undo, 'north')]);
}

/** Two different things that north learns from one case at no cost, if there are such. */
export function disagreement({ game, states, step }, attempt): string[] | undefined {
  const answers = new Set<string>(states.map((state) => learnedFreely(game, state, step(state, attempt))));
  return answers.size > 1 ? [...answers] : undefined;
}

/**
 * How north is answered when it makes some moves, each a list of operations, 'undo' or 'redo'. Before each, south and east
 * try what `meddle` gives, and it happens if north does not notice. `passed` counts those that changed the state.
 */
export function rewindAnswers({ editor, free, states }, depth, moves, meddle = (): any[] => []) {
  const timeline = new Timeline(editor, undoPolicy({ depth }), states[0]);
  const attempt = (move, seat) =>
    Array.isArray(move) ? free(timeline.state, move, seat) : timeline.rewind(move, seat);
  let passed = 0;
  const answers = moves.map((move) => {
    for (const [i, meddling] of Array.isArray(move) && timeline.state === states[0] ? [] : meddle().entries()) {
      const other = attempt(meddling, i % 2 ? 'east' : 'south');
      if (!other.ok || noticedDelta(editor, other, 'north')) continue;
      timeline.commit(other);
      if (other.patches.length > 0) passed++;
    }
    const result = attempt(move, 'north');
    if (result.ok) timeline.commit(result);
    assert.equal(editor.check(timeline.state), undefined);
    return result.look ? 'looked' : JSON.stringify(result.ok ? editor.delta(result, 'north').patches : result);
  });
  return { answers, passed };
}
