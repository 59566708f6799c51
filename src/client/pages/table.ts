// The table, for the match and key that follow the # in its address.
import { messageOf } from '../../base/errors';
import { Cast } from '../../pages/stage/cast';
import { button, fill, html, pageData, withAttributes } from '../../pages/stage/dom';
import { listText } from '../../pages/stage/text';
import { rulesText } from '../../pages/table/rules-sheet';
import type { Seat } from '../../pages/table/seat';
import type { Setup } from '../../pages/table/setup';
import { mountTable, type Table } from '../../pages/table/table';
import type { View } from '../../view/types';
import type { RemoteSeat } from '../api';
import { joinMatch } from '../seat';
import { showSheet } from './sheet';

/** The countdown covers part of the stage, so it waits until it matters. */
const WARNING_SECONDS = 20;

const hostUrl = new URL('.', location.href).href;
const NEW_MATCH = { label: 'New match', run: () => location.assign(hostUrl) };

/** Shows a waiting room until the match starts, and then the table, for as long as the seat is this page's. */
function follow(remote: RemoteSeat): void {
  const setup = pageData<Setup[]>().find(({ id }) => id === remote.terms.game)!;
  const cast = new Cast({ ...setup, containers: [] });
  const waiting = withAttributes(html('h2'), { 'aria-live': 'polite' });
  const role = remote.name === null ? ['You are watching.'] : ['You play ', cast.seat(remote.name)];
  showSheet(cast.title, html('p', '', ...role), waiting, rulesText(setup.presentation.rules ?? ''));

  let table: Table | undefined;
  let isOver = false;
  const update = (): void => {
    if (remote.status === 'closed') {
      table?.close();
      showTrouble('The table has closed', remote.error?.message);
    } else if (remote.view === null) fill(waiting, statusOf(remote, cast));
    else {
      table ??= sitDown(remote);
      table.setStatus(statusOf(remote, cast));
      if (isOver || remote.status !== 'over') return;
      isOver = true;
      if (remote.name === null) table.setNotice('', [NEW_MATCH]);
      else void checkFairness(remote, table);
    }
  };
  remote.subscribe(update);
  setInterval(() => remote.deadline !== null && remote.status === 'playing' && update(), 1000);
  update();
}

function sitDown(remote: RemoteSeat): Table {
  const { bots, clock } = remote.terms;
  const tagOf = (seat: string): string | undefined => {
    if (bots.includes(seat)) return 'Bot';
    return clock ? `${seat === remote.name ? 'You, ' : ''}${clock.seconds} s a turn` : undefined;
  };
  return mountTable(tableSeat(remote), { menu: [NEW_MATCH], tagOf });
}

function tableSeat(remote: RemoteSeat): Seat {
  const { outline, actions, options, preview, act } = remote;
  return {
    ...{ outline, actions, options, preview, act },
    undo: remote.name === null ? undefined : { possible: remote.canUndo, run: remote.undo },
    subscribe(listener) {
      let shown: RemoteSeat['view'] = null;
      const tell: Parameters<RemoteSeat['subscribe']>[0] = (delta) => {
        if (remote.view === shown && !delta) return;
        shown = remote.view;
        listener(shown as View, delta);
      };
      tell();
      return remote.subscribe(tell);
    },
  };
}

function statusOf({ status, absent, deadline }: RemoteSeat, cast: Cast): string | null {
  if (status === 'waiting') return `Waiting for ${listText(absent.map((seat) => cast.label(seat)))} to join.`;
  if (status === 'reconnecting') return 'The connection was lost. Trying again…';
  const left = Math.max(0, Math.ceil(((deadline ?? Infinity) - Date.now()) / 1000));
  if (left > WARNING_SECONDS) return null;
  return left > 0 ? `${left} s left for this turn` : 'Time is up. A bot is finishing your turn.';
}

async function checkFairness(remote: RemoteSeat, table: Table): Promise<void> {
  const save = { label: 'Save the transcript', run: () => remote.transcript().then(saveAs(remote), table.warn) };
  try {
    const verdict = await remote.verify();
    const text = verdict.ok
      ? 'Fair play checked: the seed, your moves and all that you were shown agree with the signed transcript. ' +
        'To check the rules too, save it and run waygate recheck.'
      : `Fair play could not be confirmed. ${verdict.message}`;
    table.setNotice(text, [save, NEW_MATCH]);
  } catch (error) {
    const again = { label: 'Check again', run: () => checkFairness(remote, table) };
    table.setNotice(`Fair play has not been checked. ${messageOf(error)}`, [again]);
  }
}

const saveAs =
  ({ terms }: RemoteSeat) =>
  (text: string): void => {
    const href = URL.createObjectURL(new Blob([text], { type: 'application/jsonl' }));
    Object.assign(html('a'), { href, download: `${terms.match}.jsonl` }).click();
  };

function showTrouble(title: string, cause: string | undefined): void {
  const again = button('button primary large', 'Join again', () => location.reload());
  showSheet(title, withAttributes(html('p', 'prose', cause), { role: 'alert' }), again);
}

const [id = '', key = ''] = location.hash.slice(1).split('.');
window.addEventListener('hashchange', () => location.reload());
joinMatch(hostUrl, { id, key, storage: localStorage }).then(follow, (error) =>
  showTrouble('You cannot join this match', messageOf(error)),
);
