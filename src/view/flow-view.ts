import { own } from '../base/json';
import { isAsk } from '../world/agenda';
import { seatsInPlay, waitingOn } from '../world/seating';
import type { World } from '../world/world';
import type { FlowView } from './types';

/** The fields of state that `flowOf` reads, besides the turn and the outcome. */
export const FLOW_FIELDS = ['seats', 'eliminated', 'phase', 'done', 'orders', 'barred', 'prompts'] as const;

/** Where the match stands. A prompt's context and a sealed order are shown only to their own seat. */
export function flowOf(world: World, seat: string | null): FlowView {
  const eliminated = world.field('eliminated');
  const done = world.field('done');
  const barred = world.field('barred');
  const order = seat === null ? undefined : own(world.field('orders') ?? {}, seat);
  const [asked, behind] = world.field('prompts') ?? [];
  const prompt = isAsk(asked) && {
    seat: asked.seat,
    name: asked.name,
    ...(asked.seat === seat && { context: asked.context }),
    more: behind !== undefined,
  };
  return {
    seats: seatsInPlay(world),
    phase: world.field('phase') ?? null,
    waitingOn: waitingOn(world),
    ...(eliminated && { eliminated }),
    ...(done && { done }),
    ...(barred && { barred }),
    ...(order && { order }),
    ...(prompt && { prompt }),
  };
}
