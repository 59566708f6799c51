import { expect, test } from 'vitest';
import { at, createMatch } from 'waygate';
import duel from '../../examples/duel/game';
import { randomPlay } from '../support/random-play';

const card = (id, more = {}) => {
  const [owner, kind] = id.split('-');
  return { entity: { id, kind, owner, wounds: 0, stance: null, ...more } };
};
const unit = (id, cell, wounds = 0) => ({ ...card(id, { stance: 'ready', wounds }), at: cell });

/** North's turn, with six mana each. */
function battle({ field = [], ...zones }: any) {
  const heroes = [unit('north-hero', [0, 0]), unit('south-hero', [4, 3])];
  const containers = Object.fromEntries(
    Object.entries<any>(zones).map(([id, ids]) => [id, ids.map((each) => card(each))]),
  );
  const position: any = {
    phase: 'battle',
    turn: { seat: 'north', number: 5 },
    resources: { mana: { north: 6, south: 6 } },
    containers: { field: [...heroes, ...field], ...containers },
  };
  const match: any = createMatch(duel, { position });
  return {
    act: (seat, type, payload?) => expect(match.dispatch({ type, seat, payload })).toMatchObject({ ok: true }),
    view: (seat = 'north'): any => duel.view(match.state, seat as any),
    options: (seat, type, payload): any => duel.options(match.state, { type, seat, payload }),
    contents: (container) => duel.contents(match.state, container),
  };
}

test('a card is summoned as a unit, and a gust returns it to hand, healed', () => {
  const t = battle({ northHand: ['north-ogre', 'north-gust'], field: [unit('south-ogre', [2, 2], 3)] });
  t.act('north', 'summon', { card: 'north-ogre', to: at('field', [3, 0]) });
  t.act('north', 'cast', { spell: 'north-gust', target: 'south-ogre' });
  expect(t.view().containers.field.pieces['north-ogre'].entity.stance).toBe('spent');
  expect(t.view('south').containers.southHand.entities['south-ogre']).toMatchObject({ wounds: 0, stance: null });
  expect(t.view().resources.mana.north).toBe(1);
});

test('a unit cannot march back to hand', () => {
  const { options } = battle({}).options('north', 'march', { unit: 'north-hero' });
  expect(options.map(({ container }) => container)).toEqual(['field', 'field', 'field']);
});

test("a captain's aura raises the attack of the friends next to it", () => {
  const t = battle({ field: [unit('north-captain', [1, 1]), unit('north-wolf', [2, 2]), unit('south-ogre', [2, 1])] });
  expect([t.view().derived['north-wolf'].attack, t.view().derived['south-ogre'].attack]).toEqual([4, 4]);
  t.act('north', 'strike', { unit: 'north-wolf', target: 'south-ogre' });
  t.act('north', 'march', { unit: 'north-captain', to: at('field', [1, 0]) });
  expect([t.view().derived['north-wolf'].attack, t.view().derived['south-ogre'].health]).toEqual([3, 1]);
});

test('one sapper sets off another, which brings down a hero', () => {
  const t = battle({
    field: [unit('north-wolf', [1, 2]), unit('south-sapper-1', [2, 2]), unit('south-sapper-2', [3, 2])],
  });
  t.act('north', 'strike', { unit: 'north-wolf', target: 'south-sapper-1' });
  expect(t.contents('graveyard').sort()).toEqual(['north-wolf', 'south-sapper-1', 'south-sapper-2']);
  expect(t.view().derived['south-hero'].health).toBe(10);
});

test.each([
  [[null], 9],
  [['south-counter', null], 12],
  [['south-counter', 'north-counter'], 9],
])('a bolt answered with %j leaves the hero %i health', (answers, health) => {
  const t = battle({ northHand: ['north-bolt', 'north-counter'], southHand: ['south-counter'] });
  t.act('north', 'cast', { spell: 'north-bolt', target: 'south-hero' });
  for (const [i, counter] of answers.entries()) t.act(i % 2 ? 'north' : 'south', 'respond', { counter });
  expect([t.view().derived['south-hero'].health, t.contents('stack'), t.view().waitingOn]).toEqual([
    health,
    [],
    ['north'],
  ]);
});

test('foresight offers three cards in mid-spell, to its caster alone', () => {
  const t = battle({
    northHand: ['north-foresight'],
    northDeck: ['north-bolt', 'north-ogre', 'north-wolf', 'north-squire'],
  });
  t.act('north', 'cast', { spell: 'north-foresight', target: null });
  expect(t.view().prompt.context).toEqual(['north-squire', 'north-wolf', 'north-ogre']);
  expect(JSON.stringify(t.view('south'))).not.toContain('wolf');
  t.act('north', 'keep', { card: 'north-wolf' });
  expect([t.contents('northHand'), t.contents('northDeck').at(-1)]).toEqual([['north-wolf'], 'north-bolt']);
});

test('random games end, use every action and never fizzle', () => {
  const steps = [1, 2, 3, 4].map((seed) => [...randomPlay(duel, seed, { steps: 2000 })].map(({ step }) => step));
  expect(steps.map((game) => game.at(-1).state.outcome !== null)).toEqual([true, true, true, true]);
  expect(new Set(steps.flat().map(({ action }) => action.type)).size).toBe(8);
  expect(steps.flat().filter(({ fizzled }) => fizzled)).toEqual([]);
});
