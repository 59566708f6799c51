import { sha256 } from '@noble/hashes/sha2';
import { style } from './generated';
import { DATA_ELEMENT } from './stage/dom';

interface PageParts {
  /** Fixed text, not a game's: the script sets the title from the game. */
  readonly title: string;
  /** As esbuild writes it, with no `</script`. */
  readonly script: string;
  /** JSON for `pageData` to read. */
  readonly data?: unknown;
  /** The addresses that the page may connect to, as a content security policy lists them. Default: none. */
  readonly connect?: string;
}

/** A whole page in one file. Its policy allows only its own script and styles. */
export function pageHtml({ title, script, data = null, connect = "'none'" }: PageParts): string {
  // After `<!--`, a parser may pass over the end of a script. It can stand only in a literal, where the escape is equal.
  const code = script.replaceAll('<!--', '<!\\x2d-');
  const policy = `default-src 'none'; script-src ${allow(code)}; style-src ${allow(style)}; worker-src blob:; img-src data:; connect-src ${connect}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="${DATA_ELEMENT}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${code}</script>
</body>
</html>
`;
}

function allow(text: string): string {
  return `'sha256-${btoa(String.fromCharCode(...sha256(text)))}'`;
}
