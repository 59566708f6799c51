import { own } from '../../base/json';
import type { GameOutline } from '../../game/compile/outline';
import { coordKey, type LocationCoord, type Place, placeKey } from '../../space/location';
import { type Shown, shownCells } from '../../view/shown-cells';
import type { BoardView } from '../../view/types';
import { type Cast, tint } from './cast';
import { fill, html, svg, withAttributes, withKey } from './dom';
import { fixturesOn } from './fixtures';
import { CELL, type Geometry, geometryOf, type Layout } from './geometry';
import { type Anchor, type Panel, panelFrame } from './panel';
import { pieceLayer } from './pieces';
import { movementsIn, rejectedIn, type Scene } from './scene';
import { drawTerrain, fogOver, groundOf, knownBox } from './terrain';
import { Viewport } from './viewport';

export class BoardPanel implements Panel {
  readonly viewport = new Viewport();
  readonly element: HTMLElement;
  private readonly layers = {
    terrain: svg('g', { 'aria-hidden': 'true' }),
    fixtures: svg('g', { 'aria-hidden': 'true' }),
    fog: svg('g'),
    trail: svg('g'),
    pieces: svg('g'),
    targets: svg('g'),
  };
  /** The cells of a hand-written layout, which is drawn as those that have been seen. */
  private readonly seen: Map<string, LocationCoord>;
  private readonly ground: BoardView['ground'];
  private geometry!: Geometry;
  private drawPieces!: ReturnType<typeof pieceLayer>;
  private scene: Scene | undefined;
  private last: BoardView | undefined;

  constructor(
    private readonly id: string,
    private readonly layout: Layout,
    private readonly cast: Cast,
    shown: Shown,
  ) {
    const { picture, element, buttons } = this.viewport;
    fill(withAttributes(picture, { 'aria-label': cast.label(id) }), ...Object.values(this.layers));
    this.element = panelFrame('board', id, cast.label(id), buttons, html('div', 'frame', element));
    const color = cast.given('colors', id);
    if (color) tint(this.element, color);
    this.ground = (own(shown.view.containers, id) as BoardView).ground;
    this.seen = layout.shape === null ? shownCells(shown, id) : new Map();
    this.layOut();
  }

  draw(scene: Scene): void {
    const { id, layers } = this;
    const rederived = scene.view.derived !== this.scene?.view.derived;
    this.scene = scene;
    const board = own(scene.view.containers, id) as BoardView;
    if (this.layout.shape === null) this.widen([...shownCells(scene, id).values(), ...fixedCells(scene.outline, id)]);
    const { geometry, last } = this;
    if (board.terrain !== last?.terrain) fill(layers.terrain, ...drawTerrain(board, geometry, this.cast));
    if (board.lit !== last?.lit || board.explored !== last.explored) fill(layers.fog, ...fogOver(geometry, board));
    if (rederived || board.pieces !== last?.pieces || board.faceDown !== last.faceDown)
      this.drawPieces(board, rederived);
    this.last = board;
    this.element.classList.toggle(
      'unexplored',
      board.explored !== undefined && Object.keys(board.explored).length === 0,
    );
    this.viewport.show(knownBox(board, geometry, []));
    fill(layers.fixtures, fixturesOn(id, scene, geometry, this.cast));
    const touched = touchedCells(id, board, scene);
    const trails = Object.entries(touched);
    fill(
      layers.trail,
      ...trails.map(([kind, all]) => svg('path', { class: `touched ${kind}`, d: geometry.tiles(all) })),
    );
    const focus = touched.crossed.at(-1) ?? touched.walked.at(-1);
    this.viewport.follow(focus === undefined ? undefined : geometry.centre(focus));
  }

  /** Draws something to click on each of these cells, and on no others. */
  offer(coords: readonly LocationCoord[]): void {
    if (this.layout.shape === null && this.widen(coords) && this.scene) this.draw(this.scene);
    const { id, geometry, cast, last } = this;
    if (last) this.viewport.show(knownBox(last, geometry, coords));
    const taken = new Set(Object.values(last?.pieces ?? {}).map(({ at }) => coordKey(at)));
    const targetAt = (coord: LocationCoord): SVGElement => {
      const [cx, cy] = geometry.centre(coord);
      const place = { container: id, coord };
      const attributes = { class: 'target', role: 'button', tabindex: 0, 'aria-label': cast.place(place) };
      const parts = [svg('path', { d: geometry.tiles([coord]) }), svg('circle', { cx, cy, r: CELL / 9 })];
      const target = withKey(svg('g', attributes, ...parts), placeKey(place));
      target.classList.toggle('covered', taken.has(coordKey(coord)));
      return target;
    };
    fill(this.layers.targets, ...coords.map(targetAt));
  }

  anchor({ coord }: Place): Anchor {
    if (coord === undefined) return { rect: this.viewport.element.getBoundingClientRect(), round: false };
    return { rect: this.viewport.visibleCellAt(this.geometry.centre(coord)), round: true };
  }

  /** Says whether any of the cells was new. */
  private widen(coords: readonly LocationCoord[]): boolean {
    const before = this.seen.size;
    for (const coord of coords) this.seen.set(coordKey(coord), coord);
    if (this.seen.size > before) this.layOut();
    return this.seen.size > before;
  }

  private layOut(): void {
    this.geometry = geometryOf(this.layout, [...this.seen.values()]);
    this.drawPieces = pieceLayer(fill(this.layers.pieces), this.geometry, this.cast);
    this.last = undefined;
    this.element.dataset.shape = this.geometry.kind;
    fill(this.viewport.ground, ...groundOf(this.geometry, this.ground, this.cast));
    this.viewport.show(this.geometry.box);
  }
}

function touchedCells(
  id: string,
  board: BoardView,
  { events }: Scene,
): Record<'walked' | 'crossed' | 'refused', LocationCoord[]> {
  const ends = (byPortal: boolean): LocationCoord[] =>
    cellsOn(
      id,
      movementsIn(events)
        .filter(({ type }) => type !== 'conveyed' && (type === 'transit') === byPortal)
        .flatMap(({ from, to }) => [from, to]),
    );
  const refused = rejectedIn(events).flatMap((piece) => (own(board.pieces, piece) ? [board.pieces[piece]!.at] : []));
  return { walked: ends(false), crossed: ends(true), refused };
}

function fixedCells({ portals, gates, triggers, conveyors }: GameOutline, board: string): LocationCoord[] {
  return cellsOn(board, [
    ...portals.flatMap(({ from, to }) => [from, to]),
    ...gates.flatMap(({ doorway, plates }) => [...doorway, ...plates]),
    ...triggers.map(({ at }) => at),
    ...conveyors.flatMap((belt) => belt.cells.map((coord) => ({ container: belt.board, coord }))),
  ]);
}

export function cellsOn(board: string, places: readonly (Place | null)[]): LocationCoord[] {
  return places.flatMap((place) => (place?.container === board && place.coord !== undefined ? [place.coord] : []));
}
