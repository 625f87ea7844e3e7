/** docs/hosting.md states these. The limits by address allow for a few classrooms behind one address. */
export const LIMITS = {
  membersPerRoom: 24,
  messageBytes: 2048,
  requestBytes: 4096,
  /** This counts the bytes that were sent to a client and that it has not yet received. */
  backlogBytes: 512 * 1024,
  listedRooms: 100,
  /** A room that the server's host has closed can be opened again for this long. */
  closedRoomSeconds: 3600,
  /** A racer sends 20 messages a second. */
  messages: { perSecond: 120, burst: 1200 },
  /** A held arrow key chooses 30 karts a second. */
  commands: { perSecond: 40, burst: 200 },
  rejoinsPerSeat: { perSecond: 1, burst: 10 },
  requestsPerAddress: { perSecond: 60, burst: 600 },
  newRoomsPerAddress: { perSecond: 0.2, burst: 100 },
} as const;

/** What a host can set with flags. */
export interface Capacity {
  readonly maxRooms: number;
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
}
