import type { GameOutline } from '../../game/compile/outline';
import { html, showDialog } from '../stage/dom';
import { fixtureLegend } from '../stage/fixtures';
import { shown } from '../stage/text';

const HOW_TO_USE =
  'Whatever you can choose is lit in green, or is a button at the bottom. Point at a lit place to see the way there, ' +
  'and click any other piece or card to read about it. Tab or the arrow keys and Enter choose too, and Escape goes back.';

/** An author's rules text as paragraphs, headings and lists. Nothing in it is read as markup. */
export function rulesText(text: string): HTMLElement {
  const blocks = text
    .split(/\n\s*\n|\n(?=\s*[-#] )|(?<=^\s*# .*)\n/m)
    .map((block) => block.trim().replace(/\s+/g, ' '));
  const element = html('div', 'prose');
  for (const block of blocks.filter(Boolean)) {
    const rest = shown(block.replace(/^[-#] /, ''), 5000);
    if (!block.startsWith('- ')) element.append(html(block.startsWith('# ') ? 'h3' : 'p', '', rest));
    else {
      if (element.lastElementChild?.tagName !== 'UL') element.append(html('ul'));
      element.lastElementChild!.append(html('li', '', rest));
    }
  }
  return element;
}

export function showRules(outline: GameOutline): void {
  const { rules = '' } = outline.presentation;
  const legend = html('div', 'legend', ...fixtureLegend(outline));
  showDialog('How to play', rulesText(`${rules}\n\n# At the table\n${HOW_TO_USE}`), legend);
}
