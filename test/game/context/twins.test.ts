import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Looks } from '../../../src/game/context/looks';
import { randomFrom } from '../../support/random-actions';
import { disagreement, randomTwins, rewindAnswers, stagedTwins } from '../../support/random-twins';
import { CELLS, IDS, openTraits, SEATS, ZONES } from '../../support/random-worlds';
import { SCENES } from './scenes';

const CASES = 60;

/** Each run is a game of its own, with many cases. */
const forGames = (share, check) =>
  fc.assert(fc.property(fc.noBias(fc.nat()), check), {
    numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! * share),
    endOnFailure: true,
  });

const made: any[] = [];

/** The same games and cases for each test that asks, since making them costs more than trying them. */
function* samples(count) {
  for (let seed = 0; seed < count; seed++) {
    if (!made[seed]) {
      const twins = randomTwins(seed);
      made[seed] = { twins, cases: Array.from({ length: CASES }, twins.randomCase) };
    }
    yield made[seed];
  }
}

afterEach(() => void vi.restoreAllMocks());

test.each([1, 2, 3])(
  'states with the same view give a seat the same refusal, or the same step to undo (%i)',
  (batch) => {
    forGames(0.125, (seed) => {
      const twins = randomTwins(`${batch} ${seed}`);
      for (let i = 0; i < CASES; i++) {
        const attempt = twins.randomCase();
        expect(disagreement(twins, attempt), JSON.stringify(attempt)).toBeUndefined();
      }
    });
  },
);

const staged = Object.entries(SCENES).map(([name, scene]): [string, any] => [name, stagedTwins(scene)]);

test.each(staged)('and so with %s', (_, twins) => {
  expect(disagreement(twins, twins.attempt)).toBeUndefined();
});

test.each(Object.getOwnPropertyNames(Looks.prototype).filter((name) => name.startsWith('at')))(
  'that fails without Looks.%s',
  (method: any) => {
    const isCaught = ({ twins, cases }) => {
      const spy = vi.spyOn(Looks.prototype, method).mockImplementation(() => {});
      const isFree = (attempt) => !twins.step(twins.states[0], attempt).look;
      const caught = cases.find((attempt) => isFree(attempt) && disagreement(twins, attempt));
      spy.mockRestore();
      return caught !== undefined && disagreement(twins, caught) === undefined;
    };
    if (staged.some(([, twins]) => isCaught({ twins, cases: [twins.attempt] }))) return;
    for (const sample of samples(300)) if (isCaught(sample)) return;
    expect.unreachable(`no case needs ${method}`);
  },
);

const isOnBoard = (world, id) => ['field', 'plaza'].includes(world.containerOf(id));
const holds = (world) => IDS.filter((id) => world.entity(id)?.host).map((id) => `hold/${id}`);

/** Each way in which twins may differ, as what to compare. */
const HIDDEN = {
  'pieces in the fog': (world) => world.count('field'),
  'face-down pieces': (world) => world.contents('plaza').map((id) => world.entity(id)),
  'face-down riders': (world) => IDS.filter((id) => isOnBoard(world, id) && world.sees('north', world.mountOf(id))),
  cards: (world) => ZONES.map((zone) => world.contents(zone).sort()),
  'the order of cards in sight': (world) => world.contents('list').filter((id) => world.sees('north', id)),
  slots: (world) => world.contents('traps').map((id) => world.locationOf(id)),
  garrisons: (world, { garrisons }) => garrisons && holds(world).flatMap((hold) => world.contents(hold)),
  'reveals to others': (world) => IDS.filter((id) => world.sees('north', id) && world.sees('east', id)),
  terrain: (world) => CELLS.field.map((coord) => world.terrainAt({ container: 'field', coord })),
  gates: (world, { switches }) => switches && ['door', 'far'].map((gate) => world.isOpen(gate)),
  triggers: (world, { switches }) => switches && ['alarm', 'tripwire'].map((id) => world.hasFired(id)),
  portals: (world) => world.state.portals,
  'sealed orders': (world) => world.state.orders,
  prompts: (world) => world.state.prompts,
  secrets: (world) => world.secrets,
  variables: (world) => SEATS.map((seat) => world.seatVars(seat)),
  balances: (world) => SEATS.map((seat) => world.balance('gold', seat)),
  'the generator': (world) => world.state.random,
};

