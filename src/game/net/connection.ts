import type { Snapshot } from './authority.ts';
import type { Command, Emote, LobbyState, MemberProfile, RaceStart } from './lobby.ts';

export type ClosingReason =
  | 'left'
  | 'kicked'
  /** The same seat was opened in another tab. */
  | 'replaced'
  /** The server dropped this client for what it sent. */
  | 'refused'
  | 'serverClosed'
  | 'roomClosed'
  | 'barred'
  /** The connection broke, and the server could not be reached again. */
  | 'lost';

export interface RoomListener {
  onLobby(state: LobbyState): void;
  onRace(start: RaceStart): void;
  onSnapshot(snapshot: Snapshot): void;
  /** Receives the server's ticks and reports, which are to be passed to `Prediction.receive`. */
  onRaceBytes(bytes: Uint8Array): void;
  onEmote(member: string, emote: Emote): void;
  /**
   * Nothing is sent while the client is reconnecting. Afterwards the server sends the lobby, the
   * race and a snapshot again.
   */
  onReconnecting(isReconnecting: boolean): void;
  /** No other call follows this one. `message` is for the player to read. */
  onClosed(reason: ClosingReason, message: string): void;
}

/** A member's connection to a room. */
export interface RoomConnection {
  readonly code: string;
  readonly memberId: string;
  /** The secret that takes this seat again after a reload. */
  readonly token: string;
  /** What the seat had as it was taken. */
  readonly profile: MemberProfile;
  /** Messages are queued until this is called, so the listener misses none. */
  listen(listener: RoomListener): void;
  send(command: Command): void;
  sendRaceBytes(bytes: Uint8Array): void;
  leave(): void;
}
