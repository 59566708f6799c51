import type { Mask } from '../../world/seats';
import type { WorldState } from '../../world/state';
import type { Lookup } from '../context/lookup';
import type { SeenLookup } from '../context/seen-lookup';
import { Knowledge } from './knowledge';
import { RecordingWorld } from './recording';
import { Search } from './search';

export interface KeptSearches {
  readonly askKeptSearch: typeof askKeptSearch;
}

/** Knowledge that notes what it has read of the truth, and so can outlast the world in which it was made. */
class KeptKnowledge extends Knowledge {
  declare readonly truth: RecordingWorld;

  constructor(asker: Lookup, viewer: Mask) {
    super(asker, viewer, new RecordingWorld(asker.world));
  }

  /** Goes on for another asker, if it sees as much and all that has been read is the same. After a no, it is spoilt. */
  moveTo(asker: SeenLookup): boolean {
    if (asker.rules !== this.asker.rules || asker.viewer !== this.viewer) return false;
    this.asker = asker;
    return this.truth.moveTo(asker.world);
  }

  override snapshot(): WorldState {
    this.truth.giveUp();
    return super.snapshot();
  }
}

let kept: Search<KeptKnowledge> | undefined;

/** A list of moves walks a piece to each place in its reach, so the last search is kept for as long as it holds. */
export function askKeptSearch<T>(seen: SeenLookup, row: number, ask: (search: Search) => T): T {
  let search = kept;
  // It is out of reach while it runs, since a portal's callback may search too, or throw.
  kept = undefined;
  if (search?.row !== row || !search.known.moveTo(seen)) {
    search?.release();
    search = new Search(seen.rules, new KeptKnowledge(seen, seen.viewer), row);
  }
  const answer = ask(search);
  kept = search;
  return answer;
}
