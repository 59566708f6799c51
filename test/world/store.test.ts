import fc from 'fast-check';
import { expect, test } from 'vitest';
import { deepFreeze } from '../../src/base/json';
import { emptyWorld } from '../../src/world/state';
import { Store } from '../../src/world/store';
import { checkChange } from '../support/check-change';

const isFrozenThrough = (value) =>
  typeof value !== 'object' ||
  value === null ||
  (Object.isFrozen(value) && Object.values(value).every(isFrozenThrough));

test('any writes give a frozen state that holds them, with patches that lead there and back', () => {
  const list = fc.oneof(fc.array(fc.nat(3), { maxLength: 3 }), fc.array(fc.nat(3), { minLength: 70, maxLength: 75 }));
  const write = fc.record({
    // The last is a table that a state starts without.
    table: fc.constantFrom('cells', 'entities', 'spots', 'terrain'),
    first: fc.nat(400),
    length: fc.constantFrom(1, 2, 60),
    value: fc.option(list),
    field: fc.constantFrom('vars', 'done'),
  });
  const producers = fc.array(fc.array(write, { maxLength: 3 }), { maxLength: 3 });
  fc.assert(
    fc.property(fc.array(producers, { maxLength: 2 }), (steps) => {
      let state = deepFreeze(emptyWorld({ vars: {} } as any, 200, false));
      const reads = new Map<string, (store) => void>();
      for (const step of steps) {
        const store: any = new Store(state);
        for (const writes of step) {
          for (const { table, first, length, value, field } of writes) {
            for (let row = first; row < first + length; row++) {
              store.set(table, row, deepFreeze(value));
              store.setNamed('rowsById', `e${row}`, value && row);
              reads.set(`${table}${row}`, (after) => expect(after.get(table, row)).toEqual(value));
              reads.set(`e${row}`, (after) => expect(after.named('rowsById', `e${row}`)).toBe(value && row));
            }
            store.setField(field, value ?? undefined);
            reads.set(field, (after) => expect(after.field(field)).toEqual(value ?? undefined));
          }
          store.snapshot();
        }
        const change = store.total();
        checkChange(state, change);
        state = change.state;
        expect(isFrozenThrough(state)).toBe(true);
      }
      for (const read of reads.values()) read(new Store(state));
    }),
    { numRuns: 40 },
  );
});
