import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { TakenOver } from 'waygate/host';
import { textOf } from './fixture';

/** What every store must do. `place()` gives a function that makes stores on one and the same storage. */
export function storeContract(place) {
  async function connect(make = place()) {
    const store = make();
    await store.connect();
    onTestFinished(() => store.close());
    return { store, make, id: randomUUID() };
  }

  test('the first record of a name stands, even in a race', async () => {
    const { store, id } = await connect();
    expect(await store.get(id)).toBeUndefined();
    const kept = await Promise.all(['a', 'b', 'c'].map((text) => store.keep(id, text)));
    expect(new Set([...kept, await store.keep(id, 'd'), await store.get(id)]).size).toBe(1);
    expect(['a', 'b', 'c']).toContain(kept[0]);
  });

  test('a transcript reads back as it was appended, however long', async () => {
    const { store, id } = await connect();
    expect(await textOf(store, id)).toBe('');
    const log = await store.open(id);
    const lines = [`${'é🙂'.repeat(40_000)}\n`, '', ...Array.from({ length: 520 }, (_, i) => `${i}\n`)];
    for (const line of lines) await log.append(line);
    expect(await textOf(store, id)).toBe(lines.join(''));
  });

  test('a former owner can write nothing, though the new one has not written yet', async () => {
    const { store, id } = await connect();
    const former = await store.open(id);
    await former.append('one\n');
    const owner = await store.open(id);
    for (const text of ['', 'stale\n', 'stale again\n']) await expect(former.append(text)).rejects.toThrow(TakenOver);
    await former.close();
    await owner.append('');
    await owner.append('two\n');
    await expect(former.append('stale\n')).rejects.toThrow(TakenOver);
    expect(await textOf(store, id)).toBe('one\ntwo\n');
  });

  test('of owners who race, one is left, and it reads every write that succeeded', async () => {
    const { store, id } = await connect();
    const first = await store.open(id);
    const write = first.append('first\n').then(
      () => 'first\n',
      () => '',
    );
    const logs = await Promise.all([store.open(id), store.open(id), store.open(id)]);
    expect(await textOf(store, id)).toBe(await write);
    const writes = await Promise.allSettled(logs.map((log) => log.append('next\n')));
    expect(writes.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  });

  test('matches do not touch each other', async () => {
    const { store, id } = await connect();
    const [one, other] = [await store.open(id), await store.open(`${id}-2`)];
    await Promise.all([one.append('one\n'), other.append('other\n')]);
    expect([await textOf(store, id), await textOf(store, `${id}-2`)]).toEqual(['one\n', 'other\n']);
  });

  test('all is there after a restart', async () => {
    const { store, make, id } = await connect();
    await store.keep(`${id}.ticket`, 'kept');
    await (await store.open(id)).append('one\n');
    await store.close();
    const { store: again } = await connect(make);
    await (await again.open(id)).append('two\n');
    expect([await again.get(`${id}.ticket`), await textOf(again, id)]).toEqual(['kept', 'one\ntwo\n']);
  });

  test.each(['../escape', '/escape', 'a/b', 'a\\b', '..', '', 'a\0', 'a:b', 'a'.repeat(101)])(
    'refuses the name %j',
    async (name) => {
      const { store } = await connect();
      for (const use of [
        () => store.keep(name, ''),
        () => store.get(name),
        () => store.open(name),
        () => textOf(store, name),
      ]) {
        await expect(use()).rejects.toThrow('a store takes names');
      }
    },
  );
}
