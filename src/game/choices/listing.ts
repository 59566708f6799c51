import { isObject, type Json, readJson } from '../../base/json';
import { isAsk } from '../../world/agenda';
import type { World } from '../../world/world';
import type { Chosen, Offer, OpenAction } from '../api/offers';
import type { AnyAction } from '../api/types';
import type { ActionRule } from '../compile/flow';
import type { Rulebook } from '../compile/rulebook';
import { admission } from '../flow/admission';
import { deadEnd, Menu } from './menu';
import { hasInput, isOffered, PAYLOAD_LIMITS } from './payload';
import { seenBy } from './seen';

/** Tries a rule on a complete payload, and leaves the world as it is. */
export type RuleTest = (world: World, seat: string, rule: ActionRule, payload: Chosen, context: Json) => boolean;

/** Says what may be done. It asks the choices and the rules themselves, and reads only what the seat sees. */
export class Listing {
  /** `isLegal` says whether a rule gets as far as its first look, or its end, without being refused. */
  constructor(
    private readonly rules: Rulebook,
    readonly isLegal: RuleTest,
  ) {}

  *moves(world: World, seat: string): Generator<AnyAction> {
    for (const [type, { built }] of this.rules.actions) {
      const isListed = built?.anyTime === false && !hasInput(built);
      const menu = isListed ? this.openMenu(world, seat, type) : undefined;
      for (const payload of menu?.payloads() ?? [])
        yield built!.choices.length === 0 ? { type, seat } : { type, seat, payload };
    }
  }

  actions(world: World, seat: string): OpenAction[] {
    return [...this.rules.actions].flatMap(([type, { built }]) =>
      this.openMenu(world, seat, type)?.leadsOn() ? [{ type, anyTime: built!.anyTime }] : [],
    );
  }

  /** The request may have come from anyone. */
  options(world: World, request: unknown): Offer | null {
    const { type, seat, payload = {} } = (isObject(request) ? request : {}) as Partial<AnyAction>;
    const menu = this.openMenu(world, seat!, type!);
    const read = readJson(payload, 'payload', PAYLOAD_LIMITS);
    if (menu && 'value' in read) return menu.offer(read.value);
    return deadEnd(this.rules.actions.get(type!)?.built?.choices[0]?.name);
  }

  /** Undefined unless the action is a built one that the seat may take now. */
  openMenu(world: World, seat: string, type: string): Menu | undefined {
    const rule = this.rules.actions.get(type);
    if (!rule?.built || admission(world, type, rule, seat)) return undefined;
    return this.menu(world, seat, type, contextOf(world, rule));
  }

  /** Undefined if the action's own conditions do not hold. */
  menu(world: World, seat: string, type: string, context: Json, test = this.isLegal): Menu | undefined {
    const rule = this.rules.actions.get(type)!;
    const seen = seenBy(this.rules, world, seat, context);
    if (!isOffered(rule.built!, seen)) return undefined;
    return new Menu(type, rule.built!, seen, (payload) => test(world, seat, rule, payload, context));
  }
}

/** The context of an action that has been admitted: that of the first prompt, if it is the answer. */
export function contextOf(world: World, { built }: ActionRule): Json {
  const prompt = built?.isPrompt ? world.field('prompts')?.[0] : undefined;
  return isAsk(prompt) ? prompt.context : null;
}
