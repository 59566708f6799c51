import { describe, expect, test } from 'vitest';
import { at } from 'waygate';
import game from '../../examples/showcase/game';
import { play } from '../../examples/showcase/play';
import { describeStep, drawView } from '../../examples/showcase/print';
import { checkChange } from '../support/check-change';
import { FEATURES, surveyGame } from './survey';

test('seeded games end with a winner, keep the invariants, recheck and differ', () => {
  const games = Array.from({ length: 6 }, (_, i) => surveyGame(`soak-${i}`));
  expect(new Set(games.map(({ winner }) => winner))).toEqual(new Set(['north', 'south']));
  expect(new Set(games.map(({ steps }) => steps)).size).toBeGreaterThan(3);
});

test('the game of `npm start` uses every feature', () => {
  expect([...surveyGame('gem-run').features].sort()).toEqual(Object.keys(FEATURES).sort());
});

test('the opening of that game, as it is printed', async () => {
  const steps = [];
  play('gem-run', (step) => steps.push(step));
  const opening = steps.slice(0, 20);
  for (const step of opening) checkChange(step.previous, step);
  const pictures = [opening[5], opening[19]].map(({ state }) => drawView(game.view(state, 'north')));
  const text = [opening.flatMap(describeStep).join('\n'), ...pictures].join('\n\n');
  await expect(`${text}\n`).toMatchFileSnapshot('../../golden/showcase-opening.txt');
});

describe('the rules refuse', () => {
  const start = game.init({ seed: 'rules' });
  const [seat, other, row] = ['north', 'south', -2];
  const [raider, horse] = ['north-raider', 'north-horse'];
  const after = (state, type, payload) => {
    const step = game.step(state, { type, seat, payload });
    return game.step(step.state, { type: 'wait', seat: other }).state;
  };
  const camp = at('field', [0, row]);
  const deployed = after(start, 'deploy', { id: raider, to: camp });

  test.each([
    ["the other seat's card", start, 'deploy', { id: 'south-raider', to: camp }, 'not_offered'],
    ['a deploy outside the camp', start, 'deploy', { id: raider, to: at('field', [0, 0]) }, 'not_offered'],
    ['a horse half off the field', start, 'deploy', { id: horse, to: camp }, 'destination_blocked'],
    ['more steps than the die shows', deployed, 'march', { id: raider, to: at('roads', 'mine') }, 'not_offered'],
    ['a horse that is still a card', deployed, 'mount', undefined, 'not_offered'],
    ['a gem in the bag', deployed, 'grab', { gem: 'ruby-1' }, 'not_offered'],
    ['a raider who robs itself', deployed, 'rob', { victim: seat }, 'not_offered'],
  ])('%s', (_, state, type, payload, code) => {
    expect(game.step(state, { type, seat, payload }).code).toBe(code);
  });
});
