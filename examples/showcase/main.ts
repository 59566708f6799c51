import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { recheckTranscript, referee } from 'waygate';
import { replayPage } from 'waygate/inspector';
import game, { TARGET } from './game';
import { play } from './play';
import { describeStep, drawView, LEGEND } from './print';

const TRANSCRIPT = 'out/showcase.jsonl';
const PAGE = 'out/showcase.html';
const TURNS_BETWEEN_PICTURES = 15;

const [seed = 'gem-run'] = process.argv.slice(2);
console.log(`Gem Run, seed "${seed}". The first seat to bring home gems worth ${TARGET} wins.\n\n${LEGEND}\n`);

const match = play(seed, (step) => {
  for (const line of describeStep(step)) console.log(line);
  const { number, seat } = step.previous.turn;
  if (number % TURNS_BETWEEN_PICTURES === 0) {
    console.log(`\nWhat ${seat} sees after turn ${number}\n${drawView(game.view(step.state, seat))}\n`);
  }
});
const { winners, scores } = match.state.outcome!;
console.log(`\nWhat the referee sees at the end\n${drawView(game.view(match.state, referee), { fog: false })}`);
console.log(`\n${winners[0]} wins with gems worth ${scores![winners[0]!]}.\n`);

mkdirSync('out', { recursive: true });
writeFileSync(TRANSCRIPT, match.transcript());
const text = readFileSync(TRANSCRIPT, 'utf8');
const recheck = recheckTranscript(game, text);
if (!recheck.ok) throw new Error(recheck.message);
console.log(`Transcript   ${TRANSCRIPT}: ${recheck.steps} steps rechecked, digest ${recheck.digest}`);

const page = replayPage(game, text);
if (!page.ok) throw new Error(page.message);
writeFileSync(PAGE, page.html);
console.log(`Replay page  ${PAGE}`);
