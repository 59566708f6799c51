import { mkdir, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { printable } from '../base/errors';

export async function refuseToOverwrite(out: string, inputs: readonly string[]): Promise<void> {
  const statOf = (path: string) => stat(path, { bigint: true }).catch(() => undefined);
  const page = await statOf(out);
  for (const input of inputs) {
    const file = await statOf(input);
    if (page !== undefined && page.dev === file?.dev && page.ino === file.ino) {
      throw new Error(`the page would overwrite ${input}. Give another --out.`);
    }
  }
}

/** Writes a page, and prints its path. */
export async function writePage(out: string, html: string): Promise<void> {
  await mkdir(dirname(out), { recursive: true });
  await writeFile(out, html);
  console.log(printable(out));
}
