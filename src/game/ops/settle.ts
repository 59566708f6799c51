import { editionOf } from '../../world/edition';
import { hasFlag, ON } from '../../world/fixtures';
import type { Transaction } from '../api/transaction';
import type { AnyTypes } from '../api/types';
import { ActorLookup } from '../context/actor-lookup';
import { requireFinished } from '../context/guard';
import type { Play } from '../context/play';
import { Reader } from '../context/reader';
import { scheduleTrigger } from './effects';

type AnyTransaction = Transaction<AnyTypes, string | null>;

/** Runs the effects and triggers that a write has set off, and refuses a cascade that does not come to rest. */
export function settle({ cascade, guard }: Play, tx: AnyTransaction): void {
  const limit = cascade.settle(tx);
  if (limit) guard.refuse(limit.code, limit.message);
}

/** What waits for a rule to return: the transits that it queued, and then the triggers that watch the state. */
export function settleRule(play: Play, tx: AnyTransaction): void {
  play.cascade.release();
  settle(play, tx);
  if (play.rules.watchers.length > 0) fireWatchers(play, tx);
}

/** They fire one at a time, so each is asked about the state that the last one left. */
function fireWatchers(play: Play, tx: AnyTransaction): void {
  const { rules, world, guard, looks } = play;
  // With nothing written, no answer can have changed, and asking could be a look.
  if (!editionOf(world.base).watchingTriggers || !world.isWritten) return;
  // The rule's own lookup would take an entity for absent where a payload has guessed its id.
  const reader = new Reader(new ActorLookup(rules, world, guard, looks, undefined));
  while (world.field('outcome') === null) {
    const due = rules.watchers.find(
      ({ trigger, when }) => !hasFlag(world, trigger, ON) && requireFinished(when(reader)),
    );
    if (due === undefined) return;
    scheduleTrigger(play, due.trigger, null);
    settle(play, tx);
  }
}
