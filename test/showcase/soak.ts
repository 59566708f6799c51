// Plays many seeded showcase games: `npm run soak`, or `npm run soak -- 50`.
import assert from 'node:assert/strict';
import { FEATURES, surveyGame } from './survey';

const count = Number(process.argv[2] ?? 1000);
assert.ok(Number.isInteger(count) && count > 0, 'Give a number of games, such as 1000.');
const games = Array.from({ length: count }, (_, i) => surveyGame(`soak-${i}`));
const lengths = games.map(({ steps }) => steps).sort((a, b) => a - b);
const wins = (seat) => games.filter(({ winner }) => winner === seat).length;

console.log(`${count} games ended with a winner, kept the invariants after every step, and rechecked.`);
console.log(`Wins: north ${wins('north')}, south ${wins('south')}.`);
console.log(`Steps: least ${lengths[0]}, median ${lengths[count >> 1]}, most ${lengths.at(-1)}.`);
for (const name of Object.keys(FEATURES)) {
  const used = games.filter(({ features }) => features.has(name)).length;
  console.log(`  ${name.padEnd(26)}in ${used} games`);
  if (used === 0) process.exitCode = 1;
}
