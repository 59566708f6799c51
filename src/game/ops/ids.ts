import { mistake, quote } from '../../base/errors';
import { opaqueName } from '../../base/random';
import type { Play } from '../context/play';

/**
 * An id made from the generator's secret and the actor's own count of such ids. So it does not change with what other
 * seats spawn, and tells them nothing of what the actor has.
 */
export function newId(play: Play, prefix: string): string {
  if (typeof prefix !== 'string') throw mistake(`tx.newId takes a string to start the id with, not ${quote(prefix)}.`);
  const { world } = play;
  const seat = play.seat ?? '';
  const issued = world.field('issued');
  let count = issued?.[seat] ?? 0;
  let id: string;
  // A position may hold ids that were made from the same seed.
  do id = prefix + opaqueName(world.field('random'), `${++count} ${seat}`);
  while (world.rowOf(id) !== null || world.field('portals').some((portal) => portal.id === id));
  world.setField('issued', { ...issued, [seat]: count });
  play.looks.noteNewId(id);
  return id;
}
