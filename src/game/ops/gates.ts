import { resolveGateTransition } from '../../rules/gates';
import { type LocationRef, type Place, placeKey } from '../../space/location';
import { hasFlag, ON, SIGNALLED, setFlag, switchWatchers } from '../../world/fixtures';
import type { Gate } from '../compile/mechanisms';
import type { Cause, Play } from '../context/play';

const NO_GATES: readonly Gate[] = [];

/** Whether a place is the doorway of a closed gate. */
export function isBarred({ rules, world }: Play, place: Place): boolean {
  if (rules.doorways.size === 0) return false;
  return rules.doorways.get(placeKey(place))?.some((gate) => !hasFlag(world, gate, ON)) ?? false;
}

/** The gates that a piece presses or stands in. */
export function gatesUnder({ rules, world }: Play, row: number): readonly Gate[] {
  if (rules.gatesAt.size === 0) return NO_GATES;
  const places = [world.placeOf(row), ...world.containerOf(row).held(world, row)];
  return places.flatMap((place) => rules.gatesAt.get(placeKey(place)) ?? []);
}

/** The gates that pieces have just left or reached, each with the first movement that touched it. */
export class TouchedGates {
  private causes: Map<Gate, Cause> | undefined;

  add(gates: readonly Gate[], cause: Cause): void {
    for (const gate of gates) {
      this.causes ??= new Map();
      if (!this.causes.has(gate)) this.causes.set(gate, cause);
    }
  }

  update(play: Play): void {
    if (this.causes === undefined) return;
    for (const [gate, cause] of [...this.causes].sort(([a], [b]) => a.row - b.row)) updateGate(play, gate, cause);
  }
}

export function signalGate(play: Play, gate: Gate, on: boolean, cause: Cause): void {
  setFlag(play.world, gate, SIGNALLED, on || gate.levers.some((lever) => hasFlag(play.world, lever, ON)));
  updateGate(play, gate, cause);
}

function updateGate(play: Play, gate: Gate, cause: Cause): void {
  const { world } = play;
  const isOccupied = ({ container, coord }: LocationRef): boolean =>
    world.container(container)!.rowsAt(world, coord).length > 0;
  const was = hasFlag(world, gate, ON);
  const { open } = resolveGateTransition(
    { mode: gate.mode, open: was },
    {
      signal: hasFlag(world, gate, SIGNALLED) || gate.plates.some(isOccupied),
      occupied: gate.doorway.some(isOccupied),
    },
  );
  if (open === was) return;
  setFlag(world, gate, ON, open);
  play.record({ type: 'gate', gate: gate.id, open, seenBy: switchWatchers(world, gate) }, cause);
}
