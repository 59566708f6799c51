import type { GameOutline } from '../../game/compile/outline';
import type { LocationCoord } from '../../space/location';
import { fill, html } from './dom';

/** The range, in pixels, in which a cell's width is chosen. */
const [SMALLEST_CELL, LARGEST_CELL] = [26, 72];

/** The boards in the order of a walk along their portals, so that those which are joined lie side by side. */
export function boardOrder({ containers, portals }: GameOutline): string[] {
  const joined = new Map(containers.filter(({ kind }) => kind === 'board').map(({ id }) => [id, new Set<string>()]));
  for (const { from, to } of portals) {
    if (!to || from.container === to.container || !joined.has(from.container) || !joined.has(to.container)) continue;
    joined.get(from.container)!.add(to.container);
    joined.get(to.container)!.add(from.container);
  }
  const order = new Set<string>();
  const visit = (id: string): void => {
    if (order.has(id)) return;
    order.add(id);
    joined.get(id)!.forEach(visit);
  };
  const ends = [...joined.keys()].filter((id) => joined.get(id)!.size === 1);
  [...ends, ...joined.keys()].forEach(visit);
  return [...order];
}

/** Where portals from the board before this one come out. */
export function entranceOf(
  { portals }: GameOutline,
  before: string | undefined,
  board: string,
): LocationCoord | undefined {
  const ends = portals
    .map(({ from, to }) => [from, to])
    .find((pair) => [before, board].every((id) => pair.some((end) => end && end.container === id)));
  return ends?.find((end) => end?.container === board)?.coord;
}

/**
 * Takes the largest cells with which the whole stage is in the window at once. Rows of boards run left and right
 * by turns, which keeps the end of one beside the start of the next.
 */
export function fitBoards(stage: HTMLElement, area: HTMLElement, boards: readonly HTMLElement[]): void {
  if (boards.length === 0) return;
  const row = html('div', 'row', ...boards);
  fill(area, row);
  for (let cell = LARGEST_CELL; cell >= SMALLEST_CELL; cell -= 2) {
    stage.style.setProperty('--cell', `${cell}px`);
    if (stage.scrollHeight <= stage.clientHeight && stage.scrollWidth <= stage.clientWidth) break;
  }
  // The narrowest width that takes no more rows shares the boards out evenly.
  const topsAt = (percent: number): number[] => {
    row.style.width = `${percent}%`;
    return boards.map(({ offsetTop }) => offsetTop);
  };
  const [rows, height] = [new Set(topsAt(100)).size, stage.scrollHeight];
  let percent = 100;
  while (percent > 50 && new Set(topsAt(percent - 5)).size === rows && stage.scrollHeight <= height) percent -= 5;
  const tops = topsAt(percent);
  fill(area, ...[...new Set(tops)].map((top) => html('div', 'row', ...boards.filter((_, i) => tops[i] === top))));
}
