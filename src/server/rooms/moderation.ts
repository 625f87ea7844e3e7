/** What the server's host has decided, as far as it concerns rooms. No call waits for the database. */
export interface RoomModeration {
  /** Goes up whenever any of the answers may have changed. */
  readonly version: number;
  isBarred(player: string): boolean;
  isRoomClosed(code: string): boolean;
  shownName(name: string): string;
}
