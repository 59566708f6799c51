import fc from 'fast-check';
import jsonPatch from 'fast-json-patch';
import { expect, test } from 'vitest';
import { applyDelta, hasLineOfSight, referee, visibleFrom } from 'waygate';
import { checkChange } from '../../support/check-change';
import { allIds, randomSteps } from '../../support/random-actions';
import { BOARDS, randomGame, SEATS, ZONE_VIEWERS } from '../../support/random-game';

const game = randomGame();
const OBSERVERS = [...SEATS, null];
const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** A whole game is a long run, so there are fewer of them. */
const forGames = (check) =>
  fc.assert(fc.property(fc.noBias(fc.nat()), check), {
    numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 100),
    endOnFailure: true,
  });

function* accepted(seed, count = 100) {
  for (const { result } of randomSteps(game, seed, count)) if (result.ok) yield result;
}

test('the random game accepts every kind of write and gives every kind of event', () => {
  const steps = [1, 2, 3].flatMap((seed) => [...accepted(seed, 300)]);
  const events = steps.flatMap((step) => step.events);
  expect(new Set(steps.flatMap(({ action }) => action.payload.map(([method]) => method))).size).toBe(28);
  expect(new Set(events.map(({ type }) => type)).size).toBe(14);
  expect(new Set(events.flatMap(({ edgeId }) => (edgeId?.length > 2 ? [edgeId] : []))).size).toBe(11);
});

test('every step keeps the invariants, and its patches lead there and back', () => {
  forGames((seed) => {
    for (const step of accepted(seed, 40)) {
      expect(game.check(step.state), JSON.stringify(step.action)).toBeUndefined();
      checkChange(step.previous, step);
    }
  });
});

test('deltas give each view at every step, by applyDelta and by another RFC 6902 library', () => {
  forGames((seed) => {
    for (const step of accepted(seed)) {
      for (const viewer of [...OBSERVERS, referee]) {
        const before = game.view(step.previous, viewer);
        const after = game.view(step.state, viewer);
        const delta = throughJson(game.delta(step, viewer));
        expect(applyDelta(before, delta), JSON.stringify(step.action)).toEqual(after);
        // That library refuses these two names.
        if (delta.patches.some(({ path }) => /__proto__|constructor\/prototype/.test(path))) continue;
        expect(jsonPatch.applyPatch(throughJson(before), delta.patches, true).newDocument).toEqual(after);
      }
    }
  });
});

test('a delta can span many steps, forwards or back', () => {
  forGames((seed) => {
    const states = [...accepted(seed)].map(({ state }) => state).filter((_, i) => i % 7 === 0);
    for (const [i, previous] of states.entries()) {
      const state = states[(i * 5 + 3) % states.length];
      for (const viewer of OBSERVERS) {
        const delta = game.delta({ previous, state }, viewer);
        expect(applyDelta(game.view(previous, viewer), delta)).toEqual(game.view(state, viewer));
      }
    }
  });
});

/** Who sees what, from the documented rules and the public reads. Only reveals are taken from the state. */
function oracle(state, viewer) {
  const world = game.read(state);
  const spots = state.spots.flat();
  const shown = new Map(state.entities.flat().map((entity, row) => [entity?.id, spots[row]?.shown ?? 0]));
  const isShown = (id) => (shown.get(id) & (viewer === null ? 2 : 4 << SEATS.indexOf(viewer))) !== 0;
  const owns = (id) => viewer !== null && world.entity(id).owner === viewer;
  const cellsOf = (id) => {
    const { coord } = world.locationOf(id);
    const { footprint } = world.entity(id);
    const isPoint = !footprint?.length || world.mountOf(id) !== undefined || typeof coord === 'string';
    return isPoint ? [coord] : footprint.map(([x, y]) => [coord[0] + x, coord[1] + y]);
  };
  const isLit = (name, to) => {
    const { layout, fog } = BOARDS[name];
    if (!fog) return true;
    const team = fog.teams?.find((seats) => seats.includes(viewer)) ?? (viewer === null ? [] : [viewer]);
    return world.contents(name).some((id) => {
      const { owner, sight } = world.entity(id);
      const range = sight ?? fog.sight;
      const isOpaque = (cell) => name === 'field' && String(cell) === '3,1' && !world.isOpen('door');
      const sees = (from) =>
        isOpaque(to)
          ? visibleFrom(layout, { from, range, isOpaque, walls: true }).some(isOpaque)
          : layout.distance(from, to) <= range && hasLineOfSight(layout, { from, to, isOpaque });
      return team.includes(owner) && cellsOf(id).some(sees);
    });
  };
  const knows = (id) => {
    const name = world.containerOf(id);
    const isOpen = !world.entity(id).faceDown || owns(id);
    if (name in BOARDS) return owns(id) || isShown(id) || (isOpen && cellsOf(id).some((cell) => isLit(name, cell)));
    if (name in ZONE_VIEWERS) return isShown(id) || (isOpen && ZONE_VIEWERS[name].includes(viewer));
    const host = name.slice(name.indexOf('/') + 1);
    return knows(host) && (isShown(id) || (isOpen && (name.startsWith('deckOf') || owns(host))));
  };
  const ids = allIds(world);
  const sensed = (name) => world.contents(name).filter((id) => !knows(id) && cellsOf(id).some((c) => isLit(name, c)));
  return {
    known: ids.filter(knows).sort(),
    faceDown: Object.keys(BOARDS).map((name) => sensed(name).length),
    lit: ['field', 'ring'].map((name) => BOARDS[name].cells.filter((cell) => isLit(name, cell)).sort()),
  };
}

