import { useState, useSyncExternalStore } from 'react';
import type { RemoteSeat } from 'waygate/client';
import type { game } from '../cards';

/** One seat's hand in a hosted match. `seat` is what `joinMatch` gave. */
export function Hand({ seat }: { seat: RemoteSeat<typeof game> }) {
  const view = useSyncExternalStore(seat.subscribe, () => seat.view);
  const status = useSyncExternalStore(seat.subscribe, () => seat.status);
  const [problem, setProblem] = useState('');
  if (view === null || view.seat === null) return <p role="status">{status}</p>;

  const act: (action: Parameters<typeof seat.act>[0]) => void = async (action) => {
    const answer = await seat.act(action);
    setProblem(answer.ok ? '' : answer.message);
  };
  return (
    <main>
      <p role="status">{status === 'playing' ? `${view.turn.seat} to play` : status}</p>
      <button type="button" onClick={() => act({ type: 'draw' })}>
        Draw
      </button>
      {Object.keys(view.containers[view.seat].entities).map((id) => (
        <button type="button" key={id} onClick={() => act({ type: 'discard', payload: { id } })}>
          Discard {id}
        </button>
      ))}
      <p role="alert">{problem}</p>
    </main>
  );
}
