import type { BoardView, Cell, GameEvent, GameView, Place, Step } from 'waygate';
import { cellar, FIELD_EXIT, field, TOWNS, vault } from './map';
import { type Piece, worthOf } from './pieces';
import type { Types } from './world';

export const LEGEND = [
  'N S raiders   n s horses   1 2 3 gems, by worth   ~ fog   # wall   < > stairs and ways out',
  'L lever   + portcullis (/ once raised)   H hopper   = belt   C chute   W waygate',
].join('\n');

function markOf({ kind, owner, worth }: Piece): string {
  if (kind === 'gem') return String(worth);
  return kind === 'raider' ? owner![0]!.toUpperCase() : owner![0]!;
}

/** The marks of the pieces on a cell, riders first. */
function marksAt({ pieces }: BoardView<Piece>, coord: Cell | string): string {
  const here = Object.values(pieces).filter(({ at, cells }) => [at, ...cells].some((cell) => `${cell}` === `${coord}`));
  return here
    .map(({ entity }) => markOf(entity))
    .sort()
    .join('');
}

function drawField(board: BoardView<Piece>): string[] {
  const span = [-2, -1, 0, 1, 2];
  return span.map((r) => {
    const row = span.map((q): Cell => [q, r]).filter((cell) => field.contains(cell));
    const marks = row.map((cell) => marksAt(board, cell) || (`${cell}` === `${FIELD_EXIT}` ? '>' : '.'));
    return ' '.repeat(2 * Math.abs(r)) + marks.map((mark) => mark.padEnd(4)).join('');
  });
}

function drawFloor(rows: string[], board: BoardView<Piece>, fog: boolean, raised = false): string[] {
  const lit = new Set(Object.values(board.lit ?? {}).map(String));
  const draw = (ground: string, cell: Cell): string => {
    if (fog && ground !== '#' && !lit.has(`${cell}`)) return '~';
    return marksAt(board, cell) || (ground === '+' && raised ? '/' : ground);
  };
  return rows.map((row, y) => [...row].map((ground, x) => draw(ground, [x, y])).join(' '));
}

function sideBySide(...columns: string[][]): string[] {
  const height = Math.max(...columns.map((column) => column.length));
  return Array.from({ length: height }, (_, y) =>
    columns
      .map((column) => (column[y] ?? '').padEnd(22))
      .join('')
      .trimEnd(),
  );
}

/** The boards and zones, as far as the view shows them. */
export function drawView({ containers, gates, resources }: GameView<Types>, { fog = true } = {}): string {
  const boards = sideBySide(
    ['field', ...drawField(containers.field)],
    ['roads', ...TOWNS.map((town) => `${town.padEnd(7)}${marksAt(containers.roads, town) || '.'}`)],
    ['cellar', ...drawFloor(cellar.rows, containers.cellar, fog, gates.portcullis)],
    ['vault', ...drawFloor(vault.rows, containers.vault, fog)],
  );
  const zones = Object.entries(containers).flatMap(([id, zone]) => {
    if (zone?.kind !== 'zone') return [];
    const seen = Object.values(zone.entities);
    const worth = worthOf(seen) > 0 ? ` (worth ${worthOf(seen)})` : '';
    const contents = seen.length < zone.count ? `${zone.count} hidden` : seen.map((piece) => piece.id).join(', ');
    return [`${id}: ${contents || 'empty'}${worth}`];
  });
  const coins = Object.entries(resources.coins).map(([seat, count]) => `${seat} ${count}`);
  return [...boards, ...zones, `coins: ${coins.join(', ')}`].join('\n');
}

function nameOf(place: Place | null): string {
  return place?.coord === undefined ? `${place?.container}` : `${place.container} ${place.coord}`;
}

function describeEvent(event: GameEvent): string[] {
  switch (event.type) {
    case 'transit':
      return [`${event.id}: ${nameOf(event.from)} → ${nameOf(event.to)} (${event.edgeId})`];
    case 'drawn':
      return [`${event.id}: ${nameOf(event.from)} → ${nameOf(event.to)}`];
    case 'arrived':
      return [`${event.id} sets off ${event.effect}`];
    case 'triggered':
      return [`the ${event.trigger} is pulled`];
    case 'gate':
      return [`the ${event.gate} ${event.open ? 'opens' : 'closes'}`];
    default:
      return [];
  }
}

/** One line for each transit of a step and for each thing that it sets off. Plain walking gets none. */
export function describeStep({ previous, action, events }: Step<Types>): string[] {
  const turn = `${String(previous.turn.number).padStart(3)} ${action.seat} ${action.type}`;
  const lines = events.flatMap(describeEvent);
  if (action.type === 'mount') lines.unshift(`${action.seat}-raider climbs on its horse`);
  return lines.map((line, i) => `${(i === 0 ? turn : '').padEnd(18)}${line}`);
}
