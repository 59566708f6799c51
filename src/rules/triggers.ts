/** Of the triggers that are pulled, those that fire now: each at most once, and never one that has fired before. */
export function resolveLatchedTriggers<Id>(pulled: Iterable<Id>, hasFired: (trigger: Id) => boolean): Id[] {
  return [...new Set(pulled)].filter((trigger) => !hasFired(trigger));
}
