import { own } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import type { LocationCoord, Place } from '../../space/location';
import type { Cast } from './cast';
import { html, svg } from './dom';
import { CELL, type Geometry } from './geometry';
import { portalsIn, type Scene } from './scene';

/** Each from the centre of its cell. */
const SYMBOLS = {
  portal: 'M-17 0a17 17 0 1 0 34 0a17 17 0 1 0-34 0M-9 0a9 9 0 1 1 9 9a6 6 0 0 1-4-10a4 4 0 0 1 7 1',
  'gate closed': 'M-14-14h28v28h-28zM-7-14v28M0-14v28M7-14v28M-14 0h28',
  'gate open': 'M-14 14v-28h28v28M-7-14v6M0-14v6M7-14v6',
  'gate unseen': 'M-14 14v-28h28v28',
  plate: 'M-12-12h24v24h-24zM-6-6h12v12h-12z',
  lever: 'M-10 11h20M0 11L-7-6m-3.5-3a3 3 0 1 0 5-1.5a3 3 0 0 0-5 1.5',
  'lever fired': 'M-10 11h20M0 11L7-6m3.5-3a3 3 0 1 1-5-1.5a3 3 0 0 1 5 1.5',
};

type FixtureKind = keyof typeof SYMBOLS;

function fixtureSymbol(kind: FixtureKind): SVGElement {
  return svg('path', { class: `fixture ${kind}`, d: SYMBOLS[kind] });
}

export function fixtureIcon(kind: FixtureKind): SVGElement {
  return svg('svg', { class: 'symbol', viewBox: '-20 -20 40 40', 'aria-hidden': 'true' }, fixtureSymbol(kind));
}

/** What the signs on this game's boards mean. */
export function fixtureLegend({ portals, gates, triggers, conveyors }: GameOutline): HTMLElement[] {
  const signs: [used: boolean, sign: Element, name: string][] = [
    [portals.some(({ from, to }) => (from.coord ?? to?.coord) !== undefined), fixtureIcon('portal'), 'portal'],
    [gates.length > 0, fixtureIcon('gate closed'), 'gate'],
    [gates.some(({ plates }) => plates.length > 0), fixtureIcon('plate'), 'plate'],
    [triggers.some(({ at }) => at !== null), fixtureIcon('lever'), 'lever'],
    [conveyors.length > 0, html('i', 'swatch belt'), 'belt'],
  ];
  return signs.filter(([used]) => used).map(([, sign, name]) => html('span', '', sign, name));
}

/** The belts, portals, gates, plates and levers on a board. Out of sight, a gate is a bare frame and a lever is left out. */
export function fixturesOn(board: string, scene: Scene, geometry: Geometry, cast: Cast): SVGElement {
  const { view, outline } = scene;
  const layer = svg('g');
  const mark = (kind: FixtureKind, id: string, places: readonly (Place | null)[]): void => {
    for (const place of places) {
      if (place?.container !== board || place.coord === undefined) continue;
      const transform = `translate(${geometry.centre(place.coord)})`;
      layer.append(svg('g', { transform }, svg('title', {}, `${cast.label(id)} (${kind})`), fixtureSymbol(kind)));
    }
  };
  for (const { id, from, to } of portalsIn(scene)) mark('portal', id, [from, to]);
  for (const belt of outline.conveyors) if (belt.board === board) layer.prepend(beltOf(belt, geometry, cast));
  for (const { id, doorway, plates } of outline.gates) {
    const open = own(view.gates, id);
    mark(open === undefined ? 'gate unseen' : open ? 'gate open' : 'gate closed', id, doorway);
    mark('plate', id, plates);
  }
  for (const { id, at } of outline.triggers) {
    const fired = own(view.triggers, id);
    if (fired !== undefined) mark(fired ? 'lever fired' : 'lever', id, [at]);
  }
  return layer;
}

/** A belt's direction may change in play, so it is drawn as a track without one. */
function beltOf({ id, cells }: GameOutline['conveyors'][number], geometry: Geometry, cast: Cast): SVGElement {
  const stretch = (coord: LocationCoord, i: number): string => {
    const [here, before] = [geometry.centre(coord), geometry.centre(cells[i - 1] ?? coord)];
    const joined =
      i > 0 && (geometry.kind === 'graph' || Math.hypot(here[0] - before[0], here[1] - before[1]) < CELL * 1.1);
    return joined ? `L${here}` : `M${here[0] - 6},${here[1]}L${here}`;
  };
  return svg(
    'g',
    { class: 'belt' },
    svg('title', {}, `${cast.label(id)} (belt)`),
    svg('path', { class: 'bed', d: geometry.tiles(cells) }),
    svg('path', { class: 'slats', d: cells.map(stretch).join('') }),
  );
}
