/**
 * Starts the id of whatever stands in for something that a view hides, and is by itself the container of a portal's
 * unseen end. Unicode sets this character aside for a program's own use, so no real text has it.
 */
export const BLANK = '\uffff';

/** Whether an id in a state from `game.suppose` stands in for something that the view hides. */
export function isBlank(id: string): boolean {
  return id.startsWith(BLANK);
}
