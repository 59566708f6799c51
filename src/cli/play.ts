import { format, parse } from 'node:path';
import { parseArgs } from 'node:util';
import type { BuildFailure } from 'esbuild';
import { quote } from '../base/errors';
import { pageHtml } from '../pages/html';
import { refuseToOverwrite, writePage } from './page-file';
import { bundling, loadEsbuild, scriptOf } from './play-bundle';
import { watch } from './play-watch';

/** `waygate play`. It prints the path of the page or, with `--watch`, its address. */
export async function play(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { out: { type: 'string', short: 'o' }, watch: { type: 'boolean' }, port: { type: 'string' } },
  });
  const [module] = positionals;
  if (module === undefined || positionals.length > 1)
    throw new Error('play needs one game module. See "waygate --help".');
  if (values.watch ? values.out !== undefined : values.port !== undefined) {
    throw new Error('--out is for writing a file, and --port goes with --watch.');
  }
  if (values.watch) {
    const { port = '2566' } = values;
    if (!/^\d+$/.test(port)) throw new Error(`--port takes a number, not ${quote(port)}.`);
    await watch(module, Number(port));
    return 0;
  }
  const out = values.out ?? format({ ...parse(module), base: undefined, ext: '.html' });
  await refuseToOverwrite(out, [module]);
  await writePage(out, await tablePage(module));
  return 0;
}

/** One HTML file with a game and the table in it. */
export async function tablePage(module: string): Promise<string> {
  const [esbuild, options] = [await loadEsbuild(), await bundling(module)];
  const result = await esbuild.build(options).catch(({ errors }: BuildFailure) => ({ errors, outputFiles: [] }));
  return pageHtml({ title: 'waygate', script: scriptOf(result) });
}
