import { type Child, fill, html } from '../../pages/stage/dom';

/** Fills the document with a title and some rows under it. */
export function showSheet(title: string, ...rows: Child[]): void {
  document.title = title;
  document.body.className = '';
  fill(document.body, html('main', 'screen', html('div', 'sheet', html('h1', '', title), ...rows)));
}
