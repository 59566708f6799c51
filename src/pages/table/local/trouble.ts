// The page that `waygate play --watch` serves while the rules cannot be loaded.
import { fill, html, pageData, withAttributes } from '../../stage/dom';
import { shown } from '../../stage/text';

const problem = withAttributes(html('p', 'problem', shown(pageData<string>(), 2000)), { role: 'alert' });
const note = html('p', 'note', 'This page reloads when you save the rules.');
fill(
  document.body,
  html('main', 'screen', html('div', 'sheet', html('h1', '', 'The rules do not load'), problem, note)),
);
