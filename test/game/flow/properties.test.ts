import fc from 'fast-check';
import { expect, test } from 'vitest';
import { log, playing, SEATS } from './fixture';

const PHASES = ['one', 'two', 'three'];
const seat = fc.constantFrom(...SEATS);
const phase = fc.constantFrom(...PHASES);

/** A list of `[method, ...arguments]`. A prompt's context is the script that it carries out. */
const scriptOf = (depth) => {
  const inner = depth === 0 ? fc.constant([]) : scriptOf(depth - 1);
  const line = fc.oneof(
    fc.constantFrom(['endTurn'], ['done'], ['preventUndo'], ['refuse', 'no', 'No.']),
    fc.constantFrom(['endTurn'], ['done']),
    fc.tuple(fc.constant('startPhase'), phase),
    fc.tuple(fc.constantFrom('eliminate', 'endTurn'), seat),
    fc.tuple(fc.constant('ask'), seat, fc.constant('answer'), inner),
    fc.tuple(fc.constant('later'), fc.constant('rest'), inner),
  );
  return fc.array(line, { maxLength: 3 });
};

/** Leaves out what would be the author's mistake just now. */
function follow(tx, script) {
  for (const [method, ...args] of script) {
    if (method === 'endTurn' && (tx.turn === null || !args.every((next) => tx.seats.includes(next)))) continue;
    if (method === 'done' && (tx.turn !== null || tx.seat === null)) continue;
    tx[method](...args);
  }
}

/** Every hook logs itself. Each of the first few to run also carries out a script. */
function hooked(modes, scripts) {
  const hook = (name) => (tx) => {
    const script = scripts[tx.vars.log.length] ?? [];
    log(tx, `${name} ${tx.phase} ${tx.turn?.number}`);
    follow(
      tx,
      script.filter(([method]) => method !== 'refuse'),
    );
  };
  const phaseOf = (mode, i) => ({
    mode,
    next: PHASES[(i + 1) % PHASES.length],
    onStart: hook('start'),
    onEnd: hook('end'),
    ...(mode === 'turns' && { onTurnStart: hook('turn') }),
  });
  return playing({
    firstPhase: 'one',
    phases: Object.fromEntries(modes.map((mode, i) => [PHASES[i], phaseOf(mode, i)])),
    actions: (action) => ({
      run: follow,
      interrupt: { anyTurn: true, run: follow },
      answer: action
        .prompt()
        .choose('obeys', [true, false])
        .run((tx, { obeys }) => obeys && follow(tx, tx.context)),
      rest: action.prompt().run((tx) => follow(tx, tx.context)),
    }),
  });
}

test('whatever rules and hooks ask of the flow, some seat can act, and each hook runs once', () => {
  const modes = fc.array(fc.constantFrom('turns', 'together', 'sealed'), { minLength: 3, maxLength: 3 });
  const moves = fc.array(fc.tuple(fc.nat(), scriptOf(1)), { minLength: 15, maxLength: 15 });
  fc.assert(
    fc.property(modes, fc.array(scriptOf(1), { maxLength: 6 }), moves, (modes, scripts, moves) => {
      const t = hooked(modes, scripts);
      for (const [n, script] of moves) {
        if (t.match.state.outcome !== null) break;
        const waiting = t.waiting();
        expect(waiting).not.toEqual([]);
        const actor = waiting[n % waiting.length];
        const answers = t.moves(actor);
        if (answers.length > 0) t.act(actor, 'answer', answers[n % answers.length].payload);
        else if (!t.attempt(actor, n % 5 === 0 ? 'interrupt' : 'run', script).ok) t.act(actor, 'run', []);
      }
      expect(t.log().filter((line, i, lines) => line === lines[i - 1])).toEqual([]);
      const edges = t.log().flatMap((line) => line.match(/^(start|end)/)?.[0] ?? []);
      expect(edges).toEqual(edges.map((_, i) => (i % 2 === 0 ? 'start' : 'end')));
      expect(t.game.check(t.match.state)).toBeUndefined();
    }),
    { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns! / 2) },
  );
});
