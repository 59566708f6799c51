import assert from 'node:assert/strict';
import { at, recheckTranscript } from 'waygate';
import game, { TARGET } from '../../examples/showcase/game';
import { worthOf } from '../../examples/showcase/pieces';
import { play } from '../../examples/showcase/play';

const took = (step, edgeId) => step.events.filter((event) => event.type === 'transit' && event.edgeId === edgeId);
const has = (step, type) => step.events.some((event) => event.type === type);
const coins = (state, seat) => game.read(state).balance('coins', seat);

/** How to tell, from one step, that each feature has really been used. */
export const FEATURES = {
  'return to hand': (step) =>
    [...took(step, 'waygate'), ...took(step, 'retreat')].some(({ id }) => game.entity(step.state, id).form === 'card'),
  'deploy with a footprint': (step) =>
    took(step, 'deploy-horse').some(({ id, to }) =>
      game
        .read(step.state)
        .occupants(at('field', [to.coord[0] - 1, to.coord[1]]))
        .includes(id),
    ),
  'seeded bag spawn': (step) => step.drewRandom && took(step, 'hopper').length > 0,
  garrison: (step) => took(step, 'loot').some(({ to }) => to.container.startsWith('pack/')),
  'stairs between floors': (step) => took(step, 'stairs').length > 0,
  'lever gate': (step) => has(step, 'triggered') && has(step, 'gate'),
  'powered portal': (step) => took(step, 'waygate').length > 0 && game.read(step.previous).isPowered('blue'),
  toll: (step) =>
    took(step, 'bridge').length > 0 && coins(step.state, step.action.seat) < coins(step.previous, step.action.seat),
  conveyor: (step) => has(step, 'conveyed'),
  'conveyor into a portal': (step) => took(step, 'chute').length > 0,
  'rider on a mount': (step) => took(step, 'highway').some(({ id }) => game.read(step.state).mountOf(id)),
  'arrival effect': (step) => has(step, 'arrived'),
  fog: ({ state, action }) => {
    const world = game.read(state);
    const inVault = world.containerOf(`${action.seat}-raider`) === 'vault';
    return inVault && world.contents('vault').some((id) => !world.sees(action.seat, id));
  },
};

/** Plays one game, checks every state and the transcript, and tells what happened in it. */
export function surveyGame(seed) {
  const features = new Set();
  const match = play(seed, (step) => {
    assert.equal(game.check(step.state), undefined, `seed ${seed}`);
    for (const [name, occurs] of Object.entries(FEATURES)) if (!features.has(name) && occurs(step)) features.add(name);
  });
  const { state } = match;
  const [winner] = state.outcome.winners;
  const hoard = game.contents(state, `${winner}Hand`).map((id) => game.entity(state, id));
  assert.ok(worthOf(hoard) >= TARGET, `seed ${seed}`);

  const recheck = recheckTranscript(game, match.transcript());
  assert.ok(recheck.ok, `seed ${seed}: ${recheck.message}`);
  assert.deepEqual(recheck.state, state);
  return { winner, features, steps: recheck.steps, digest: recheck.digest };
}
