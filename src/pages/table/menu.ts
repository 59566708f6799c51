import { type Json, jsonEqual } from '../../base/json';
import type { Offer } from '../../game/api/offers';
import type { Cast } from '../stage/cast';
import { isHand, type Scene, sightingsIn, type Target, targetKey } from '../stage/scene';
import { shown } from '../stage/text';
import { picksIn, withPick, withValue } from './drafts';
import type { Draft } from './seat';
import { standingOn, targetOf } from './targets';

const MOST_HELD_OUT = 6;

/** One action that the picks so far may become. */
export interface Branch {
  readonly draft: Draft;
  /** Null if the draft is whole, and undefined until the seat has been asked. */
  readonly offer?: Offer | null;
  /** Set if the last pick alone should not play the action, since the player may not have meant it to. */
  readonly needsConfirming?: boolean;
  /** The multiple choice that the last pick went into. */
  readonly growing?: string;
}

/** Something to click. It may lead several ways, as a piece does that can both march and attack. */
export interface Pick {
  readonly key: string;
  readonly label: string;
  readonly branches: readonly Branch[];
  /** Set if it is lit on the stage. */
  readonly target?: Target;
  /** How it looks off the stage: a button that plays or goes on, one that names an action, a plain option or a card. */
  readonly look?: 'primary' | 'action' | 'option' | { readonly entity: string };
}

/** What a player is asked at one moment. */
export interface Menu {
  readonly question: string;
  readonly note?: string;
  readonly picks: readonly Pick[];
  /** What has been picked so far. */
  readonly chosen: readonly Target[];
  /** The branch that waits for free input. */
  readonly input?: Branch;
}

export interface Surroundings {
  readonly scene: Scene;
  readonly cast: Cast;
  /** Whether the player has a mouse or the like. */
  readonly canPoint: boolean;
  /** Whether the stage draws it. */
  shows(target: Target): boolean;
}

/** Merges what some branches offer. While several are open, only their options on the stage are shown. */
export function menuOf(branches: readonly Branch[], around: Surroundings): Menu {
  const { cast, scene } = around;
  const open = branches.filter(({ offer }) => offer);
  const sole = open.length === 1 ? open[0] : undefined;
  const picks = open.flatMap((branch) =>
    branch === sole
      ? [...optionPicks(branch, around), ...stopPicks(branch, cast)]
      : [...mergedPicks(branch, around), { ...branchPick(branch, branches, cast), look: 'action' as const }],
  );
  for (const branch of branches.filter(({ offer }) => !offer)) {
    const look = branch.draft.payload || branches.length === 1 ? 'primary' : 'action';
    picks.push({ ...branchPick(branch, branches, cast), branches: [{ draft: branch.draft, offer: null }], look });
  }
  const { draft } = branches[0]!;
  const values = Object.values(draft.payload ?? {}).flatMap((value) => [value, ...(Array.isArray(value) ? value : [])]);
  const chosen = values.flatMap((value) => targetOf(value, draft, scene) ?? []).filter(around.shows);
  const subject = chosen.findLast((target) => typeof target === 'string');
  const entityNote = subject === undefined ? undefined : cast.guise(cast.entity(subject)!).note;
  const note =
    entityNote ?? cast.given('notes', (sole ?? (branches.length === 1 ? branches[0] : undefined))?.draft.type ?? '');
  return {
    question: sole ? questionOf(sole, picks, around) : openQuestion(picks, subject && cast.name(subject), open.length),
    note: note && shown(note, 300),
    picks: joined(picks, scene),
    chosen,
    input: sole?.offer?.input ? sole : undefined,
  };
}

/** A draft in words: its action, and what has been chosen. */
export function draftText({ type, payload }: Draft, cast: Cast): string {
  const values = Object.values(payload ?? {}).map((value) => cast.value(value));
  return shown(values.length > 0 ? `${cast.label(type)}: ${values.join(', ')}` : cast.label(type), 120);
}

function branchPick(branch: Branch, all: readonly Branch[], cast: Cast): Pick {
  const { draft } = branch;
  const isAlone = all.every((other) => other === branch || other.draft.type !== draft.type);
  const label = isAlone && branch.offer ? cast.label(draft.type) : draftText(draft, cast);
  return { key: JSON.stringify(draft), label, branches: [branch] };
}

