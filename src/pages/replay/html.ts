import { script, scriptHash, style, styleHash } from '../generated';
import { DATA_ELEMENT, type PageData } from './data';

/** The whole file. Game text appears only inside the JSON, where no `<` is left to end the element. */
export function pageHtml(data: PageData): string {
  const policy = `default-src 'none'; script-src '${scriptHash}'; style-src '${styleHash}'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>waygate replay</title>
<style>${style}</style>
</head>
<body>
<noscript>This replay needs JavaScript.</noscript>
<script type="application/json" id="${DATA_ELEMENT}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
