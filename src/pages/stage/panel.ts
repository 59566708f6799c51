import type { Place } from '../../space/location';
import { placeKey } from '../../space/location';
import { type Child, html } from './dom';
import type { Scene } from './scene';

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

/** Says that an element stands for a container or slot, so that it can be lit. */
export function placed(element: HTMLElement, place: Place): HTMLElement {
  element.dataset.place = placeKey(place);
  return element;
}

export function panelFrame(kind: string, id: string, name: string, note: Child, body: HTMLElement): HTMLElement {
  const frame = html('section', `panel ${kind}`, html('header', '', html('h2', '', name), note), body);
  frame.dataset.container = id;
  return placed(frame, { container: id });
}
