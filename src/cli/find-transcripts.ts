import { statSync } from 'node:fs';
import { isAbsolute, join, sep } from 'node:path';
import { globSync, isDynamicPattern } from 'tinyglobby';

/**
 * The files that one argument stands for, in code-unit order: itself, the `.jsonl` files anywhere in a folder, or what a
 * pattern matches. Finding none throws, since a check of nothing must not pass.
 */
export function findTranscripts(argument: string): string[] {
  const kind = kindOf(argument);
  const pattern = argument.replaceAll(sep, '/');
  if (kind === 'file' || (kind === 'missing' && !isDynamicPattern(pattern))) return [argument];
  const files =
    kind === 'folder'
      ? globSync('**/*.jsonl', { cwd: argument, caseSensitiveMatch: false }).map((file) => join(argument, file))
      : globSync(pattern, { absolute: isAbsolute(argument), expandDirectories: false });
  if (files.length > 0) return files.sort();
  throw new Error(kind === 'folder' ? `there is no .jsonl file in ${argument}.` : `no file matches ${argument}.`);
}

function kindOf(path: string): 'file' | 'folder' | 'missing' {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return 'missing';
  }
}
