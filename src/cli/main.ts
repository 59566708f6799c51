#!/usr/bin/env node
import { messageOf, printable, quote } from '../base/errors';
import { COULD_NOT_RUN, USAGE } from './usage';

async function run(args: string[]): Promise<number> {
  const [command, ...rest] = args;
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (flags.includes('--help') || flags.includes('-h') || command === 'help') {
    console.log(USAGE);
    return 0;
  }
  // Each command loads only its own code.
  if (command === 'play') return (await import('./play')).play(rest);
  if (command === 'playtest') return (await import('./playtest')).playtest(rest);
  if (command === 'recheck') return (await import('./recheck')).recheck(rest);
  if (command === 'inspect') return (await import('./inspect')).inspect(rest);
  if (command === 'serve') return (await import('./serve')).serve(rest);
  console.error(command === undefined ? USAGE : `waygate: there is no command ${quote(command)}.\n\n${USAGE}`);
  return COULD_NOT_RUN;
}

/** A game module may hold a timer or a socket open, so the process is ended once its output has been written. */
function exit(code: number): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit(code)));
}

function fail(error: unknown): void {
  console.error(`waygate: ${printable(messageOf(error))}`);
  exit(COULD_NOT_RUN);
}

// Node's own code for these is 1, which would say that a transcript differs.
process.exitCode = COULD_NOT_RUN;
process.stdout.on('error', () => process.exit(COULD_NOT_RUN));
process.on('uncaughtException', fail).on('unhandledRejection', fail);

run(process.argv.slice(2)).then(exit, fail);