test('a view lists exactly what the rules of sight allow', () => {
  forGames((seed) => {
    for (const { state } of accepted(seed)) {
      for (const viewer of OBSERVERS) {
        const { containers } = game.view(state, viewer);
        expect({
          known: Object.values<any>(containers)
            .flatMap(({ pieces, entities }) => Object.keys(pieces ?? entities))
            .sort(),
          faceDown: Object.keys(BOARDS).map((name) => Object.values(containers[name].faceDown).flat().length),
          lit: ['field', 'ring'].map((name) => Object.values(containers[name].lit).sort()),
        }).toEqual(oracle(state, viewer));
      }
    }
  });
});

test('no byte depends on row numbers, on how cells are numbered, or on what happens out of sight', () => {
  const [game, haunted] = [randomGame({ looking: true }), randomGame({ haunted: true })];
  const told = (rules, result, viewer) =>
    JSON.stringify(result.ok ? [rules.delta(result, viewer), rules.view(result.state, viewer)] : result);
  forGames((seed) => {
    let twin = haunted.init({ seed: `${seed}` });
    expect(twin.rowsById).not.toEqual(game.init({ seed: `${seed}` }).rowsById);
    for (const { action, result } of randomSteps(game, seed, 100)) {
      const other = haunted.step(twin, action);
      for (const viewer of OBSERVERS) expect(told(haunted, other, viewer)).toBe(told(game, result, viewer));
      if (other.ok) twin = other.state;
    }
  });
});

test('no byte of a delta depends on which rows were touched', () => {
  forGames((seed) => {
    for (const step of accepted(seed, 60)) {
      const allTouched = { ...step, state: throughJson(step.state) };
      const told = (transition) => JSON.stringify(OBSERVERS.map((viewer) => game.delta(transition, viewer)));
      expect(told(allTouched)).toBe(told(step));
    }
  });
});

test('no event or refusal names an entity that its seat did not see at some point of the step', () => {
  forGames((seed) => {
    for (const { state, action, result } of randomSteps(game, seed, 150, 'seen')) {
      if (action.payload.length > 1 || action.payload[0][0] === 'walk') continue;
      for (const viewer of result.ok ? SEATS : [action.seat]) {
        const told = JSON.stringify(result.ok ? game.delta(result, viewer).events : result);
        const [before, after] = [state, result.state ?? state].map(game.read);
        const bit = 4 << SEATS.indexOf(viewer);
        const glimpsed = (result.events ?? []).flatMap((event) => {
          if (event.type === 'revealed') return event.seenBy & bit ? event.entities.map(({ id }) => id) : [];
          return event.type !== 'transit' && event.seenBy?.id & bit ? [event.id] : [];
        });
        const named = allIds(before)
          .filter((id) => !before.sees(viewer, id) && !after.sees(viewer, id) && !glimpsed.includes(id))
          .filter((id) => /^[cn]\d| /.test(id) && new RegExp(`["/]${id}\\\\?"`).test(told))
          .filter((id) => viewer !== action.seat || !JSON.stringify(action).includes(`${id}"`));
        expect(named, `${viewer} is told ${told} of ${JSON.stringify(action)}`).toEqual([]);
      }
    }
  });
});
