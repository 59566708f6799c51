import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { at, bag, deck, defineGame, hand, locationKey, queue, type Transaction } from '../dist/index.js';
import { arena } from './arena';
import { duration, heading, ratio, report, time } from './harness';

type Rule = (tx: Transaction) => unknown;

/** Zones of `size` cards each, and a way to run any rule on them from one snapshot. */
function cardTable(size: number) {
  let rule: Rule;
  const game = defineGame({
    id: 'cards',
    version: 1,
    seats: ['north'],
    containers: { deck: deck(), bag: bag(), queue: queue(), hand: hand('north') },
    portals: [{ id: 'tutor', from: 'deck', to: 'hand' }],
    setup(tx) {
      for (const zone of ['deck', 'bag', 'queue'] as const)
        for (let i = 0; i < size; i++) tx.spawn({ id: `${zone}${i}` }, zone);
      tx.shuffle('deck');
    },
    actions: { run: (tx) => void rule(tx as unknown as Transaction) },
  });
  const states = Array.from({ length: 8 }, (_, i) => game.init({ seed: `bench${i}` }));
  let turn = 0;
  return (next: Rule) => () => {
    rule = next;
    const step = game.step(states[turn++ % states.length]!, { type: 'run', seat: 'north' });
    if (!step.ok) throw new Error(step.message);
  };
}

const few = cardTable(100);
const many = cardTable(10_000);
const zoneRow = (label: string, rule: Rule, atMost?: number): void => {
  const t = time({ few: few(rule), many: many(rule) }, { ms: 180 });
  ratio(label, t.many, t.few, atMost === undefined ? {} : { atMost });
};

heading('A zone of 10,000 cards / of 100');
zoneRow('draw from a deck', (tx) => tx.draw('deck', 'hand'), 2);
zoneRow('draw from a queue', (tx) => tx.draw('queue', 'hand'), 2);
zoneRow('move a card from the middle', (tx) => tx.move('deck50', 'hand'), 2);
zoneRow('send a card from the middle through a portal', (tx) => tx.transit([{ id: 'deck50', edgeId: 'tutor' }]), 2);
zoneRow('remove a card from the middle', (tx) => tx.remove('deck50'), 2);
zoneRow('peek at the top three', (tx) => tx.peek('deck', 3), 2);
heading('The same, where the work is a walk of the zone');
zoneRow('draw from a bag', (tx) => tx.draw('bag', 'hand'));
zoneRow("count a card's position", (tx) => tx.locationOf('deck50'));
zoneRow('list the contents', (tx) => tx.contents('deck'));
zoneRow('shuffle', (tx) => tx.shuffle('deck'));

heading('Reads at 100,000 entities / at 100');
const reads = (size: number) => {
  const game = arena(size);
  const state = game.init({ seed: 'bench' });
  return { entity: () => game.entity(state, 'e42'), locationOf: () => game.locationOf(state, 'e42') };
};
const [near, far] = [reads(100), reads(100_000)];
for (const read of ['entity', 'locationOf'] as const) {
  const t = time({ near: near[read], far: far[read] }, { ms: 180 });
  ratio(`game.${read}`, t.far, t.near, { atMost: 2 });
}

heading('Once per program');
const once = time({ define: () => arena(100), key: () => locationKey(at('field', [1, 2])) }, { ms: 180 });
report('defineGame with four containers and five portals', once.define, ' µs');
report('locationKey', once.key, ' µs');
const importTime = (specifier: string): number => {
  const script = `const start = performance.now(); await import('${specifier}'); console.log(performance.now() - start);`;
  const options = { cwd: fileURLToPath(new URL('..', import.meta.url)), encoding: 'utf8' } as const;
  const runs = Array.from({ length: 7 }, () =>
    Number(spawnSync(process.execPath, ['--input-type=module', '-e', script], options).stdout),
  );
  return Math.min(...runs) * 1000;
};
const [ours, immer] = [importTime('waygate'), importTime('immer')];
report('importing waygate / importing Immer alone', ours / immer, '×', {}, `${duration(ours)} / ${duration(immer)}`);
