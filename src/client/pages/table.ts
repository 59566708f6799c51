// The table, for the match and key that follow the # in its address.
import { messageOf } from '../../base/errors';
import { fill, html } from '../../pages/stage/dom';
import type { Seat } from '../../pages/table/seat';
import { mountTable, type Table } from '../../pages/table/table';
import type { View } from '../../view/types';
import type { RemoteSeat } from '../api';
import { joinMatch } from '../seat';

/** The countdown covers part of the stage, so it waits until it matters. */
const WARNING_SECONDS = 20;

const hostUrl = new URL('.', location.href).href;

function sitDown(remote: RemoteSeat): void {
  const { bots, clock } = remote.terms;
  const table = mountTable(tableSeat(remote), {
    menu: [{ label: 'New match', run: () => location.assign(hostUrl) }],
    tagOf: (seat) => (bots.includes(seat) ? 'Bot' : clock ? `${clock.seconds} s a turn` : undefined),
  });
  let isChecked = remote.name === null;
  const update = (): void => {
    table.setStatus(statusOf(remote));
    if (isChecked || remote.status !== 'over') return;
    isChecked = true;
    void checkFairness(remote, table);
  };
  remote.subscribe(update);
  setInterval(() => remote.deadline !== null && update(), 1000);
  update();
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

function statusOf({ status, absent, error, deadline }: RemoteSeat): string | null {
  if (status === 'waiting') return `Waiting for ${absent.join(' and ')} to join.`;
  if (status === 'reconnecting') return 'The connection was lost. Trying again…';
  if (status === 'closed') return `${error?.message} Reload the page to join again.`;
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
    table.setNotice(text, [save]);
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

function explain(error: unknown): void {
  const words = [html('h1', '', 'This link does not work'), html('p', 'prose', messageOf(error))];
  fill(document.body, html('main', 'screen', html('div', 'sheet', ...words)));
}

const [id = '', key = ''] = location.hash.slice(1).split('.');
window.addEventListener('hashchange', () => location.reload());
joinMatch(hostUrl, { id, key, storage: localStorage }).then(sitDown, explain);
