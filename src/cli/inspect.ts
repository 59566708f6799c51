import { readFile } from 'node:fs/promises';
import { format, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { printable, quote } from '../base/errors';
import { replayPage } from '../pages/replay/page';
import { loadGame } from './load-game';
import { refuseToOverwrite, writePage } from './page-file';
import { exitCodeOf, HOLDS } from './usage';

/** `waygate inspect`. It prints the path of the page. */
export async function inspect(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { out: { type: 'string', short: 'o' }, seat: { type: 'string' }, spectator: { type: 'boolean' } },
  });
  const [module, file] = positionals;
  if (module === undefined || file === undefined || positionals.length > 2) {
    throw new Error('inspect needs a game module and one transcript. See "waygate --help".');
  }
  if (values.spectator && values.seat !== undefined) throw new Error('give --seat or --spectator, not both.');
  const seat = values.spectator ? null : values.seat;
  // A seat's page has a name of its own, so that the page with every secret never takes its place.
  const viewer = seat === undefined ? '' : seat === null ? '.spectator' : `.seat-${encodeURIComponent(seat)}`;
  const out = values.out ?? format({ ...parse(file), base: undefined, ext: `${viewer}.html` });
  await refuseToOverwrite(out, [module, file]);

  const game = await loadGame(module);
  if (typeof seat === 'string' && !game.seats.includes(seat)) {
    throw new Error(`there is no seat ${quote(seat)}. Use one of ${quote(game.seats)}, or --spectator.`);
  }
  const text = await readFile(file, 'utf8');
  const page = replayPage(game, text, seat === undefined ? {} : { seat });
  if (!page.ok) {
    console.error(printable(`${file}: ${page.code}. ${page.message}`));
    return exitCodeOf(page.code);
  }
  for (const warning of page.warnings) console.error(printable(`${file}: ${warning}`));
  if (seat === undefined) console.error('This page holds every secret. For one to give a player, use --seat.');
  await writePage(out, page.html);
  return HOLDS;
}
