import { expect, test } from 'vitest';
import { at, board, defineGame, defineWorld, fields, squareLayout } from 'waygate';

const parts = {
  seats: ['north', 'south'],
  containers: { field: board(squareLayout({ width: 2, height: 1 })) },
  vars: { pulls: 0 },
  prompts: fields(),
};
const world = defineWorld({ ...parts, phases: ['play', 'end'], triggers: ['lever'] });
const rules = {
  id: 'split',
  version: 1,
  firstPhase: 'play',
  phases: { end: { mode: 'together' }, play: { mode: 'turns' } },
  triggers: { lever: { at: at('field', [1, 0]), run: (tx) => tx.setVar('pulls', 1) } },
  setup: (tx) => tx.spawn({ id: 'pawn', owner: 'north' }, at('field', [0, 0])),
  actions: {
    go: world.action.choose('to', (seen) => seen.empty('field')).run((tx, { to }) => tx.move('pawn', to)),
  },
};

test('a game made from a world plays as the same definition in one piece does', () => {
  const [split, whole] = [defineGame(world, rules), defineGame({ ...parts, ...rules })].map((game) => {
    const state = game.init({ seed: 'a' });
    return game.step(state, [...game.moves(state, 'north')][0]).state;
  });
  expect(split.vars.pulls).toBe(1);
  expect(split).toEqual(whole);
});

test.each([
  ['a rule in a world', () => defineWorld({ ...parts, portals: [] }), 'defineWorld has no option "portals"'],
  ['a part of the world among the rules', () => defineGame(world, { ...rules, vars: {} }), 'Give it to defineWorld'],
  ['a name with no definition', () => defineGame(world, { ...rules, triggers: {} }), 'names the triggers ["lever"]'],
  ['a definition with no name', () => defineGame(defineWorld(parts), rules), 'the rules define ["end","play"]'],
  ['definitions in place of names', () => defineGame(defineWorld({ ...parts, phases: {} }), rules), 'must be a list'],
  ['something else for a world', () => defineGame(parts, rules), 'what defineWorld gave'],
  ['a world with no rules', () => defineGame(world), 'defineGame(world, rules)'],
])('%s is a mistake that is named', (_, define, message) => {
  expect(define).toThrow(message);
});
