export type { JoinOptions, RemoteSeat, SeatStatus } from './api';
export { HostError, type Hosts, openMatch } from './http';
export type { NoteStorage } from './notes';
export type { MatchRequest, OpenedMatch, Played, Terms } from './protocol';
export { joinMatch } from './seat';
export type { Fair } from './verify';
