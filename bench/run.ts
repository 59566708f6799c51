import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const SUITES = [
  'step',
  'choices',
  'plan',
  'world',
  'terrain',
  'search',
  'views',
  'mechanisms',
  'history',
  'recheck',
  'boardgame',
  'bots',
  'bots-strength',
  'host',
];

const { values, positionals } = parseArgs({ options: { maps: { type: 'string' } }, allowPositionals: true });
const unknown = positionals.find((name) => !SUITES.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". Use any of: ${SUITES.join(', ')}.`);

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const suites = positionals.length > 0 ? positionals : SUITES;
if (
  !existsSync(here('node_modules')) &&
  suites.some((name) => ['search', 'boardgame', 'bots', 'bots-strength', 'host'].includes(name))
) {
  spawnSync('npm ci --ignore-scripts', { cwd: here('.'), shell: true, stdio: 'inherit' });
}

console.log(`Node ${process.version}, ${cpus()[0]?.model.trim()}, ${cpus().length} cores`);
// With these settings, an example that imports 'waygate' gets the built package and not the source.
const env = { ...process.env, TSX_TSCONFIG_PATH: here('tsconfig.json') };
// Each suite has a process of its own, so that one's heap and compiled code do not tilt the next.
const missed = suites.filter((name) => {
  const args = name === 'search' && values.maps ? [values.maps] : [];
  return (
    spawnSync(process.execPath, ['--import', 'tsx', here(`${name}.ts`), ...args], { stdio: 'inherit', env }).status !==
    0
  );
});
console.log(
  missed.length === 0 ? '\nEvery enforced target was reached.' : `\nMissed a target or failed: ${missed.join(', ')}.`,
);
process.exitCode = missed.length === 0 ? 0 : 1;
