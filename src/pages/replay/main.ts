import { sortedEntries } from '../../base/json';
import type { View } from '../../view/types';
import { type Tint, tintFor } from '../stage/cast';
import { button, fill, html, svg, withAttributes } from '../stage/dom';
import { type FixtureKind, fixtureSymbol } from '../stage/fixtures';
import type { Scene } from '../stage/panel';
import { Stage } from '../stage/stage';
import { shown } from '../stage/text';
import { DATA_ELEMENT, type Frame, type PageData, type Track } from './data';
import { playhead } from './playhead';
import { Sidebar } from './sidebar';
import { Timeline } from './timeline';

const KEYS = [
  ['← →', 'step'],
  ['[ ]', 'transit'],
  ['Space', 'play'],
  ['V', 'viewer'],
  ['P', 'portals'],
] as const;

function start(data: PageData): void {
  const { game, tracks } = data;
  const tint = tintFor(game.seats);
  const playheads = tracks.map(playhead);
  const stage = new Stage(data, tint);
  const sidebar = new Sidebar(tint);
  const timeline = new Timeline(tint, (step) => show(step, current.viewer));
  const status = html('div', 'status');
  const viewers = tracks.map((track, i) => viewerButton(track, tint, () => show(current.step, i)));
  const allPortals = withAttributes(html('input'), { type: 'checkbox' });
  allPortals.addEventListener('change', () => stage.showAllPortals(allPortals.checked));
  let current = { step: 0, viewer: 0 };

  function show(wantedStep: number, wantedViewer: number): void {
    const viewer = tracks[wantedViewer] ? wantedViewer : 0;
    const { frames } = tracks[viewer]!;
    const step = Math.min(Math.max(Math.trunc(wantedStep) || 0, 0), frames.length);
    current = { step, viewer };
    const view = playheads[viewer]!(step);
    for (const [i, element] of viewers.entries()) element.setAttribute('aria-pressed', String(i === viewer));
    fill(status, ...statusOf(view, tint));
    sidebar.draw(step, frames[step - 1], view);
    timeline.draw(frames, step);
    stage.draw(sceneOf(data, view, frames[step - 1]));
    // Browsers limit how often the address may change, so it waits for a pause.
    window.clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, '', `#step=${step}&viewer=${viewer}`), 300);
  }
  let addressTimer: number | undefined;

  function showAddress(): void {
    const address = new URLSearchParams(location.hash.slice(1));
    show(Number(address.get('step')), Number(address.get('viewer')));
  }

  document.title = `${shown(game.id)} · waygate replay`;
  document.body.append(
    html(
      'header',
      'masthead',
      symbolIcon('portal'),
      html('h1', '', shown(game.id)),
      html('span', 'note', `version ${game.version}`),
      status,
      html('span', 'note', 'Seen by'),
      html('nav', 'viewers', ...viewers),
      ...(data.warnings ?? []).map((warning) => html('p', 'warning', shown(warning, 500))),
    ),
    stage.element,
    sidebar.element,
    html('footer', '', timeline.element, legendOf(data, allPortals)),
  );
  window.addEventListener('hashchange', showAddress);
  window.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog')) return;
    const key = event.key.toLowerCase();
    if (key === 'v') show(current.step, current.viewer + 1);
    else if (key === 'p') allPortals.click();
    else if (!timeline.press(event)) return;
    event.preventDefault();
  });
  showAddress();
}

function sceneOf({ outline }: PageData, view: View, frame: Frame | undefined): Scene {
  const events = frame?.events ?? [];
  return {
    view,
    portals: [...outline.portals, ...sortedEntries(view.portals).map(([id, portal]) => ({ id, ...portal }))],
    movements: events.filter((event) => 'from' in event),
    rejected: new Set(events.flatMap((event) => (event.type === 'rejected' ? [event.id] : []))),
  };
}

function viewerButton({ viewer }: Track, tint: Tint, onClick: () => void): HTMLElement {
  if (typeof viewer === 'string') return button('', viewer === 'referee' ? 'Referee' : 'Spectator', onClick);
  return button('', tint(html('span', 'seat', shown(viewer.seat, 24)), viewer.seat), onClick);
}

function statusOf({ turn, outcome }: View, tint: Tint): (HTMLElement | string)[] {
  const named = (seat: string): HTMLElement => tint(html('span', 'seat', shown(seat, 24)), seat);
  if (outcome === null) return turn === null ? [] : [`Turn ${turn.number}`, named(turn.seat)];
  const reason = outcome.reason === undefined ? '' : shown(outcome.reason, 60);
  return [html('b', '', outcome.winners.length > 0 ? 'Won by' : 'Drawn'), ...outcome.winners.map(named), reason];
}

function symbolIcon(kind: FixtureKind): SVGElement {
  return svg('svg', { class: 'symbol', viewBox: '-20 -20 40 40' }, fixtureSymbol(kind));
}

function legendOf({ outline }: PageData, allPortals: HTMLElement): HTMLElement {
  const entry = (sign: Element, name: string): HTMLElement => html('span', '', sign, name);
  const swatch = (name: string): HTMLElement => entry(html('i', `swatch ${name}`), name);
  return html(
    'div',
    'legend',
    swatch('transit'),
    swatch('move'),
    swatch('rejection'),
    entry(symbolIcon('portal'), 'portal'),
    outline.gates.length > 0 && entry(symbolIcon('gate closed'), 'gate'),
    outline.gates.some(({ plates }) => plates.length > 0) && entry(symbolIcon('plate'), 'plate'),
    outline.triggers.length > 0 && entry(symbolIcon('lever'), 'lever'),
    outline.conveyors.length > 0 && swatch('belt'),
    html('label', '', allPortals, 'all portals'),
    ...KEYS.map(([key, does]) => entry(html('kbd', '', key), does)),
  );
}

start(JSON.parse(document.getElementById(DATA_ELEMENT)!.textContent!));
