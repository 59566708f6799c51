import { createRequire } from 'node:module';
import { joinMatch, openMatch, type RemoteSeat } from '../../dist/client.js';
import { moveOf, type ours, SEATS } from './games';

/** Both clients of one match. */
export interface Players {
  /** Plays the next move, and waits until both have heard of it. */
  move(): Promise<void>;
  /** Ends the game, and waits until the server is done with it. */
  resign(): Promise<void>;
  leave(): void;
}

function until(seat: RemoteSeat<typeof ours>, isSo: () => unknown): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (!isSo()) return;
      stop();
      resolve();
    };
    const stop = seat.subscribe(check);
    check();
  });
}

export async function ourPlayers(urls: string[]): Promise<Players> {
  const { id, keys } = await openMatch(urls, { game: 'march' });
  const seats = await Promise.all(SEATS.map((seat) => joinMatch<typeof ours>(urls, { id, key: keys[seat]! })));
  const all = (isSo: (seat: (typeof seats)[0]) => unknown) =>
    Promise.all(seats.map((seat) => until(seat, () => isSo(seat))));
  await all(({ view }) => view);
  let turn = 0;
  return {
    async move() {
      const answer = await seats[turn % 2]!.act({ type: 'march', payload: moveOf(turn++) });
      if (!answer.ok) throw new Error(answer.message);
      await all(({ view }) => view!.turn.seat === SEATS[turn % 2]);
    },
    async resign() {
      await seats[turn % 2]!.act({ type: 'resign' });
      await all(({ status }) => status === 'over');
    },
    leave: () => seats.forEach((seat) => void seat.leave()),
  };
}

/** The messages of boardgame.io's own client, over a WebSocket, with the credentials of its lobby. */
export async function theirPlayers([url]: string[]): Promise<Players> {
  const { io } = createRequire(import.meta.url)('socket.io-client');
  const lobby = async (path: string, body: object) => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return (await fetch(`${url}/games/march/${path}`, request)).json();
  };
  const { matchID } = await lobby('create', { numPlayers: 2 });
  const seats: { socket: ReturnType<typeof io>; playerID: string; credentials: string }[] = [];
  for (const playerID of ['0', '1']) {
    const { playerCredentials: credentials } = await lobby(`${matchID}/join`, { playerID, playerName: playerID });
    const socket = io(`${url}/march`, { transports: ['websocket'], forceNew: true });
    await new Promise((resolve) => socket.once('sync', resolve).emit('sync', matchID, playerID, credentials, 2));
    seats.push({ socket, playerID, credentials });
  }
  let turn = 0;
  const play = async (type: string, args: unknown[]): Promise<void> => {
    const { socket, playerID, credentials } = seats[turn % 2]!;
    const heard = seats.map(
      (seat) => new Promise((resolve) => seat.socket.once('patch', (...told: unknown[]) => resolve(told[2]))),
    );
    socket.emit(
      'update',
      { type: 'MAKE_MOVE', payload: { type, args, playerID, credentials } },
      turn++,
      matchID,
      playerID,
    );
    if ((await Promise.all(heard)).some((stateID) => stateID !== turn))
      throw new Error('boardgame.io refused the move');
  };
  return {
    move: () => play('march', Object.values(moveOf(turn))),
    resign: () => play('resign', []),
    leave: () => seats.forEach(({ socket }) => void socket.close()),
  };
}
