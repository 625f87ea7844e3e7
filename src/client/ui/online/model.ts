import type {
  Command,
  Emote,
  LobbyState,
  NetFigures,
  PublicRoom,
} from '../../../game/net/index.ts';

export type JoinMethod =
  | { readonly by: 'making' }
  | { readonly by: 'quickMatch' }
  | { readonly by: 'code'; readonly code: string };

export interface JoinRoomModel {
  readonly name: string;
  readonly code: string;
  readonly rooms: readonly PublicRoom[];
  readonly isBusy: boolean;
  readonly fault: { readonly message: string; readonly needsReload: boolean } | undefined;
  type(change: { name?: string; code?: string }): void;
  enter(entry: JoinMethod): void;
  close(): void;
}

export interface RoomModel {
  readonly lobby: LobbyState;
  readonly memberId: string;
  /** The player's name as they typed it. The room may show it with a number, or hide it. */
  readonly name: string;
  readonly link: string;
  readonly startsInSeconds: number | undefined;
  /** The emotes that are showing now, by member id. */
  readonly emotes: ReadonlyMap<string, Emote>;
  readonly isReconnecting: boolean;
  readonly figures: NetFigures | undefined;
  send(command: Command): void;
  /** A name that is blank or too long is not sent. */
  rename(name: string): void;
  leave(): void;
}
