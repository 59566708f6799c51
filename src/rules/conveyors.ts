import { mistake, quote, requireInteger, requireKnownKeys } from '../base/errors';
import { type Cell, coordKey, frozenCoord, isCell, type LocationCoord, quickKey, sameCoord } from '../space/location';
import { requireSynchronous } from '../space/options';
import { arbitrateClaims, type Claim, type Claimant, type Contention } from './claims';

/** One piece carried one cell. */
export interface ConveyorMove {
  readonly id: string;
  readonly from: LocationCoord;
  readonly to: LocationCoord;
}

/** What conveyors need to know about one board of a state of your own. */
export interface ConveyorPolicy<S> {
  /** Where a piece is, or null once it has left the board. */
  locate(state: S, id: string): LocationCoord | null;
  /** An offset, on a graph the next node, or null where no belt runs. */
  directionAt(state: S, coord: LocationCoord): Cell | string | null;
  /** The free room on a cell in this snapshot: 0 for a wall or off the board. */
  capacityAt(state: S, coord: LocationCoord): number;
  /** The footprint. Default `[at]`. */
  occupiesAt?(state: S, id: string, at: LocationCoord): readonly LocationCoord[];
  /** What bars the way, which no departure can free. */
  canEnter?(state: S, id: string, to: LocationCoord): boolean;
  /** Makes one pass's moves together. Send pieces through portals here. */
  commit(state: S, moves: readonly ConveyorMove[]): S;
}

/** Limits and tie-breaking for one run of a belt. */
export interface ConveyorOptions {
  /** The most passes, each of which carries every piece one cell. Default 1,000, and in a game no limit. */
  readonly passes?: number;
  /** Under `priority`, pieces earlier in the list win. Default `priority`, so that merging belts do not jam. */
  readonly contention?: Contention;
}

/** The state after a run, and the moves of each pass. */
export interface ConveyorRun<S> {
  readonly state: S;
  readonly passes: readonly (readonly ConveyorMove[])[];
}

interface Cargo {
  readonly id: string;
  /** The cells that it has left in this run. It never leaves one twice, so a closed loop ends after one lap. */
  readonly left: Set<string | number>;
}

/** Carries pieces along their belts, all at once, until none can move. */
export function runConveyors<S>(
  state: S,
  ids: readonly string[],
  policy: ConveyorPolicy<S>,
  options: ConveyorOptions = {},
): ConveyorRun<S> {
  requireKnownKeys(options, ['passes', 'contention'], 'runConveyors');
  const limit = requireInteger(options.passes ?? 1000, 1, 'passes');
  let cargo = [...new Set(ids)].map((id): Cargo => ({ id, left: new Set() }));
  let current = state;
  const passes: ConveyorMove[][] = [];

  while (passes.length < limit) {
    const wanted: ConveyorMove[] = [];
    const movers: Cargo[] = [];
    cargo = cargo.filter((piece) => {
      const from = policy.locate(current, piece.id);
      if (from === null || piece.left.has(quickKey(from))) return false;
      const to = nextCoord(from, policy.directionAt(current, from));
      if (to !== undefined) {
        wanted.push({ id: piece.id, from, to });
        movers.push(piece);
      }
      // A piece on a stopped belt stays in the run, since another's move may start that belt.
      return true;
    });
    const fits = arbitrate(current, wanted, policy, options.contention ?? 'priority');
    const moves = wanted.filter((_, i) => fits[i]);
    if (moves.length === 0) break;
    wanted.forEach(({ from }, i) => {
      if (fits[i]) movers[i]!.left.add(quickKey(from));
    });
    current = requireSynchronous(policy.commit(current, moves), "the policy's commit");
    if (current === undefined && state !== undefined)
      throw mistake("the conveyor policy's commit gave no state. Return the next state.");
    passes.push(moves);
  }
  return { state: current, passes };
}

function nextCoord(from: LocationCoord, direction: Cell | string | null): LocationCoord | undefined {
  if (direction === null) return undefined;
  let to: LocationCoord;
  if (typeof from === 'string' && typeof direction === 'string') to = direction;
  else if (isCell(from) && isCell(direction)) to = frozenCoord([from[0] + direction[0], from[1] + direction[1]]);
  else {
    throw mistake(
      `directionAt gave ${quote(direction)} at ${quote(from)}. Return [dx, dy], on a graph a node, or null.`,
    );
  }
  return sameCoord(from, to) ? undefined : to;
}

function arbitrate<S>(
  state: S,
  wanted: readonly ConveyorMove[],
  policy: ConveyorPolicy<S>,
  contention: Contention,
): boolean[] {
  const coords = new Map<string, LocationCoord>();
  const claims = (id: string, at: LocationCoord): Claim[] =>
    (policy.occupiesAt?.(state, id, at) ?? [at]).map((coord) => {
      const key = coordKey(coord);
      coords.set(key, coord);
      return { key, amount: 1 };
    });

  const claimants: Claimant[] = [];
  const positions = wanted.map(({ id, from, to }) =>
    policy.canEnter?.(state, id, to) === false
      ? -1
      : claimants.push({ needs: claims(id, to), frees: claims(id, from) }) - 1,
  );
  const verdicts = arbitrateClaims(claimants, {
    room: (key) => policy.capacityAt(state, coords.get(key)!),
    contention,
  });
  return positions.map((position) => verdicts[position]?.ok === true);
}
