import type { WorldState } from '../../world/state';
import type { Rulebook } from '../compile/rulebook';
import type { SeenLookup } from '../context/seen-lookup';
import { Knowledge } from './knowledge';
import { RecordingWorld } from './recording';
import { Search } from './search';

export interface KeptSearches {
  readonly askKeptSearch: typeof askKeptSearch;
}

/** A search that notes what it reads of the truth, and so can outlast the world in which it began. */
class KeptSearch {
  readonly rules: Rulebook;
  readonly search: Search;
  private readonly truth: RecordingWorld;

  constructor(
    private asker: SeenLookup,
    private readonly row: number,
  ) {
    this.rules = asker.rules;
    this.truth = new RecordingWorld(asker.world);
    this.search = new Search(this.rules, new Knowledge(this, asker.viewer, this.truth), row);
  }

  /** Goes on for another asker, if it is about the same piece and all that has been read holds. After a no, it is spoilt. */
  moveTo(asker: SeenLookup, row: number): boolean {
    if (row !== this.row || asker.rules !== this.rules || asker.viewer !== this.asker.viewer) return false;
    this.asker = asker;
    return this.truth.moveTo(asker.world);
  }

  state(): WorldState {
    this.truth.giveUp();
    return this.asker.state();
  }
}

let kept: KeptSearch | undefined;

/** A list of moves walks a piece to each place in its reach, so the last search is kept for as long as it holds. */
export function askKeptSearch<T>(seen: SeenLookup, row: number, ask: (search: Search) => T): T {
  let last = kept;
  // It is out of reach while it runs, since a portal's callback may search too, or throw.
  kept = undefined;
  if (!last?.moveTo(seen, row)) {
    last?.search.release();
    last = new KeptSearch(seen, row);
  }
  const answer = ask(last.search);
  kept = last;
  return answer;
}
