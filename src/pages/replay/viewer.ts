import type { View } from '../../view/types';
import { Cast } from '../stage/cast';
import { button, type Child, fill, html, keepingFocus, withAttributes, withKey } from '../stage/dom';
import { fixtureIcon, fixtureLegend } from '../stage/fixtures';
import { movementsBetween, movementsIn, type Scene, type Target } from '../stage/scene';
import { Stage } from '../stage/stage';
import { outcomeText } from '../stage/standings';
import { shown } from '../stage/text';
import { type Address, addressIn, fragmentOf } from './address';
import { Biography } from './biography';
import type { Track } from './data';
import { playhead } from './playhead';
import { Sidebar } from './sidebar';
import { TimelineBar } from './timeline';

const KEYS = { '← →': 'step', '[ ]': 'transit', Space: 'play', V: 'viewer', P: 'portals' };

/** Fills the document with a replay. `extra` goes at the end of the masthead. */
export function mountReplay(tracks: readonly Track[], extra?: HTMLElement): void {
  const sidebar = new Sidebar();
  const timeline = new TimelineBar((step) => show({ ...current, step }));
  const [status, viewers, notices] = [html('div', 'status'), html('nav', 'viewers'), html('div', 'notices')];
  const [main, legend] = [html('main'), html('div', 'legend')];
  const allPortals = withKey(withAttributes(html('input'), { type: 'checkbox' }), 'portals');
  let current: Address = { step: 0, track: tracks[0]! };
  let drawn: { track: Track; cast: Cast; stage: Stage; viewAt(step: number): View } | undefined;
  let followed: Biography | undefined;
  let addressTimer: number | undefined;

  /** Each viewer gets a stage of its own, so that nothing is left of another's. */
  function open(track: Track): NonNullable<typeof drawn> {
    const cast = new Cast(track.outline);
    const stage = new Stage(track.outline, track, cast, { click: follow });
    const nearPortals = (element: EventTarget | null): void => {
      const container = (element as Element | null)?.closest<HTMLElement>('[data-container]')?.dataset.container;
      stage.showPortals(allPortals.checked ? 'all' : container === undefined ? undefined : { container });
    };
    stage.element.addEventListener('pointerover', ({ target }) => nearPortals(target));
    stage.element.addEventListener('pointerleave', () => nearPortals(null));
    allPortals.onchange = () => nearPortals(null);
    nearPortals(null);
    followed = undefined;
    const viewerButton = (other: Track): HTMLElement => {
      const { viewer } = other;
      const name = typeof viewer === 'string' ? viewer.replace(/^./, (c) => c.toUpperCase()) : cast.seat(viewer.seat);
      const element = withKey(
        button('', name, () => show({ ...current, track: other })),
        JSON.stringify(viewer),
      );
      return withAttributes(element, { 'aria-pressed': String(other === track) });
    };
    fill(main, stage.element);
    fill(viewers, ...tracks.map(viewerButton));
    fill(legend, ...legendOf(track, allPortals));
    return { track, cast, stage, viewAt: playhead(track) };
  }

  function show({ step: wanted, track }: Address, warning?: string): void {
    const step = Math.min(Math.max(Math.trunc(wanted) || 0, 0), track.deltas.length);
    const advances = track === drawn?.track && step > current.step;
    current = { step, track };
    const draw = (): void => {
      if (drawn?.track !== track) drawn = open(track);
      const { cast, stage, viewAt } = drawn;
      const before = viewAt(Math.max(0, step - 1));
      const scene = sceneAtStep(track, step, before, viewAt(step), followed?.id);
      cast.meet(before);
      cast.meet(scene.view, scene.events);
      fill(status, ...progressOf(scene.view, step === track.deltas.length, cast));
      fill(notices, ...[warning, ...track.notes].map((text) => text && html('p', '', shown(text, 500))));
      const biography = followed?.draw(
        step,
        cast,
        (to) => timeline.seek(to),
        () => follow(undefined),
      );
      sidebar.draw(track, step, scene, cast, biography);
      sidebar.element.querySelector('.chapter[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
      timeline.draw(track.deltas, followed?.steps, step, cast);
      stage.draw(scene);
      stage.mark(followed ? [{ target: followed.id, kind: 'chosen' }] : []);
    };
    keepingFocus(draw, () => drawn?.stage.element);
    drawn!.stage.play(advances);
    // Browsers limit how often the address may change, so it waits for a pause.
    window.clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => history.replaceState(null, '', fragmentOf(current)), 300);
  }

  function follow(target: Target | undefined): void {
    const isNew = typeof target === 'string' && target !== followed?.id;
    followed = isNew ? new Biography(target, current.track.deltas) : undefined;
    timeline.seek(current.step);
  }

  function showAddress(url: string): void {
    const address = addressIn(new URL(url).hash, tracks);
    timeline.pause();
    show(address, address.unknown ? 'The link names a viewer that this file does not have.' : undefined);
  }

  const { title } = new Cast(current.track.outline);
  document.title = `${title} · replay`;
  document.body.className = 'replay';
  fill(
    document.body,
    html('header', 'masthead', fixtureIcon('portal'), html('h1', '', title), status, viewers, extra, notices),
    main,
    sidebar.element,
    html('footer', '', timeline.element, legend),
  );
  withAttributes(viewers, { 'aria-label': 'Seen by' });
  // By the time of the event, `location` may have been overwritten with the step that was being shown.
  window.addEventListener('hashchange', ({ newURL }) => showAddress(newURL));
  window.addEventListener('click', () => document.querySelector('dialog') && timeline.pause());
  window.addEventListener('keydown', (event) => {
    const { ctrlKey, metaKey, altKey, defaultPrevented, target } = event;
    if (ctrlKey || metaKey || altKey || defaultPrevented || document.querySelector('dialog')) return;
    const key = event.key.toLowerCase();
    if (key === ' ' && (target as Element).matches('button, input, summary')) return;
    if (key === 'v') show({ ...current, track: tracks[(tracks.indexOf(current.track) + 1) % tracks.length]! });
    else if (key === 'p') allPortals.click();
    else if (key === 'escape' && followed) follow(undefined);
    else if (!timeline.press(event)) return;
    event.preventDefault();
  });
  showAddress(location.href);
}

/** While an entity is followed, only its movements are traced. */
function sceneAtStep({ outline, deltas }: Track, step: number, before: View, view: View, followed?: string): Scene {
  const told = deltas[step - 1]?.events ?? [];
  const events = told.length > 0 ? told : movementsBetween(before, view);
  return { outline, view, events, traced: movementsIn(events).filter(({ id }) => (followed ?? id) === id) };
}

function progressOf(view: View, isLast: boolean, cast: Cast): Child[] {
  const { outcome } = view;
  if (outcome !== null) return [html('b', '', outcomeText(outcome, cast)), outcome.reason && shown(outcome.reason, 60)];
  if (isLast) return [html('b', '', 'The record ends here, with the game unfinished')];
  const awaited = view.waitingOn;
  return awaited.length === 0 ? [] : ['Next to act:', ...awaited.map((seat) => cast.seat(seat))];
}

function legendOf({ outline }: Track, allPortals: HTMLElement): HTMLElement[] {
  return [
    ...['transit', 'move', 'rejection'].map((name) => html('span', '', html('i', `swatch ${name}`), name)),
    ...fixtureLegend(outline),
    html('label', '', allPortals, 'all portals'),
    ...Object.entries(KEYS).map(([key, does]) => html('span', 'key', html('kbd', '', key), does)),
  ];
}
