// A host's start page: pick a game, settle its seats and options, and get the links.
import { Cast } from '../../pages/stage/cast';
import { button, fill, html, pageData, withAttributes } from '../../pages/stage/dom';
import type { Setup } from '../../pages/table/setup';
import { startScreen, switchRow } from '../../pages/table/start-screen';
import { openMatch } from '../http';
import type { OpenedMatch } from '../protocol';
import { showSheet } from './sheet';

/** How far the visitor has come. It is kept in the tab's history, so that a reload or Back does not lose the keys. */
interface Progress {
  readonly game?: string;
  readonly opened?: OpenedMatch;
}

const CLOCKS: Readonly<Record<string, { seconds: number } | undefined>> = {
  None: undefined,
  '1 min': { seconds: 60 },
  '5 min': { seconds: 300 },
};

const ONLY_HERE =
  'These links work only on this computer. To play with others, run waygate serve with --host 0.0.0.0, ' +
  'and open this page at the address that they know the computer by.';

const isLoopback = ['127.0.0.1', 'localhost', '[::1]'].includes(location.hostname);
const setups = pageData<Setup[]>();
const hostUrl = new URL('.', location.href).href;
const castOf = (setup: Setup): Cast => new Cast({ ...setup, containers: [] });

function show(): void {
  const { game, opened }: Progress = history.state ?? {};
  const setup = setups.length === 1 ? setups[0] : setups.find(({ id }) => id === game);
  if (!setup) showGames();
  else if (opened) showLinks(castOf(setup), opened);
  else fill(document.body, form(setup));
}

function goTo(progress: Progress): void {
  history.pushState(progress, '');
  show();
}

function showGames(): void {
  const pick = (setup: Setup) => button('button large', castOf(setup).title, () => goTo({ game: setup.id }));
  showSheet('Choose a game', ...setups.map(pick));
}

function form(setup: Setup): HTMLElement {
  const clock = switchRow('Time for a turn', Object.keys(CLOCKS), 'None');
  const open: Parameters<typeof startScreen>[1] = async (lineUp) => {
    const opened = await openMatch(hostUrl, { game: setup.id, ...lineUp, clock: CLOCKS[clock.value()] });
    goTo({ game: setup.id, opened });
    return undefined;
  };
  return startScreen(setup, open, clock.element);
}

function showLinks(cast: Cast, { id, keys, spectatorKey }: OpenedMatch): void {
  const row = (name: Node | string, key: string, verb: string): HTMLElement => {
    // A browser sends no server the part after the #.
    const href = `${hostUrl}table#${id}.${key}`;
    const address = withAttributes(html('input'), { readonly: '', value: href, 'aria-label': 'Link' });
    address.addEventListener('focus', () => address.select());
    // The newer `navigator.clipboard` is missing over plain HTTP, as on a home network.
    const copy = button('button', 'Copy', () => {
      address.select();
      if (document.execCommand('copy')) fill(copy, 'Copied');
    });
    copy.addEventListener('blur', () => fill(copy, 'Copy'));
    const open = withAttributes(html('a', 'button primary', verb), { href, target: '_blank' });
    return html('div', 'setting link', html('span', '', name), address, copy, open);
  };
  showSheet(
    cast.title,
    html('p', 'prose', 'Send each player their own link, and keep it from the others. Play begins when all have come.'),
    ...Object.entries(keys).map(([seat, key]) => row(cast.seat(seat), key, 'Play')),
    row('Spectators', spectatorKey, 'Watch'),
    isLoopback && html('p', 'note', ONLY_HERE),
    button('button', 'Start another match', () => goTo({})),
  );
}

window.addEventListener('popstate', show);
show();
