import { seededState } from '../base/random';
import type { GameState } from '../game/api/types';
import { pointer } from '../view/json-patch';
import type { Script } from './script';
import { describeLeak, type Leak, leakBetween, replay } from './twin';

/** Enough that two independent draws all but never rise and fall together. */
const SAMPLES = 32;

type Hidden = readonly [part: string, owner: string, value: unknown];

/** What the observer was sent under one generator, and the state that went with it. */
interface Sample {
  readonly output: string;
  readonly state: GameState;
}

/**
 * The first leak of the generator, or of a value drawn from it. Public draws rightly change with the generator, so
 * where the rules draw, only an output that matches a hidden value one for one counts.
 */
export function randomLeak(
  script: Script,
  discloses: ReadonlySet<string>,
  keep: ReadonlySet<string>,
): { step: number; message: string } | undefined {
  if (keep.has('random')) return undefined;
  const { observation, states, moves } = script;
  const seeds = Array.from({ length: SAMPLES }, (_, i) => `${script.seed} ${i}`);
  const report = (part: string, leak: Leak) => ({
    step: leak.step,
    message: describeLeak(script, { part }, leak),
  });
  const hiddenIn = ({ secrets, seatVars }: GameState): Hidden[] => [
    ...Object.entries(secrets).map(([name, value]): Hidden => [`secrets.${name}`, '', value]),
    ...Object.entries(seatVars)
      .filter(([seat]) => seat !== observation.observer)
      .flatMap(([seat, vars]) =>
        Object.entries(vars).map(([name, value]): Hidden => [`seatVars.${name}`, seat, value]),
      ),
  ];
  const mirrored = (step: number, samples: readonly Sample[]) => {
    const hidden = samples.map(({ state }) => hiddenIn(state));
    let sent: Map<string, unknown>[] | undefined;
    for (const [part, owner] of hidden[0] ?? []) {
      const pattern = patternOf(hidden.map((all) => all.find((it) => it[0] === part && it[1] === owner)?.[2]));
      if (keep.has(part) || !isTelling(pattern)) continue;
      sent ??= samples.map(({ output }) => leavesOf(JSON.parse(output)));
      for (const path of new Set(sent.flatMap((leaves) => [...leaves.keys()]))) {
        const values = sent.map((leaves) => leaves.get(path));
        if (patternOf(values).join() !== pattern.join()) continue;
        return report(part, { step, path, values: [values[0], values[pattern.findIndex((first) => first > 0)]] });
      }
    }
    return undefined;
  };

  const setups = seeds.map((seed) => observation.game.init({ seed }));
  let found = mirrored(
    0,
    setups.map((state) => ({ state, output: observation.viewOf(state) })),
  );
  for (let i = 0; i < moves.length && !found; i++) {
    const { action, result, output } = moves[i]!;
    if (!result.ok || result.state.outcome !== null || discloses.has(action.type)) continue;
    const samples = seeds.slice(0, result.drewRandom ? SAMPLES : 1).flatMap((seed) => {
      const state = { ...states[i]!, random: seededState(seed) };
      const echo = replay(script, { part: 'random', start: i, state }, state, i);
      return echo?.result.ok ? [{ state: echo.result.state, output: echo.output }] : [];
    });
    const leak = result.drewRandom ? undefined : leakBetween(i + 1, output, samples[0]?.output ?? output);
    found = leak ? report('random', leak) : mirrored(i + 1, samples);
  }
  return found;
}

/** For each value, where it first occurs. */
function patternOf(values: readonly unknown[]): number[] {
  const texts = values.map((value) => JSON.stringify(value));
  return texts.map((text) => texts.indexOf(text));
}

/** Values that hardly vary, or hardly repeat, would match others by chance. */
function isTelling(pattern: readonly number[]): boolean {
  const counts = [...new Set(pattern)].map((first) => pattern.filter((other) => other === first).length);
  return pattern.length - Math.max(...counts) >= SAMPLES / 4 && pattern.length - counts.length >= SAMPLES / 4;
}

function leavesOf(value: unknown, path = '', leaves = new Map<string, unknown>()): Map<string, unknown> {
  if (typeof value !== 'object' || value === null) return leaves.set(path, value);
  for (const [key, item] of Object.entries(value)) leavesOf(item, pointer(path, key), leaves);
  return leaves;
}
