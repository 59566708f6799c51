import { expect, test } from 'vitest';
import { defineGame } from 'waygate';
import { assertNoLeak } from 'waygate/testing';

const check = ({ setup = (_) => {}, act = (_) => {} }, keep: string[] = []) => {
  const values = { vars: { told: null }, secrets: { die: 0 }, seatVars: { die: 0 } };
  const game: any = defineGame({
    id: 'g',
    version: 1,
    seats: ['n', 's'],
    containers: {},
    ...values,
    setup,
    actions: { act },
  });
  return assertNoLeak(game, { observer: 's', actions: [{ type: 'act', seat: 'n' }], keep } as any);
};
const roll = (leaks, hide) => (tx) => {
  const die = tx.random.int(1, 6);
  hide(tx, die);
  tx.setVar('told', leaks ? die : tx.random.int(1, 6));
};
const secret = (tx, die) => tx.setSecret('die', die);
const seatVar = (tx, die) => tx.setSeatVar('n', 'die', die);

test('a hidden roll that is published is a leak', () => {
  expect(() => check({ setup: roll(true, secret) })).toThrow(/the first view leaks.*secrets.die/);
  expect(() => check({ act: roll(true, seatVar) })).toThrow(/step 1 .* leaks.*seatVars.die/);
  expect(check({ act: roll(true, seatVar) }, ['random']).compared).toBeGreaterThan(0);
});

test('a public roll beside a hidden one is not', () => {
  expect(check({ setup: roll(false, secret), act: roll(false, seatVar) }).compared).toBeGreaterThan(0);
});

test('publishing the generator is a leak', () => {
  expect(() => check({ act: (tx) => tx.setVar('told', tx.state.random) })).toThrow('a change to random');
});

test("another seat's refusal, of which the observer is sent nothing, is not counted", () => {
  const definition = { id: 'g', version: 1, seats: ['n', 's'], containers: {}, secrets: { on: true } };
  const game: any = defineGame({ ...definition, actions: { wait() {}, fail: (tx) => void tx.remove('nobody') } });
  const count = (...types) =>
    assertNoLeak(game, { observer: 's', actions: types.map((type) => ({ type, seat: 'n' })) } as any).compared;
  expect(count('fail', 'wait')).toBe(2 * count('wait'));
});
