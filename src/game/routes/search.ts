import type { LocationRef, Place } from '../../space/location';
import { allowance } from '../../space/rounding';
import { NO_CELL } from '../../world/board-cells';
import { editionOf } from '../../world/edition';
import type { RouteStep } from '../api/transaction';
import { boardKit } from '../compile/board-kit';
import type { Rulebook } from '../compile/rulebook';
import { Explorer, type Walking } from './explorer';
import { Forms } from './forms';
import type { Knowledge } from './knowledge';
import type { Latches } from './latches';
import { NO_STOP, type Ring } from './stops';
import { Trial } from './trial';

/**
 * Where one piece can go, cheapest first. It explores as far as it is asked to, and can be asked again. Among equal
 * costs, what is found first comes first, so every question gets the same paths whatever was asked before.
 */
export class Search {
  private readonly forms: Forms;
  private readonly latches: Latches | undefined;
  private explorer: Explorer;
  /** In order of cost. All but the last have been expanded. */
  private rings: Ring[] = [];
  private isExhausted = false;

  constructor(
    private readonly rules: Rulebook,
    private readonly known: Knowledge,
    private readonly row: number,
  ) {
    this.forms = new Forms(!editionOf(known.base).exactRoutes);
    this.latches = boardKit<Walking>(rules)?.latchesOf(rules, known);
    this.explorer = this.begin();
  }

  /** It may not be asked anything afterwards. */
  release(): void {
    this.explorer.release();
  }

  routeTo({ container, coord }: Place): RouteStep[] | null {
    const board = this.known.container(container)!;
    const isNumbered = coord !== undefined && board.kind === 'board' && board.cells.numbered;
    const cell = isNumbered ? board.cells.find(this.known, coord) : NO_CELL;
    let goal = NO_STOP;
    this.explore(Infinity, (ring) => {
      const { stops } = this.explorer;
      if (coord !== undefined) goal = stops.bestAt(cell, { container, coord });
      else
        for (goal = ring.first; goal !== NO_STOP && stops.containerOf(goal) !== container; )
          goal = stops.nextInRing(goal);
      if (goal !== NO_STOP && stops.costOf(goal) > ring.cost) goal = NO_STOP;
      if (goal !== NO_STOP) this.latches?.check(stops, stops.wayTo(goal));
      return goal !== NO_STOP;
    });
    return goal === NO_STOP ? null : this.explorer.stops.routeTo(goal);
  }

  /** Each location once. The piece's own is left out, and so is the whole of a zone that it starts in. */
  within(range: number): LocationRef[] {
    let found: LocationRef[] = [];
    const start = this.known.containerOf(this.row);
    this.explore(range, ({ cost, first }) => {
      const { stops } = this.explorer;
      if (cost === 0) found = [];
      for (let stop = cost === 0 ? NO_STOP : first; stop !== NO_STOP; stop = stops.nextInRing(stop)) {
        this.latches?.check(stops, [stop]);
        const at = stops.locationOf(stop);
        const isHome = start.kind !== 'board' && at.container === start.id;
        if (!isHome && stops.bestAt(stops.cellOf(stop), at) === stop) found.push(at);
      }
      return false;
    });
    return found;
  }

  /** Visits the rings that are in range until `visit` returns true. It may begin again from the first. */
  private explore(range: number, visit: (ring: Ring) => boolean): void {
    const most = allowance(range, 64);
    this.latches?.reset();
    for (let i = 0; ; i++) {
      if (this.isOutdated) {
        this.release();
        this.explorer = this.begin();
        i = 0;
      }
      if (i === this.rings.length && !this.isExhausted) this.advance();
      if (this.isOutdated) continue;
      const ring = this.rings[i];
      const isLast = ring === undefined || ring.cost > most || visit(ring) || ring.cost >= range;
      if (isLast && !this.isOutdated) return;
    }
  }

  private get isOutdated(): boolean {
    return this.forms.isOutdated || this.latches?.isOutdated === true;
  }

  private advance(): void {
    const last = this.rings.at(-1);
    if (last !== undefined) this.explorer.expand(last);
    const ring = this.explorer.stops.takeRing();
    if (ring === undefined) this.isExhausted = true;
    else this.rings.push(ring);
  }

  private begin(): Explorer {
    this.forms.restart();
    this.rings = [];
    this.isExhausted = false;
    return new Explorer(
      Trial.over(this.latches?.restart() ?? this.rules, this.known, this.forms),
      this.row,
      this.latches,
    );
  }
}
