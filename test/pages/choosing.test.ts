import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { at, board, defineGame, squareLayout } from 'waygate';
import draughts from '../../examples/draughts';
import duel from '../../examples/duel/game';
import dungeon from '../../examples/dungeon/game';
import gemRun from '../../examples/showcase/game';
import { Cast } from '../../src/pages/stage/cast';
import { answersFor } from '../../src/pages/table/answers';
import { Choosing } from '../../src/pages/table/chooser';
import bazaar from './bazaar';

function begin(game, state, seat, earlier?) {
  const view = game.view(state, seat);
  const scene = { outline: game.outline({ view }), view, events: [], traced: [] };
  const cast = new Cast(scene.outline);
  cast.meet(view);
  return Choosing.begin(
    answersFor(game, () => view),
    { scene, cast, canPoint: true, shows: () => true },
    earlier,
  );
}

/** The picks of a multiple choice are a set. */
const textOf = ({ type, payload = {} }) =>
  JSON.stringify([type, payload], (_, value) =>
    Array.isArray(value) && type === 'mulligan' && value[0] !== type ? [...value].sort() : value,
  );

/** Every action that some run of clicks plays. */
async function reachable(choosing, found = new Set(), visited = new Set()) {
  for (const pick of choosing.menu.picks) {
    const key = pick.branches.map(({ draft, offer }) => textOf(draft) + JSON.stringify(offer?.choice ?? offer)).join();
    if (visited.has(key)) continue;
    visited.add(key);
    const next = await choosing.after(pick);
    if (next instanceof Choosing) await reachable(next, found, visited);
    else found.add(textOf(next));
  }
  return found;
}

test.each([gemRun, duel, dungeon, draughts])('in $id, clicks reach exactly the legal moves', async (game: any) => {
  const random = seedrandom(game.id);
  let state = game.init({ seed: 'clicks' });
  for (let step = 0; step < 30 && !state.outcome; step++) {
    const [seat] = game.waitingOn(state);
    const moves = [...game.moves(state, seat)];
    expect([...(await reachable(await begin(game, state, seat)))].sort()).toEqual(moves.map(textOf).sort());
    state = game.step(state, moves[Math.floor(random() * moves.length)]).state;
  }
});

const columns = (rowOf) =>
  defineGame({
    id: 'columns',
    version: 1,
    seats: ['a', 'b'],
    turns: true,
    containers: { rack: board(squareLayout({ width: 2, height: 3 })) },
    actions: (action) => ({
      drop: action
        .choose('column', [0, 1])
        .run((tx, { column }) => tx.spawn({ id: 'disc' }, at('rack', [column, rowOf(tx)]))),
    }),
  });

test('options that are numbers get buttons, and light their cells unless chance decides those', async () => {
  const picksOf = async (game) =>
    (await begin(game, game.init(), 'a')).menu.picks.map(({ label, target }) => target?.coord ?? label);
  expect(await picksOf(columns(() => 2))).toEqual(['0', '1', [0, 2], [1, 2]]);
  expect(await picksOf(columns((tx) => tx.random.int(0, 2)))).toEqual(['0', '1']);
});

test("picks are kept through another seat's move", async () => {
  const state = duel.init({ seed: 'kept' });
  const first = await begin(duel, state, 'north');
  const picked = await first.after(first.menu.picks[0]);
  const after = duel.step(state, { type: 'mulligan', seat: 'south', payload: { cards: [] } }).state;
  expect((await begin(duel, after, 'north', picked)).menu.chosen).toEqual([first.menu.picks[0].target]);
});

test.each([null, 7, {}, { type: 'bid', payload: 3 }, { type: 'nod' }, { type: 'bid', payload: { coins: {} } }])(
  'the draft %j has no options and no preview',
  async (draft) => {
    const answers = answersFor(bazaar, () => bazaar.view(bazaar.init(), 'north'));
    expect([(await answers.options(draft)).options, await answers.preview(draft)]).toEqual([[], []]);
  },
);
