import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fileStore, memoryStore, redisStore, TakenOver } from 'waygate/host';
import { scratchFolder, textOf } from './fixture';
import { storeContract } from './store-contract';

describe('memoryStore', () => {
  storeContract(() => {
    const store = memoryStore();
    return () => store;
  });
});

describe('fileStore', () => {
  storeContract(() => {
    const folder = join(scratchFolder(), 'made', 'here');
    return () => fileStore(folder);
  });

  async function connect(folder = scratchFolder()) {
    const store = fileStore(folder);
    await store.connect();
    onTestFinished(() => store.close());
    return { store, folder };
  }

  test.each([
    ['a torn header', '', '{"kind":"transcr'],
    ['a torn step', 'one\n', '{"action"'],
    ['a long torn step, and zeros', 'one\ntwo\n', `${'x'.repeat(9000)}\0\0\0`],
  ])('drops %s', async (_, whole, torn) => {
    const { store, folder } = await connect();
    writeFileSync(join(folder, 'match.jsonl'), whole + torn);
    await (await store.open('match')).append('next\n');
    expect(await textOf(store, 'match')).toBe(`${whole}next\n`);
  });

  test('writes nothing after lines that are not its own', async () => {
    const { store, folder } = await connect();
    const log = await store.open('match');
    appendFileSync(join(folder, 'match.jsonl'), 'foreign\n');
    await expect(log.append('mine\n')).rejects.toThrow(TakenOver);
  });

  test('lets only their owner read its files', async () => {
    const { store, folder } = await connect();
    await store.keep('record', 'secret');
    await store.open('match');
    expect(readdirSync(folder).sort()).toEqual(['locks', 'match.jsonl', 'record']);
    for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).mode & 0o077).toBe(0);
  });

  test('refuses a folder that is in use, and takes one whose user has died', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'locks'));
    writeFileSync(join(folder, 'locks', String(spawnSync(process.execPath, ['-v']).pid)), '');
    const { store } = await connect(folder);
    await expect(connect(folder)).rejects.toThrow('already has a store open');
    await store.close();
    writeFileSync(join(folder, 'locks', String(process.ppid)), '');
    await expect(connect(folder)).rejects.toThrow(`process ${process.ppid} is using`);
    expect(readdirSync(join(folder, 'locks'))).toEqual([String(process.ppid)]);
  });
});

test('redisStore refuses what is not the address of a Redis, without repeating it', () => {
  expect(() => redisStore('user:hunter2@localhost')).toThrow(/^(?!.*hunter2).*redis:\/\//);
});
