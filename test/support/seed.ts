import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { beforeEach } from 'vitest';

// Tests run on one seed so that a failure repeats. Set FC_SEED and FC_RUNS to explore further.
const seed = Number(process.env.FC_SEED ?? 1);
fc.configureGlobal({ seed, numRuns: Number(process.env.FC_RUNS ?? 200) });

// A match or bot that is given no seed draws one from here. Each test gets the same draws, whatever ran before it.
let random = seedrandom(String(seed));
crypto.getRandomValues = (array) => {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  bytes.set(bytes.map(() => random.int32()));
  return array;
};
beforeEach(({ task }) => {
  random = seedrandom(`${seed} ${task.name}`);
});
