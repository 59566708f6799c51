import { applyDelta, at, board, deck, defineGame, hand, pile, type Step, squareLayout } from '../dist/index.js';
import { duration, heading, ratio, report, time } from './harness';

const SEATS = ['north', 'east', 'south', 'west'] as const;

/** Half of the entities are pieces, on every fourth cell, and half are cards, in a deck and an open pile with one face down. */
function worldOf(entities: number, sight?: number) {
  const perSide = Math.ceil(Math.sqrt(entities / 2));
  const side = Math.max(perSide * 2, 40);
  const middle = (Math.min(perSide, side / 2) & ~1) + 1;
  const game = defineGame({
    id: 'views',
    version: 1,
    seats: SEATS,
    containers: {
      field: board(squareLayout({ width: side, height: side }), sight === undefined ? {} : { fog: { sight } }),
      deck: deck(),
      discard: pile(),
      northHand: hand('north'),
    },
    setup(tx) {
      for (let i = 0; i < entities / 2; i++) {
        const cell = [(i % perSide) * 2, Math.floor(i / perSide) * 2] as const;
        tx.spawn({ id: `unit${i}`, owner: SEATS[i % 4]!, sight: 1 }, at('field', cell));
        tx.spawn({ id: `card${i}`, rank: i }, i % 2 ? 'deck' : 'discard');
      }
      tx.spawn({ id: 'omen', faceDown: true }, 'discard');
      tx.spawn({ id: 'hero', owner: 'north' }, at('field', [middle, middle]));
    },
    actions: {
      move: (tx) => tx.move('hero', at('field', [middle + 1, middle])),
      draw: (tx) => void tx.draw('deck', 'northHand'),
      discard: (tx) => void tx.draw('deck', 'discard'),
    },
  });
  const state = game.init({ seed: 'views' });

  const measure = (type: 'move' | 'draw' | 'discard') => {
    const step = () => game.step(state, { type, seat: 'north' }) as Step<never>;
    // Two results take turns, so that the work that a step's deltas share is done again each time.
    const steps = [step(), step()];
    let turn = 0;
    const deltas = () => {
      const next = steps[turn++ & 1]!;
      return SEATS.map((seat) => game.delta(next, seat));
    };
    const view = game.view(state, 'north');
    const [delta] = deltas();
    return { step, deltas, bytes: JSON.stringify(deltas()).length, apply: () => applyDelta(view, delta!) };
  };
  return { measure, view: () => game.view(state, 'north'), check: () => game.check(state) };
}

const small = worldOf(100);
const large = worldOf(10_000);

heading('Deltas for four seats');
for (const type of ['move', 'draw', 'discard'] as const) {
  const [few, many] = [small.measure(type), large.measure(type)];
  const t = time({ step: many.step, many: many.deltas, few: few.deltas }, { ms: 180 });
  ratio(`${type}: all four deltas / the step, at 10,000 entities`, t.many, t.step, { atMost: 2 });
  ratio(`${type}: time at 10,000 entities / at 100`, t.many, t.few, { atMost: 2 });
  report(
    `${type}: bytes at 10,000 entities / at 100`,
    many.bytes / few.bytes,
    '×',
    { atMost: 1.1 },
    `${many.bytes} bytes`,
  );
}

heading('A move in fog');
const cellsWithin = (sight: number): number => 2 * sight * (sight + 1) + 1;
const near = worldOf(10_000, 3).measure('move');
const far = worldOf(10_000, 12).measure('move');
const nearInSmall = worldOf(100, 3).measure('move');
const fog = time(
  { near: near.step, far: far.step, small: nearInSmall.step, nearDeltas: near.deltas, farDeltas: far.deltas },
  { ms: 180 },
);
ratio('sight 3: the step at 10,000 entities / at 100', fog.near, fog.small, { atMost: 2 });
ratio('the step per cell in sight: sight 12 / sight 3', fog.far / cellsWithin(12), fog.near / cellsWithin(3), {
  atMost: 1.5,
});
ratio('sight 3: all four deltas / the step', fog.nearDeltas, fog.near, { atMost: 2 });
ratio('sight 12: all four deltas / the step', fog.farDeltas, fog.far, { atMost: 2 });

heading('Whole views');
const whole = time(
  {
    smallView: small.view,
    largeView: large.view,
    smallCheck: small.check,
    largeCheck: large.check,
    smallApply: small.measure('move').apply,
    largeApply: large.measure('move').apply,
  },
  { ms: 180 },
);
const perEntity = (label: string, many: number, few: number): void =>
  report(
    `${label}, per entity: at 10,000 / at 100`,
    many / 100 / few,
    '×',
    { atMost: 4 },
    `${duration(many)} and ${duration(few)}`,
  );
perEntity('game.view', whole.largeView, whole.smallView);
perEntity('game.check', whole.largeCheck, whole.smallCheck);
ratio('applyDelta of a move / a new view, at 100 entities', whole.smallApply, whole.smallView, { atMost: 1 });
ratio('applyDelta of a move / a new view, at 10,000 entities', whole.largeApply, whole.largeView, { atMost: 1 });
