import { applyDelta } from '../../view/json-patch';
import type { View } from '../../view/types';
import type { Track } from './data';

const STEPS_PER_CHECKPOINT = 128;

/** A track's view after any number of steps. Views share whatever did not change, so drawing can skip it. */
export function playhead({ view: start, deltas: frames }: Track): (step: number) => View {
  const checkpoints = new Map([[0, start]]);
  let last = { step: 0, view: start };
  // One call for many steps copies each record once.
  const advance = (view: View, from: number, to: number): View =>
    applyDelta(view, { patches: frames.slice(from, to).flatMap(({ patches }) => patches) });

  return (step) => {
    const checkpoint = step - (step % STEPS_PER_CHECKPOINT);
    if (last.step > step || last.step < checkpoint) {
      let known = checkpoint;
      while (!checkpoints.has(known)) known -= STEPS_PER_CHECKPOINT;
      last = { step: checkpoint, view: advance(checkpoints.get(known)!, known, checkpoint) };
      checkpoints.set(checkpoint, last.view);
    }
    last = { step, view: advance(last.view, last.step, step) };
    return last.view;
  };
}
