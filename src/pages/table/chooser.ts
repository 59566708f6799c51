import type { Json } from '../../base/json';
import { placeKey } from '../../space/location';
import { movementsIn } from '../stage/scene';
import { withValue } from './drafts';
import { type Branch, type Menu, menuOf, type Pick, type Surroundings } from './menu';
import type { Draft, SeatQuestions } from './seat';

/** Options are tried out, to light where each leads, only if there are this few. */
const MOST_PREVIEWS = 12;

/** One moment in the making of an action. It never changes, so a slow answer cannot spoil a later moment. */
export class Choosing {
  private constructor(
    private readonly seat: SeatQuestions,
    private readonly around: Surroundings,
    /** The actions that the seat may take whenever it likes. They are kept out of the first menu. */
    readonly anyTime: readonly string[],
    /** Undefined if the seat has nothing to do. */
    readonly menu: Menu | undefined,
    /** The moment before, and the pick that led from it. */
    readonly previous?: { readonly choosing: Choosing; readonly pick: Pick },
  ) {}

  /** With `earlier`, it makes the same picks again for as long as they are still offered. */
  static async begin(seat: SeatQuestions, around: Surroundings, earlier?: Choosing): Promise<Choosing> {
    const actions = await seat.actions();
    const anyTime = actions.filter((action) => action.anyTime).map(({ type }) => type);
    const drafts = actions.filter((action) => !action.anyTime).map(({ type }) => ({ draft: { type } }));
    const menu = drafts.length > 0 ? await fullMenu(await asked(drafts, seat), seat, around) : undefined;
    let choosing = new Choosing(seat, around, anyTime, menu);
    for (const pick of earlier?.picks() ?? []) {
      const again = pick.key === ANY_TIME && anyTime.includes(pick.label) ? pick : choosing.pickFor(pick.key);
      const next = again && (await choosing.after(again));
      if (!(next instanceof Choosing)) break;
      choosing = next;
    }
    return choosing;
  }

  pickFor(key: string): Pick | undefined {
    return this.menu?.picks.find((pick) => pick.key === key);
  }

  first(): Choosing {
    return this.previous?.choosing.first() ?? this;
  }

  /** The next moment, or the action if the pick settles it. */
  async after(pick: Pick): Promise<Choosing | Draft> {
    const { seat, around, anyTime } = this;
    const branches = await asked(pick.branches, seat);
    const [{ draft, offer, needsConfirming }] = branches as [Branch];
    if (branches.length === 1 && offer === null && !needsConfirming) return draft;
    return new Choosing(seat, around, anyTime, await fullMenu(branches, seat, around), { choosing: this, pick });
  }

  /** The pick of some typed text: as it is or, if that is not taken, as the number or other JSON that it spells. */
  async typed(text: string): Promise<Pick> {
    const { draft, offer } = this.menu!.input!;
    const readings = readingsOf(text).map((value) => ({ draft: withValue(draft, offer!.choice, value) }));
    const branches = await asked(readings, this.seat);
    const taken = branches.find(
      ({ offer: next }) =>
        !next || next.options.length > 0 || next.canStop || (next.input && next.choice !== offer!.choice),
    );
    // If none is, the action is sent as it stands, so that its refusal says why.
    return { key: 'typed', label: text, branches: [taken ?? { draft: readings.at(-1)!.draft, offer: null }] };
  }

  private picks(): Pick[] {
    return this.previous ? [...this.previous.choosing.picks(), this.previous.pick] : [];
  }
}

const ANY_TIME = 'any time';

/** Begins an action such as resigning, which is never played by one click. */
export function anyTimePick(type: string): Pick {
  return { key: ANY_TIME, label: type, branches: [{ draft: { type }, needsConfirming: true }] };
}

function asked(branches: readonly Branch[], seat: SeatQuestions): Promise<Branch[]> {
  const ask = async (branch: Branch): Promise<Branch> => {
    if (branch.offer !== undefined) return branch;
    const [offer, choice] = [await seat.options(branch.draft), branch.growing];
    // A multiple choice that is full stays open, so that a pick can be dropped before it is confirmed.
    const isFull = choice !== undefined && offer?.choice !== choice;
    return { ...branch, offer: isFull ? { choice, options: [], many: true, canStop: true, next: offer } : offer };
  };
  return Promise.all(branches.map(ask));
}

/** If each of a few worded options would put a piece on a different cell, as a column does, those cells are lit too. */
async function fullMenu(branches: readonly Branch[], seat: SeatQuestions, around: Surroundings): Promise<Menu> {
  const menu = menuOf(branches, around);
  const worded = menu.picks.filter(({ look }) => look === 'option');
  if (worded.length === 0 || worded.length > MOST_PREVIEWS || menu.picks.some(({ target }) => target)) return menu;
  const previews = await Promise.all(worded.map(({ branches: [branch] }) => seat.preview(branch!.draft)));
  const lit = previews.flatMap((events, i): Pick[] => {
    const target = movementsIn(events).at(-1)?.to;
    const isCell = target?.coord !== undefined && around.shows(target);
    return isCell ? [{ ...worded[i]!, key: placeKey(target), target, look: undefined }] : [];
  });
  return new Set(lit.map(({ key }) => key)).size === worded.length ? { ...menu, picks: [...menu.picks, ...lit] } : menu;
}

function readingsOf(text: string): Json[] {
  try {
    return [text, JSON.parse(text)];
  } catch {
    return [text];
  }
}
