import type { Client, Room } from '@colyseus/core';
import { type Refusal, refusal } from '../base/errors';
import { REFUSED } from '../client/protocol';
import { Connection, type Guest, MALFORMED } from './connection';
import type { Peers } from './peers';
import { Steward, UNAVAILABLE } from './steward';
import type { Venue } from './venue';

/** The presence hash that names each match's room. It is only a hint: the store decides who owns a match. */
export const DIRECTORY = 'waygate:rooms';

/** How often a client's sign of life makes a room check that it has not missed being taken over. */
const LEASE_CHECK_MS = 10_000;

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const REPLACED = refusal('replaced', 'This seat has been joined from somewhere else.');

/** The Colyseus room of one match. It is made here because Colyseus is loaded late, and only if it is needed. */
export function matchRoom({ core }: Peers, venue: Venue, address: () => string | undefined): new () => Room {
  const { limits, report } = venue;
  const running = new Set<Room>();
  const byAddress = new Map<string, number>();
  let connections = 0;

  const count = ({ address }: Guest, change: number): void => {
    const now = (byAddress.get(address) ?? 0) + change;
    if (now === 0) byAddress.delete(address);
    else byAddress.set(address, now);
    connections += change;
  };

  return class MatchRoom extends core.Room {
    // There is no Colyseus state to patch, and the timer would cost more than all else in an idle room. Without it
    // `this.clock` stands still, so the timers here are Node's.
    override patchRate = 0;
    override autoDispose = false;
    private match!: string;
    private steward!: Steward;
    private readonly connections = new Map<Client, Connection>();
    private timer: NodeJS.Timeout | undefined;
    private lastStir = 0;
    private lastLeaseCheck = performance.now();

    override onCreate({ match }: { match: string }): void {
      this.match = match;
      this.listing.publicAddress = address();
      this.steward = new Steward(venue, match, {
        announce: () => void this.announce().catch(report),

        close: (cause) => this.close(cause),
      });
      this.stir();
      this.checkIdleIn(limits.idleMs);
    }

    override onJoin(client: Client, guest: Guest): void {
      const former = [...this.connections.values()].filter((other) => other.isOpen && other.guest.seat === guest.seat);
      const refused = this.refuse(guest, former.length);
      if (refused) throw new core.ServerError(REFUSED, JSON.stringify(refused));
      if (guest.seat !== null) former[0]?.dismiss(former[0].guest.client === guest.client ? UNAVAILABLE : REPLACED);
      this.connections.set(client, new Connection(client, guest, limits));
      running.add(this);
      count(guest, 1);
      this.stir();
    }

    override onLeave(client: Client): void {
      const connection = this.connections.get(client);
      if (!connection) return;
      connection.isOpen = false;
      this.connections.delete(client);
      this.steward.forget(connection);
      count(connection.guest, -1);
      this.stir();
    }

    override onBeforeShutdown(): void {
      void this.steward.stop();
    }

    override async onDispose(): Promise<void> {
      clearTimeout(this.timer);
      running.delete(this);
      await Promise.all([this.steward.stop(), this.unlist().catch(report)]);
    }

    /** Only the handshake reaches Colyseus's decoders, so the limits hold for all else that a client sends. */
    protected override _onMessage(...[client, frame]: Parameters<Room['_onMessage']>): void {
      if (client.state === core.ClientState.JOINING) {
        if (frame[0] === core.Protocol.JOIN_ROOM) super._onMessage(client, frame);
        else this.connections.get(client)?.dismiss(MALFORMED);
        return;
      }
      const connection = this.connections.get(client);
      const message = connection?.read(frame);
      if (!connection || !message) return;
      if (message.id === undefined && message.bytes === undefined) this.showLife(connection);
      else {
        this.stir();
        this.steward.receive(connection, message);
      }
    }

    private showLife(connection: Connection): void {
      connection.send({});
      if (performance.now() - this.lastLeaseCheck < LEASE_CHECK_MS) return;
      this.lastLeaseCheck = performance.now();
      this.steward.checkLease();
    }

    private refuse({ match, seat, address }: Guest, inSeat: number): Refusal | undefined {
      if (match !== this.match) return UNAVAILABLE;
      if (seat === null && inSeat >= limits.spectators) {
        return refusal('too_many_connections', `A match takes ${limits.spectators} spectators.`);
      }
      if (seat !== null && inSeat > 0) return undefined;
      if ((byAddress.get(address) ?? 0) >= limits.connectionsPerAddress) {
        return refusal('too_many_connections', `This host takes ${limits.connectionsPerAddress} from one address.`);
      }
      if (connections >= limits.connections) return refusal('host_full', `This host has ${connections} connections.`);
      if (running.has(this) || running.size < limits.matches) return undefined;
      return refusal('host_full', `This host is running ${running.size} matches.`);
    }

    private get channel(): string {
      return `waygate:taken:${this.match}`;
    }

    private readonly onTaken = (roomId: string): void => {
      if (roomId !== this.roomId) this.steward.checkLease();
    };

    /** A former owner that nobody writes to would never find out, and its clients would wait there. */
    private async announce(): Promise<void> {
      const { presence, channel } = this;
      await Promise.all([
        presence.subscribe(channel, this.onTaken),
        presence.hset(DIRECTORY, this.match, this.roomId),
        presence.publish(channel, this.roomId),
      ]);
      // A room that took over a moment ago may have said so before this one listened.
      this.steward.checkLease();
    }

    private async unlist(): Promise<void> {
      const { presence } = this;
      await presence.unsubscribe(this.channel, this.onTaken);
      if ((await presence.hget(DIRECTORY, this.match)) === this.roomId) await presence.hdel(DIRECTORY, this.match);
    }

    private stir(): void {
      this.lastStir = performance.now();
    }

    private checkIdleIn(ms: number): void {
      const check = (): void => {
        const left = this.lastStir + limits.idleMs - performance.now();
        const guests = this.connections.size + Object.keys(this.reservedSeats).length;
        if (left <= 0 && guests === 0) return void this.steward.stop();
        if (left <= 0) this.steward.rest();
        this.checkIdleIn(left > 0 ? left : limits.idleMs);
      };
      this.timer = setTimeout(check, Math.min(ms, LONGEST_TIMER_MS));
    }

    private close(cause: Refusal): void {
      for (const connection of this.connections.values()) connection.dismiss(cause);
      // A pass that is still out would keep the room open, and lead its holder to nobody.
      for (const timer of Object.values(this.reservedSeatTimeouts)) clearTimeout(timer);
      this.reservedSeats = {};
      void this.disconnect();
    }
  };
}
