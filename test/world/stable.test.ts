import { expect, test } from 'vitest';
import { bag, pile } from 'waygate';
import { spawnAll, table } from '../support/table';

// Transcripts of format 1 replay these very draws. A change here needs a new format version.
test.each([
  [10, [['t3', 't1', 't2'], ['t4', 't6'], 659, 0.6804452797475944]],
  [1000, [['t759', 't813', 't804'], ['t965', 't672'], 465, 0.25779842335489567]],
])('a bag of %i, and the generator after it, give what they always have', (size, expected) => {
  const ids = Array.from({ length: size }, (_, i) => `t${i}`);
  const t = table({ containers: { bag: bag(), pile: pile() }, setup: (tx) => spawnAll(tx, ids, 'bag') }, 'stable');
  t.state = t.game.start({ seed: 'stable', edition: 1 });
  let got: unknown;
  t.play((tx) => {
    got = [tx.draw('bag', 'pile', 3), tx.peek('bag', 2), tx.random.int(1, 1000), tx.random.float()];
  });
  expect(got).toEqual(expected);
});
