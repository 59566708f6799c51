import { randomUUID } from 'node:crypto';
import { fstatSync, write } from 'node:fs';
import { type FileHandle, link, mkdir, open, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Appender, type MatchStore, safeName, TakenOver } from './store';

/** The files hold every secret, so only their owner may read them. */
const PRIVATE = 0o600;

const writeTo = promisify(write);

/** The folders that this process has locked. */
const locked = new Set<string>();

/** Keeps matches in a folder, which one process uses at a time. A match's transcript is `<id>.jsonl`. */
export function fileStore(folder: string): MatchStore {
  const pathOf = (name: string): string => join(folder, safeName(name));
  const appenders = new Map<string, Promise<Appender | undefined>>();
  const get = (name: string) => readFile(pathOf(name), 'utf8').catch(unless('ENOENT'));
  let unlock: (() => Promise<void>) | undefined;

  return {
    async connect() {
      await mkdir(join(folder, 'locks'), { recursive: true, mode: 0o700 });
      unlock = await lock(await realpath(join(folder, 'locks')));
    },
    async keep(name, text) {
      const path = pathOf(name);
      const draft = `${path}.${randomUUID()}.tmp`;
      try {
        await writeFile(draft, text, { mode: PRIVATE, flush: true });
        // A link appears whole, and unlike a rename it replaces nothing.
        await link(draft, path).catch(unless('EEXIST'));
      } finally {
        await rm(draft, { force: true });
      }
      await syncFolder(folder);
      return (await get(name))!;
    },
    get: async (name) => get(name),
    async open(id) {
      const path = pathOf(`${safeName(id)}.jsonl`);
      const former = appenders.get(id);
      const opening = (async () => {
        await (await former)?.close();
        const appender = await openAppender(id, path, () => appenders.get(id) === current && appenders.delete(id));
        await syncFolder(folder);
        return appender;
      })();
      const current: Promise<Appender | undefined> = opening.catch(() => undefined);
      appenders.set(id, current);
      return opening;
    },
    async *read(id) {
      const file = await open(pathOf(`${safeName(id)}.jsonl`)).catch(unless('ENOENT'));
      if (file) yield* file.createReadStream({ encoding: 'utf8' });
    },
    async close() {
      for (const appender of appenders.values()) await (await appender)?.close();
      await unlock?.();
      unlock = undefined;
    },
  };
}

async function openAppender(id: string, path: string, onClose: () => void): Promise<Appender> {
  let length = await dropTornEnd(path);
  // With "s", a write returns once it is on the disk.
  const file = await open(path, 'as');
  let writing: Promise<{ bytesWritten: number }> | undefined;
  let isOpen = true;
  return {
    async append(text) {
      if (!isOpen || fstatSync(file.fd).size !== length) throw new TakenOver(id);
      if (text === '') return;
      length += Buffer.byteLength(text);
      writing = writeTo(file.fd, text);
      const { bytesWritten } = await writing;
      if (bytesWritten < Buffer.byteLength(text))
        throw new Error(`waygate: the disk took only part of a line of ${path}.`);
    },
    async close() {
      isOpen = false;
      await Promise.allSettled([writing]);
      await file.close();
      onClose();
    },
  };
}

/** Makes the file if need be, and gives its length. A line without its break was never acknowledged. */
async function dropTornEnd(path: string): Promise<number> {
  await writeFile(path, '', { flag: 'a', mode: PRIVATE });
  const file = await open(path, 'r+');
  try {
    const length = await endOfLastLine(file);
    await file.truncate(length);
    await file.sync();
    return length;
  } finally {
    await file.close();
  }
}

async function endOfLastLine(file: FileHandle): Promise<number> {
  const block = Buffer.alloc(4096);
  for (let { size: end } = await file.stat(); end > 0; end -= block.length) {
    const start = Math.max(0, end - block.length);
    const { bytesRead } = await file.read(block, 0, end - start, start);
    const last = block.subarray(0, bytesRead).lastIndexOf('\n');
    if (last >= 0) return start + last + 1;
  }
  return 0;
}

/** A new file outlives a power cut only once its folder is on the disk too. Windows has no call for that. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** Each process leaves its id and then looks for others, so two that start together cannot both miss the other. */
async function lock(locks: string): Promise<() => Promise<void>> {
  if (locked.has(locks)) throw new Error(`waygate: this process already has a store open on ${join(locks, '..')}.`);
  locked.add(locks);
  const mine = String(process.pid);
  const unlock = () => rm(join(locks, mine), { force: true }).finally(() => locked.delete(locks));
  try {
    await writeFile(join(locks, mine), '');
    for (const pid of await readdir(locks)) {
      if (pid === mine) continue;
      if (isRunning(Number(pid))) {
        throw new Error(
          `waygate: process ${pid} is using ${join(locks, '..')}. Stop it, or share matches through Redis. ` +
            `If it is not a waygate host, delete ${join(locks, pid)}.`,
        );
      }
      await rm(join(locks, pid), { force: true });
    }
  } catch (error) {
    await unlock();
    throw error;
  }
  return unlock;
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is not delivered. It only asks.
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A handler that lets one kind of failure pass. */
function unless(code: string): (error: NodeJS.ErrnoException) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}