function optionPicks({ draft, offer }: Branch, { scene, cast, shows }: Surroundings): Pick[] {
  const { choice, options, many } = offer!;
  const pickOf = (option: Json, next: Draft): Pick => {
    const target = targetOf(option, draft, scene);
    const branches = [{ draft: next, needsConfirming: many, growing: many ? choice : undefined }];
    const pick = { key: JSON.stringify([draft.type, choice, option]), label: cast.value(option), branches };
    if (target !== undefined && shows(target)) {
      // Only a hand is drawn large enough to read, so a few cards from any other zone are held out as well.
      const place = typeof target === 'string' ? sightingsIn(scene.view).get(target)!.place : undefined;
      const isSmall = place && place.coord === undefined && !isHand(place.container) && options.length <= MOST_HELD_OUT;
      return { ...pick, key: targetKey(target), target, look: isSmall ? { entity: target as string } : undefined };
    }
    return { ...pick, look: typeof option === 'string' && cast.entity(option) ? { entity: option } : 'option' };
  };
  const picked = many ? picksIn(draft, choice) : [];
  const dropped = (option: Json): Pick => {
    const pick = pickOf(
      option,
      withValue(
        draft,
        choice,
        picked.filter((other) => !jsonEqual(other, option)),
      ),
    );
    return { ...pick, label: `✓ ${pick.label}` };
  };
  return [...picked.map(dropped), ...options.map((option) => pickOf(option, withPick(draft, offer!, option)))];
}

function stopPicks({ draft, offer }: Branch, cast: Cast): Pick[] {
  const { choice, canStop, next = null } = offer!;
  if (!canStop) return [];
  const picked = picksIn(draft, choice);
  const label = picked.length === 0 ? 'Choose none' : next ? 'Next' : `${cast.label(draft.type)} (${picked.length})`;
  return [
    { key: 'stop', label, look: 'primary', branches: [{ draft: withValue(draft, choice, picked), offer: next }] },
  ];
}

function mergedPicks(branch: Branch, around: Surroundings): Pick[] {
  if (branch.offer!.many) return [];
  const isFirst = branch.draft.payload === undefined;
  // A mouse has shown what a place stands for before it is clicked. A finger has not, and a piece may be clicked to read it.
  const needsConfirming = ({ target }: Pick): boolean => isFirst && (typeof target === 'string' || !around.canPoint);
  return optionPicks(branch, around)
    .filter(({ target }) => target !== undefined)
    .map((pick) => ({
      ...pick,
      look: undefined,
      branches: [{ ...pick.branches[0]!, needsConfirming: needsConfirming(pick) }],
    }));
}

/** Picks of one target become one, and so do a cell and a lit piece that covers it. */
function joined(picks: readonly Pick[], scene: Scene): Pick[] {
  const ids = picks.map(({ target }) => target).filter((target) => typeof target === 'string');
  const byKey = new Map<string, Pick>();
  for (const pick of picks) {
    const cover = typeof pick.target === 'object' ? standingOn(pick.target, ids, scene) : undefined;
    const own = cover === undefined ? pick : { ...pick, key: targetKey(cover), target: cover };
    byKey.set(own.key, { ...own, branches: [...(byKey.get(own.key)?.branches ?? []), ...own.branches] });
  }
  return [...byKey.values()];
}

function questionOf({ draft, offer }: Branch, picks: readonly Pick[], { cast, scene }: Surroundings): string {
  const { choice, many, input } = offer!;
  const given = cast.given('labels', `${draft.type}.${choice}`);
  if (given) return shown(given);
  const target = picks[0]?.target;
  const isPiece = typeof target === 'string' && sightingsIn(scene.view).get(target)!.place.coord !== undefined;
  const thing = typeof target === 'object' ? 'place' : isPiece ? 'piece' : 'card';
  const isVague = /^(ids?|to|at|from|where|cards?|pieces?)$/.test(choice);
  const noun = isVague
    ? many
      ? `${thing}s`
      : thing === 'place'
        ? 'where'
        : `a ${thing}`
    : `the ${cast.label(choice).toLowerCase()}`;
  return `${cast.label(draft.type)}: ${input ? 'type' : 'choose'} ${noun}`;
}

function openQuestion(picks: readonly Pick[], subject: string | undefined, open: number): string {
  const isLit = picks.some(({ target }) => target !== undefined);
  const question = isLit
    ? 'Choose something lit, or an action'
    : open + picks.length > 1
      ? 'Choose an action'
      : 'Go ahead?';
  return subject ? `${subject}: ${question.toLowerCase()}` : question;
}
