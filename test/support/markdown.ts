import { readFileSync } from 'node:fs';

export const pageText = (page) => readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');

/** The fenced blocks of a page, each with the heading above it. A `ts continued` block joins the ts block before it. */
export function blocksOf(markdown) {
  const blocks = [];
  let heading = '';
  let code;
  for (const [index, line] of markdown.split(/\r?\n/).entries()) {
    const fence = /^\s*```(.*)$/.exec(line)?.[1].trim();
    if (code && fence === '') code = undefined;
    else if (code) code.push(line);
    else if (fence === undefined) heading = /^#+ (.*)/.exec(line)?.[1] ?? heading;
    else if (fence !== 'ts' && /^(ts|typescript)\b/.test(fence)) {
      code = fence === 'ts continued' && blocks.findLast(({ language }) => language === 'ts')?.code;
      if (!code)
        throw new Error(`Line ${index + 1} would not be run. Fence it as "ts", or "ts continued" after another.`);
    } else {
      code = [];
      blocks.push({ language: fence, heading, line: index + 1, code });
    }
  }
  if (code) throw new Error('The last block is not closed.');
  return blocks;
}

export const examplesOf = (markdown) => blocksOf(markdown).filter(({ language }) => language === 'ts');
