import type { StandardSchemaV1 } from '@standard-schema/spec';
import { mistake, quote, requireKnownKeys } from '../../base/errors';
import type { Blueprint, Choice, Depending } from '../api/offers';
import type { Seen } from '../api/reader';
import { requireName, requireSchema } from '../compile/checks';
import type { ActionRule } from '../compile/flow';

type Options = Depending<Iterable<unknown>>;

/** Records an action's choices and conditions. Each call gives a new builder, so one can start several actions. */
export class Builder {
  constructor(
    private readonly blueprint: Blueprint = {
      choices: [],
      conditions: [],
      phases: undefined,
      anyTime: false,
      isPrompt: false,
    },
  ) {}

  choose(name: string, options: Options): Builder {
    return this.adding({ kind: 'one', name, options: checkedOptions(name, options) });
  }

  chooseMany(name: string, count: { min?: Depending<number>; max?: Depending<number> }, options: Options): Builder {
    requireKnownKeys(count, ['min', 'max'], `the { min, max } of ${quote(name)}`);
    const { min = 0, max = Infinity } = count;
    return this.adding({ kind: 'many', name, options: checkedOptions(name, options), min, max });
  }

  input(name: string, schema: StandardSchemaV1): Builder {
    requireSchema(schema ?? null, `the schema of the input ${quote(name)}`);
    return this.adding({ kind: 'input', name, schema });
  }

  when(condition: (seen: Seen) => unknown): Builder {
    if (typeof condition !== 'function') throw mistake(`.when needs a function of seen, not ${quote(condition)}.`);
    return new Builder({ ...this.blueprint, conditions: [...this.blueprint.conditions, condition] });
  }

  during(...phases: string[]): Builder {
    if (phases.length === 0) throw mistake('.during needs the name of at least one phase.');
    return new Builder({ ...this.blueprint, phases: [...(this.blueprint.phases ?? []), ...phases] });
  }

  anyTime(): Builder {
    return new Builder({ ...this.blueprint, anyTime: true });
  }

  prompt(): Builder {
    return new Builder({ ...this.blueprint, isPrompt: true });
  }

  run(run: ActionRule['run']): ActionRule {
    const { anyTime, isPrompt } = this.blueprint;
    if (anyTime && isPrompt)
      throw mistake('a prompt is taken only when it is asked. Take out .anyTime() or .prompt().');
    return { run, anyTurn: anyTime, built: this.blueprint };
  }

  private adding(choice: Choice): Builder {
    const { choices } = this.blueprint;
    requireName(choice.name, 'a choice');
    if (choices.some(({ name }) => name === choice.name)) {
      throw mistake(`an action has two choices named ${quote(choice.name)}. Give each its own name.`);
    }
    return new Builder({ ...this.blueprint, choices: [...choices, choice] });
  }
}

/** A fixed list is copied, since an iterator could be read only once. */
function checkedOptions(name: string, options: Options): Options {
  if (typeof name !== 'string') throw mistake("a choice needs a name first, as in .choose('card', options).");
  if (typeof options === 'function') return options;
  if (typeof options === 'object' && options?.[Symbol.iterator]) return [...options];
  throw mistake(`the options of ${quote(name)} are ${quote(options)}. Give a list, or a function that returns one.`);
}

export const action = /* @__PURE__ */ new Builder();
