import type { GameOutline } from '../../game/compile/outline';
import { parseGarrisonId } from '../../rules/garrison';
import { coordKey, type LocationCoord, type Place, placeKey } from '../../space/location';
import type { PageData } from '../replay/data';
import { survey } from '../replay/survey';
import { boardOrder, entranceOf, fitBoards } from './arrangement';
import { type Arrow, drawArrows } from './arrows';
import { boardPanel } from './board-panel';
import type { Tint } from './cast';
import { fill, html, svg } from './dom';
import { geometryOf } from './geometry';
import type { KnownPortal, Panel, Scene } from './panel';
import { garrisonPanel, slotsPanel, zonePanel } from './zone-panel';

/** With more portals between cells than this, their arrows wait for the pointer like the others. */
const MOST_RESTING_ARROWS = 10;
const MOST_ARROWS = 200;
const MOST_LABELS = 12;
/** In pixels. A shorter arrow would only hide its piece. */
const SHORTEST_ARROW = 14;

/** Every container side by side, with arrows over them. */
export class Stage {
  readonly element = html('main', 'stage');
  private readonly panels: ReadonlyMap<string, Panel>;
  private readonly overlay = svg('svg', { class: 'overlay' });
  private scene: Scene | undefined;
  private hovered: Panel | undefined;
  private showsAllPortals = false;

  constructor(data: PageData, tint: Tint) {
    this.panels = panelsOf(data, tint);
    const boardElements = boardOrder(data.outline).map((id) => this.panels.get(id)!.element);
    const [boards, zones] = [html('div', 'boards', ...boardElements), html('div', 'zones')];
    for (const panel of this.panels.values()) {
      if (!boardElements.includes(panel.element)) zones.append(panel.element);
      panel.element.addEventListener('pointerenter', () => this.hover(panel));
      panel.element.addEventListener('pointerleave', () => this.hover(undefined));
    }
    fill(this.element, html('div', 'table', boards, zones, this.overlay));
    this.element.addEventListener('scroll', () => this.drawArrows(), { capture: true });
    new ResizeObserver(() => {
      fitBoards(this.element, boards, boardElements);
      this.drawArrows();
    }).observe(this.element, { box: 'border-box' });
  }

  draw(scene: Scene): void {
    this.scene = scene;
    for (const panel of this.panels.values()) panel.draw(scene);
    this.drawArrows();
  }

  showAllPortals(on: boolean): void {
    this.showsAllPortals = on;
    this.drawArrows();
  }

  private hover(panel: Panel | undefined): void {
    this.hovered = panel;
    this.drawArrows();
  }

  /** A garrison is drawn in its family's panel. */
  private panelOf(place: Place | null): Panel | undefined {
    return place
      ? (this.panels.get(place.container) ??
          this.panels.get(parseGarrisonId(place.container)?.family ?? place.container))
      : undefined;
  }

  private drawArrows(): void {
    if (this.scene === undefined) return;
    const { portals, movements } = this.scene;
    const arrows: Arrow[] = [];
    const drawn = new Set<string>();
    const add = (
      kind: Arrow['kind'],
      from: Place | null,
      to: Place | null,
      rest: Pick<Arrow, 'label' | 'twoWay'>,
      id: string | null = null,
    ): void => {
      const [source, target] = [this.panelOf(from), this.panelOf(to)];
      if (!from || !to || !source || !target || arrows.length >= MOST_ARROWS) return;
      const [key, back] = [
        JSON.stringify([placeKey(from), placeKey(to)]),
        JSON.stringify([placeKey(to), placeKey(from)]),
      ];
      if (rest.twoWay && drawn.has(back)) return;
      if (drawn.has(key) || (source === target && (from.coord === undefined || to.coord === undefined))) return;
      drawn.add(key);
      const label = arrows.length < MOST_LABELS ? rest.label : null;
      const [start, end] = [source.anchor(from, id), target.anchor(to, id)];
      if (Math.hypot(start.rect.x - end.rect.x, start.rect.y - end.rect.y) < SHORTEST_ARROW) return;
      arrows.push({ ...rest, kind, label, from: start, to: end });
    };

    for (const { type, from, to, edgeId, id } of movements)
      if (type === 'transit') add('transit', from, to, { label: edgeId }, id);
    for (const { type, from, to, id } of movements) if (type !== 'transit') add('move', from, to, {}, id);
    const joinsCells = ({ from, to }: KnownPortal): boolean => from?.coord !== undefined && to?.coord !== undefined;
    const few = portals.filter(joinsCells).length <= MOST_RESTING_ARROWS;
    for (const portal of portals) {
      const { id, from, to, bidirectional: twoWay } = portal;
      const near = this.hovered !== undefined && [from, to].some((end) => this.panelOf(end) === this.hovered);
      if (near || this.showsAllPortals) add('near', from, to, { twoWay, label: id });
      else if (few && joinsCells(portal)) add('portal', from, to, { twoWay });
    }

    const { x, y } = this.overlay.getBoundingClientRect();
    fill(this.overlay, svg('g', { transform: `translate(${-x} ${-y})` }, ...drawArrows(arrows.reverse())));
  }
}

function panelsOf({ outline, tracks }: PageData, tint: Tint): Map<string, Panel> {
  const order = boardOrder(outline);
  // The first track sees the most.
  const sightings = survey(outline.containers, tracks.slice(0, 1));
  const panelOf = (container: GameOutline['containers'][number]): Panel => {
    const { id } = container;
    const { coords, peak } = sightings.get(id)!;
    if (container.kind === 'slots') return slotsPanel(id, container.slots, tint);
    if (container.kind !== 'board')
      return container.kind === 'zone' ? zonePanel(id, peak, tint) : garrisonPanel(id, tint);
    const { shape, fog } = container;
    for (const coord of fixedCoords(outline, id)) coords.set(coordKey(coord), coord);
    const note =
      shape === null ? 'cells seen' : shape.kind === 'square' ? `${shape.width}×${shape.height}` : shape.kind;
    return boardPanel(
      id,
      fog ? `${note} · fog` : note,
      geometryOf(shape, [...coords.values()], entranceOf(outline, order[order.indexOf(id) - 1], id)),
      outline,
      tint,
    );
  };
  return new Map(outline.containers.map((container) => [container.id, panelOf(container)]));
}

function fixedCoords({ portals, gates, triggers, conveyors }: GameOutline, board: string): LocationCoord[] {
  const places: (Place | null)[] = [
    ...portals.flatMap(({ from, to }) => [from, to]),
    ...gates.flatMap(({ doorway, plates }) => [...doorway, ...plates]),
    ...triggers.map(({ at }) => at),
    ...conveyors.flatMap((belt) => belt.cells.map((coord) => ({ container: belt.board, coord }))),
  ];
  return places.flatMap((place) => (place?.container === board && place.coord !== undefined ? [place.coord] : []));
}
