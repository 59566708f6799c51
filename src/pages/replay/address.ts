import type { Track } from './data';

/** What a link shows. */
export interface Address {
  readonly step: number;
  readonly track: Track;
}

export function fragmentOf({ step, track: { viewer } }: Address): string {
  return `#${new URLSearchParams({ step: String(step), ...(typeof viewer === 'string' ? { viewer } : viewer) })}`;
}

/** A viewer that the file does not have gives the track that shows least, and `unknown`. */
export function addressIn(hash: string, tracks: readonly Track[]): Address & { readonly unknown: boolean } {
  const given = new URLSearchParams(hash.slice(1));
  const step = Number(given.get('step'));
  if ([...given.keys()].every((key) => key === 'step')) return { step, track: tracks[0]!, unknown: false };
  const track = tracks.find(({ viewer }) =>
    typeof viewer === 'string'
      ? !given.has('seat') && given.get('viewer') === viewer
      : given.get('seat') === viewer.seat,
  );
  return { step, track: track ?? tracks.at(-1)!, unknown: track === undefined };
}
