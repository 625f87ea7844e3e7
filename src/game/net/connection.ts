import type { Snapshot } from './authority.ts';
import type { Command, Emote, LobbyState, RaceStart } from './lobby.ts';

export type ClosingReason =
  | 'left'
  | 'kicked'
  /** The same seat was opened in another tab. */
  | 'replaced'
  /** The server dropped this client for what it sent. */
  | 'refused'
  | 'serverClosed'
  /** It could not be reached again. */
  | 'lost';

export interface RoomListener {
  onLobby(state: LobbyState): void;
  onRace(start: RaceStart): void;
  onSnapshot(snapshot: Snapshot): void;
  /** Ticks and reports, for a Prediction. */
  onRaceBytes(bytes: Uint8Array): void;
  onEmote(member: string, emote: Emote): void;
  /** While it is, nothing is sent. Afterwards the lobby, the race and a snapshot come again. */
  onReconnecting(isReconnecting: boolean): void;
  /** The last call. `message` is for the player to read. */
  onClosed(reason: ClosingReason, message: string): void;
}

/** A member's line to a room. */
export interface RoomConnection {
  readonly code: string;
  readonly memberId: string;
  /** The secret that takes this seat again after a reload. */
  readonly token: string;
  /** Messages wait until this is called, so none is missed. */
  listen(listener: RoomListener): void;
  send(command: Command): void;
  sendRaceBytes(bytes: Uint8Array): void;
  leave(): void;
}
