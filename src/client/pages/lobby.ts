// A host's start page: pick a game, settle its seats and options, and get the links.
import { Cast } from '../../pages/stage/cast';
import { button, fill, html, pageData, withAttributes } from '../../pages/stage/dom';
import type { Setup } from '../../pages/table/setup';
import { startScreen, switchRow } from '../../pages/table/start-screen';
import { openMatch } from '../http';
import type { OpenedMatch } from '../protocol';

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

const setups = pageData<Setup[]>();
const hostUrl = new URL('.', location.href).href;
const castOf = (setup: Setup): Cast => new Cast({ ...setup, containers: [] });

function show(): void {
  const { game, opened }: Progress = history.state ?? {};
  const setup = setups.length === 1 ? setups[0] : setups.find(({ id }) => id === game);
  fill(document.body, !setup ? gameList() : opened ? linkList(castOf(setup), opened) : form(setup));
}

function goTo(progress: Progress): void {
  history.pushState(progress, '');
  show();
}

function sheet(title: string, ...rows: HTMLElement[]): HTMLElement {
  document.title = title;
  return html('main', 'screen', html('div', 'sheet', html('h1', '', title), ...rows));
}

function gameList(): HTMLElement {
  const pick = (setup: Setup) => button('button large', castOf(setup).title, () => goTo({ game: setup.id }));
  return sheet('Choose a game', ...setups.map(pick));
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

function linkList(cast: Cast, { id, keys, spectatorKey }: OpenedMatch): HTMLElement {
  const row = (name: Node | string, key: string, verb: string): HTMLElement => {
    // A browser sends no server the part after the #.
    const href = `${hostUrl}table#${id}.${key}`;
    const address = withAttributes(html('input'), { readonly: '', value: href, 'aria-label': 'Link' });
    address.addEventListener('focus', () => address.select());
    const open = withAttributes(html('a', 'button primary', verb), { href, target: '_blank' });
    return html('div', 'setting link', html('span', '', name), address, open);
  };
  return sheet(
    cast.title,
    html('p', 'prose', 'Send each player their own link, and keep it from the others. Play begins when all have come.'),
    ...Object.entries(keys).map(([seat, key]) => row(cast.seat(seat), key, 'Play')),
    row('Spectators', spectatorKey, 'Watch'),
    button('button', 'Start another match', () => goTo({})),
  );
}

window.addEventListener('popstate', show);
show();
