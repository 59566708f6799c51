import { arena, stepper } from './arena';
import { bareProducer, heading, ratio, time } from './harness';

const small = arena(100);
const large = arena(100_000);
const largeStart = large.init({ seed: 'bench' });

const KINDS = [
  ['climb', 'board to board', true],
  ['march', 'a move onto a portal', true],
  ['recall', 'board to hand and back, changing form', true],
  ['summon', 'spawn or remove', true],
  ['wound', 'update', false],
] as const;

heading('One step');
for (const [type, label, hasTarget] of KINDS) {
  const t = time({ bare: bareProducer(), small: stepper(small, type), large: stepper(large, type, largeStart) });
  ratio(`${label} / bare producer`, t.small, t.bare, hasTarget ? { atMost: 3 } : {});
  ratio('  at 100,000 entities / at 100', t.large, t.small, { atMost: 2 });
}

heading('Branching from one old snapshot, as a search bot does');
const branch = (game: typeof small, state: typeof largeStart) => () =>
  game.step(state, { type: 'march', seat: 'north' });
const reloaded = JSON.parse(JSON.stringify(largeStart));
const branches = time({
  onward: stepper(large, 'march', largeStart),
  old: branch(large, largeStart),
  reloaded: branch(large, reloaded),
});
ratio('a step from an old snapshot / from the newest, 100,000 entities', branches.old, branches.onward, {
  atMost: 1.5,
});
ratio('the same after a JSON reload', branches.reloaded, branches.onward, { atMost: 1.5 });

heading('Setup');
const medium = arena(10_000);
const setup = time({ medium: () => medium.init({ seed: 'a' }), large: () => large.init({ seed: 'a' }) });
ratio('per entity, at 100,000 / at 10,000', setup.large / 100_000, setup.medium / 10_000, { atMost: 2 });