test.each(Object.entries(HIDDEN))('the twins differ in %s', (_, read: any) => {
  const differs = ({ twins: { game, traits, states } }) =>
    new Set(states.map((state) => JSON.stringify(read(game.read(state), traits)))).size > 1;
  expect([...samples(100)].filter(differs).length).toBeGreaterThan(1);
});

test('the cases are refused, fizzle, look and stay free, with fog and without', () => {
  const kinds = [...samples(20)].flatMap(({ twins, cases }) =>
    cases.map((attempt) => {
      const { ok, fizzled, look } = twins.step(twins.states[0], attempt);
      return `${twins.traits.fog} ${ok ? (fizzled ? 'fizzled' : look ? 'looked' : 'free') : 'refused'}`;
    }),
  );
  expect([...new Set(kinds)].filter((kind) => kinds.filter((other) => other === kind).length >= 10)).toHaveLength(8);
});

test('a game of perfect information never looks but for dice', () => {
  forGames(0.15, (seed) => {
    const { states, step, randomCase } = randomTwins(seed, openTraits);
    for (let i = 0; i < CASES; i++) {
      const attempt = randomCase();
      expect(step(states[0], attempt).look ?? 'a random draw', JSON.stringify(attempt)).toBe('a random draw');
    }
  });
});

test("a seat's undo and redo get the same answers whether or not other seats have acted unnoticed", () => {
  let compared = 0;
  forGames(0.2, (seed) => {
    const twins = randomTwins(seed, (random) => ({ ...openTraits(random), faceDown: random.int(0, 3) === 0 }));
    const { pick, int } = randomFrom(seed);
    const lists = Array.from({ length: 60 }, () => twins.randomCase().operations);
    const isFree = (step) => step.ok && step.patches.length > 0 && step.look === null;
    const own = lists.filter((list) => isFree(twins.free(twins.states[0], list, 'north')));
    // These can rewrite what is in everyone's sight without changing it.
    const idle = () => pick([[['reveal', pick(IDS), ['south']]], [['peek', pick(ZONES), 1, ['east']]], [['roll']]]);
    const meddle = () => Array.from({ length: 6 }, () => pick([idle(), idle(), idle(), pick(lists), 'undo', 'redo']));
    for (const first of own.slice(0, 6)) {
      const moves = [first, ...Array.from({ length: 7 }, () => pick(['undo', 'undo', 'redo', 'redo', pick(own)]))];
      const depth = int(1, 3);
      const alone = rewindAnswers(twins, depth, moves);
      const { answers, passed } = rewindAnswers(twins, depth, moves, meddle);
      // A step of north's that looks may find what the others did.
      const end = answers.indexOf('looked') + 1 || moves.length;
      expect(answers.slice(0, end), JSON.stringify(moves)).toEqual(alone.answers.slice(0, end));
      if (passed > 0 && moves.some((move, i) => i < end && move === 'redo' && answers[i].startsWith('['))) compared++;
    }
  });
  expect(compared).toBeGreaterThan(10);
});

test('where a fizzle costs a seat nothing, it is told the same in every state that has its view', () => {
  let [compared, withOtherCauses] = [0, 0];
  for (const { twins, cases } of samples(40)) {
    const { editor, free, states } = twins;
    for (const { operations } of cases) {
      // The last operation makes sure of a refusal, and the editor's one action needs no turn.
      const steps = states
        .map((state) =>
          free({ ...state, turn: state.turn && { seat: 'south', number: 1 } }, [...operations, ['refuse']], 'north'),
        )
        .filter(
          ({ fizzled, state, previous }) =>
            fizzled && state.done === previous.done && state.resources === previous.resources,
        );
      const distinct = (read) => new Set(steps.map((step) => JSON.stringify(read(step)))).size;
      expect(distinct((step) => [step.fizzled, editor.delta(step, 'north').events])).toBeLessThan(2);
      if (steps.length > 1) compared++;
      if (distinct((step) => step.events[0].detail) > 1) withOtherCauses++;
    }
  }
  expect(compared).toBeGreaterThan(500);
  expect(withOtherCauses).toBeGreaterThan(50);
});
