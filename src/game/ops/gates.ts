import { quote, refusal } from '../../base/errors';
import { resolveGateTransition } from '../../rules/gates';
import { describePlace, type LocationRef, type Place } from '../../space/location';
import { foggedDoorway, hasFlag, ON, SIGNALLED, setFlag, switchWatchers } from '../../world/fixtures';
import type { PlacementRefusal } from '../../world/holder';
import type { Gate } from '../compile/mechanisms';
import type { Cause } from '../context/cascade';
import type { Play } from '../context/play';
import { rederive } from './rederive';

/** Whether a place is the doorway of a closed gate. */
export function isBarred({ rules, world }: Play, { container, coord }: Place): boolean {
  return rules.doorways.at(container, coord).some((gate) => !hasFlag(world, gate, ON));
}

export function closedGate(doorway: Place): PlacementRefusal {
  return refusal('destination_blocked', `A closed gate bars ${describePlace(doorway)}.`);
}

export function signalGate(play: Play, gate: Gate, on: boolean, cause: Cause): void {
  if (!on) for (const lever of gate.levers) play.looks.atSwitch(lever);
  setFlag(play.world, gate, SIGNALLED, on || gate.levers.some((lever) => hasFlag(play.world, lever, ON)));
  updateGate(play, gate, cause);
}

export function updateGate(play: Play, gate: Gate, cause: Cause): void {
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
