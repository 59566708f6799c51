import { mistake, quote } from '../../base/errors';
import { frozenJson, type Json } from '../../base/json';
import type { Blueprint } from '../api/offers';
import { unknownName } from '../compile/checks';
import type { Play } from '../context/play';

export function ask(play: Play, seat: string, name: string, context: Json): void {
  promptNamed(play, name);
  play.leave({ context: frozenJson(context, 'context'), name, seat: play.names.seat(seat) });
}

export function later(play: Play, name: string, context: Json): void {
  if (promptNamed(play, name).choices.length > 0) {
    throw mistake(`tx.later cannot run ${quote(name)}, which has choices. Use tx.ask, or pass them in the context.`);
  }
  play.leave({ context: frozenJson(context, 'context'), later: true, name, seat: play.seat });
}

function promptNamed({ rules }: Play, name: string): Blueprint {
  const built = rules.actions.get(name)?.built;
  if (built?.isPrompt) return built;
  if (rules.actions.has(name)) throw mistake(`the action ${quote(name)} is not a prompt. Build it with .prompt().`);
  const prompts = [...rules.actions].filter(([, rule]) => rule.built?.isPrompt).map(([type]) => type);
  throw unknownName('the prompt', name, prompts);
}
