import type { Place } from '../../space/location';
import type { MovementType, SeatEvent, View } from '../../view/types';
import { html } from './dom';
import { shown } from './text';

export type Movement = Extract<SeatEvent, { type: MovementType }>;

/** A portal as far as the viewer knows it. */
export interface KnownPortal {
  readonly id: string;
  readonly from: Place | null;
  readonly to: Place | null;
  readonly bidirectional: boolean;
}

/** What is drawn for one step and one viewer. */
export interface Scene {
  readonly view: View;
  readonly portals: readonly KnownPortal[];
  readonly movements: readonly Movement[];
  /** The ids that a portal turned away. */
  readonly rejected: ReadonlySet<string>;
}

/** Where an arrow may end, in the window's coordinates. */
export interface Anchor {
  readonly rect: DOMRect;
  /** A cell is met on a circle, and anything else at its edge. */
  readonly round: boolean;
}

/** The drawing of one container, or of a family of garrisons. */
export interface Panel {
  readonly element: HTMLElement;
  draw(scene: Scene): void;
  /** `id` is the entity that came or went, if known. */
  anchor(place: Place, id: string | null): Anchor;
}

export function panelFrame(kind: string, id: string, note: Node | string, body: HTMLElement): HTMLElement {
  const frame = html(
    'section',
    `panel ${kind}`,
    html('header', '', html('h2', '', shown(id)), html('span', 'note', note)),
    body,
  );
  frame.dataset.container = id;
  return frame;
}
