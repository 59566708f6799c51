import { quote } from '../../base/errors';
import { resolveGateTransition } from '../../rules/gates';
import { type LocationRef, type Place, placeKey } from '../../space/location';
import { foggedDoorway, hasFlag, ON, SIGNALLED, setFlag, switchWatchers } from '../../world/fixtures';
import type { Gate } from '../compile/mechanisms';
import type { Cause } from '../context/cascade';
import type { Play } from '../context/play';
import { rederive } from './rederive';

/** Whether a place is the doorway of a closed gate. */
export function isBarred({ rules, world }: Play, place: Place): boolean {
  if (rules.doorways.size === 0) return false;
  return rules.doorways.get(placeKey(place))?.some((gate) => !hasFlag(world, gate, ON)) ?? false;
}

/** The gates that a piece presses or stands in. An entity that is nowhere has none. */
export function gatesUnder({ rules, world }: Play, row: number): readonly Gate[] {
  if (world.get('spots', row) === null) return [];
  const places = [world.placeOf(row), ...world.containerOf(row).held(world, row)];
  return places.flatMap((place) => rules.gatesAt.get(placeKey(place)) ?? []);
}

/** Updates each of the gates once, in the order of their rows, as caused by the first event that touched it. */
export function updateGates(play: Play, touched: readonly (readonly [Gate, Cause])[]): void {
  const causes = new Map(touched.toReversed());
  for (const [gate, cause] of [...causes].sort(([a], [b]) => a.row - b.row)) updateGate(play, gate, cause);
}

export function signalGate(play: Play, gate: Gate, on: boolean, cause: Cause): void {
  if (!on) for (const lever of gate.levers) play.looks.atSwitch(lever);
  setFlag(play.world, gate, SIGNALLED, on || gate.levers.some((lever) => hasFlag(play.world, lever, ON)));
  updateGate(play, gate, cause);
}

function updateGate(play: Play, gate: Gate, cause: Cause): void {
  const { world, looks } = play;
  looks.atSwitch(gate);
  const was = hasFlag(world, gate, ON);
  if (was && gate.mode === 'latching') return;
  const isOccupied = ({ container, coord }: LocationRef): boolean => {
    const board = world.container(container)!;
    looks.atCell(board, coord);
    return board.rowsAt(world, coord).length > 0;
  };
  const { open } = resolveGateTransition(
    { mode: gate.mode, open: was },
    {
      signal: hasFlag(world, gate, SIGNALLED) || gate.plates.some(isOccupied),
      occupied: was && gate.doorway.some(isOccupied),
    },
  );
  if (open === was) return;
  const isDoorInFog = foggedDoorway(world, gate).length > 0;
  // Whether any piece would see more or less is itself hidden.
  if (isDoorInFog) looks.take(`what gate ${quote(gate.id)} hides`);
  const watchers = switchWatchers(world, gate);
  setFlag(world, gate, ON, open);
  if (isDoorInFog) rederive(play);
  play.cascade.record({ type: 'gate', gate: gate.id, open, seenBy: watchers | switchWatchers(world, gate) }, cause);
}
