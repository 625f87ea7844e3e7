// What a room and its members say to each other, apart from the bytes of a race.
import { z } from 'zod';
import { idSchema, playerNameSchema } from '../../base/text/index.ts';
import {
  type ClassChoice,
  classChoiceSchema,
  type RacePlan,
  raceSetupSchema,
} from '../content/index.ts';
import { allModes } from '../modes/index.ts';
import { HANDLING_VERSION } from '../race/index.ts';
import type { Snapshot } from './authority.ts';
import type { KeptRace } from './results.ts';

/** Raise this whenever a message changes, in this file or in wire.ts. */
const PROTOCOL_VERSION = 4;

/**
 * Joins the versions of all that a client and a server must agree on. A client whose id differs
 * must reload.
 */
export function protocolId(): string {
  const modes = allModes().map(({ id, version }) => `${id}:${version}`);
  return [PROTOCOL_VERSION, HANDLING_VERSION, ...modes].join(' ');
}

export const EMOTES = ['hello', 'ready', 'cheer', 'laugh', 'oops', 'thanks'] as const;
export type Emote = (typeof EMOTES)[number];

export const memberProfileSchema = z.strictObject({
  name: playerNameSchema,
  kart: idSchema,
  driver: idSchema,
  /** The sound category that the member's driver speaks with. */
  voice: z.string().max(255).optional(),
});

/**
 * A room's settings have no track and no seed, because members vote for the track of each single
 * race, and the server draws the seeds.
 */
const settings = raceSetupSchema.omit({ seating: true, track: true, seed: true }).extend({
  /** A public room is listed, and is open to quick match. */
  isPublic: z.boolean(),
  /** A locked room lets in only those who have been in it before. */
  isLocked: z.boolean(),
});

export const commandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('profile'), profile: memberProfileSchema }),
  z.strictObject({ type: z.literal('ready'), isReady: z.boolean() }),
  z.strictObject({ type: z.literal('vote'), track: idSchema.nullable() }),
  /** The member votes for the track that was just raced, and is ready. */
  z.strictObject({ type: z.literal('rematch') }),
  z.strictObject({ type: z.literal('emote'), emote: z.enum(EMOTES) }),
  /**
   * The member has loaded the race and seen its intro. Once all have said so, the race starts
   * early.
   */
  z.strictObject({ type: z.literal('onGrid') }),
  /** Asks for a snapshot. */
  z.strictObject({ type: z.literal('resync') }),
  // Only the host may send the commands below.
  z.strictObject({ type: z.literal('settings'), change: settings.partial() }),
  z.strictObject({ type: z.literal('kick'), member: z.string().max(64) }),
  z.strictObject({ type: z.literal('undoKick'), member: z.string().max(64) }),
  z.strictObject({ type: z.literal('start') }),
]);

export type MemberProfile = z.output<typeof memberProfileSchema>;
export type RoomSettings = z.output<typeof settings>;
export type Command = z.output<typeof commandSchema>;

export interface Member extends MemberProfile {
  /**
   * The id is public, and stays the same after a rejoin. Unlike the token, it cannot claim the
   * seat.
   */
  readonly id: string;
  readonly isReady: boolean;
  readonly isConnected: boolean;
  readonly vote: string | null;
  /** Whether they would get a kart if the next race started now. */
  readonly drivesNext: boolean;
}

/** A room tells namesakes apart by a number after the name. The first of them has none. */
export const numberedName = (name: string, number: number): string =>
  number > 1 ? `${name} (${number})` : name;

export const withoutNumber = (name: string): string => name.replace(/ \(\d+\)$/, '');

/** The name of the bot that finishes a race for a player who has gone. */
export const STAND_IN_NAME = 'Stand-in';

/** Who is in a race just now, which may differ from its plan. */
export interface RaceEntrants {
  /** The race's `number`. */
  readonly race: number;
  /** The name of each kart's entrant, and then those of the cup's entrants who have no kart in it. */
  readonly names: readonly string[];
  /** The karts whose players have gone. They earn no points, unless their players come back in time. */
  readonly standIns: readonly number[];
}

export interface ResultRow {
  readonly name: string;
  /** The member's id, or null for a bot. */
  readonly member: string | null;
  /** The race time, or null for a kart that had not finished when the race ended. */
  readonly seconds: number | null;
  /** The score, or null in a mode that gives none. */
  readonly score: number | null;
  /** The points so far in the cup, or null outside a cup. */
  readonly points: number | null;
}

/** The state of a room, which the server sends whole whenever it changes. */
export interface LobbyState {
  readonly code: string;
  /**
   * The link to share. With `--lan`, it is one that other machines can open. If it is null, the
   * client makes a link from its own address.
   */
  readonly link: string | null;
  readonly host: string;
  /** This differs from `host` while another member stands in for them. They cannot be removed. */
  readonly owner: string;
  readonly phase: 'lobby' | 'racing';
  readonly settings: RoomSettings;
  /** The members, in the order in which they joined. */
  readonly members: readonly Member[];
  /** Those whom the host has removed, and who are kept out. */
  readonly kicked: readonly Pick<Member, 'id' | 'name'>[];
  /** The race that is under way, or else the last one. */
  readonly entrants: RaceEntrants | null;
  /** The time from this message to the next race, or null if none is counting down. */
  readonly startsInSeconds: number | null;
  /** A cup that is under way or has just ended. */
  readonly cup: {
    readonly name: string;
    readonly racesDone: number;
    readonly races: number;
  } | null;
  /** The results of the last race, best first. In a cup they are in order of points. */
  readonly results: readonly ResultRow[];
  /** Where the last race's results and replay are kept. It is null until that is known. */
  readonly kept: KeptRace | 'failed' | null;
  /** The server is closing, so no more races start. */
  readonly isClosing: boolean;
}

/**
 * The server sends this to each member as a race begins, and to one who joins or rejoins during it.
 */
export interface RaceStart {
  /**
   * Counts the room's races, so that a client that reconnects can tell whether it has this one
   * already.
   */
  readonly number: number;
  readonly plan: RacePlan;
  /** The kart that this member drives. A spectator has none. */
  readonly kart: number | null;
  /**
   * The longest wait until the start. It is 0 if the race is under way, and a snapshot then
   * follows.
   */
  readonly startsInSeconds: number;
  readonly cup: {
    readonly name: string;
    readonly races: number;
    /** For each earlier race, the place of each entrant. Those with a kart in this race come first. */
    readonly earlierPlaces: readonly (readonly number[])[];
  } | null;
}

export interface PublicRoom extends ClassChoice {
  readonly code: string;
  readonly hostName: string;
  readonly members: number;
  readonly phase: LobbyState['phase'];
}

/**
 * The alphabet has no vowels, so that a code spells nothing, and no pairs that look alike, such as
 * 5 and S.
 */
export const CODE_ALPHABET = 'CDFGHJKMNPRTVWX3479';
export const CODE_LENGTH = 5;

const codeSchema = z.string().regex(new RegExp(`^[${CODE_ALPHABET}]{${CODE_LENGTH}}$`));

/** Reads a room's code as people type it, or from the room's link. */
export function readRoomCode(text: string): string | undefined {
  const typed = text.normalize('NFKC');
  const code = /[?&]room=([a-z0-9]*)/i.exec(typed)?.[1] ?? typed.replace(/[^\p{L}\p{N}]/gu, '');
  return codeSchema.safeParse(code.toUpperCase()).data;
}

const profile = memberProfileSchema;
const token = z.string().max(64);
/** A new room starts in this class, and a quick match finds only a room that is in it. */
const wanted = classChoiceSchema.optional();

/** A client posts this to `api/rooms`, with a `protocol` field added and its player's key in a header. */
export const seatRequestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('create'), isPublic: z.boolean(), profile, wanted }),
  z.object({ type: z.literal('quick'), profile, wanted }),
  /** A reloaded tab sends its old token, so that of a player's empty seats it gets its own. */
  z.object({ type: z.literal('join'), code: codeSchema, profile, token: token.optional() }),
  /** A page that has lost its connection takes its seat again, even from another connection. */
  z.object({ type: z.literal('rejoin'), code: codeSchema, token }),
]);

export type SeatRequest = z.output<typeof seatRequestSchema>;

/** Why no seat was given, and what the player is told. */
export const JOIN_FAULTS = {
  noSuchRoom: 'There is no room with that code. It may have closed.',
  full: 'That room is full.',
  kicked: 'The host removed you from this room.',
  locked: 'The host has locked this room.',
  roomClosed: 'Whoever runs this server has closed the room.',
  barred: 'Whoever runs this server has barred you from its rooms and boards.',
  outdated: 'The game has been updated. Reload the page to play online.',
  seatGone: 'You were away for too long, and your seat has gone.',
  busy: 'The server is busy. Try again in a moment.',
  unreachable: 'The server cannot be reached. Check your connection.',
  invalid: 'The server did not understand that. Check your name and try again.',
} as const;

export type JoinFault = keyof typeof JOIN_FAULTS;

export interface SeatGrant {
  readonly memberId: string;
  readonly token: string;
  /** A seat that was kept still has the name and the kart that it had. */
  readonly profile: MemberProfile;
  /** Colyseus's seat reservation, which can open one socket. */
  readonly reservation: { name: string; sessionId: string; roomId: string; processId: string };
}

export type SeatAnswer = SeatGrant | { readonly fault: JoinFault };

/** Colyseus's message types. Commands go up as JSON, and notices come down as deflated JSON. */
export const CHANNELS = { race: 0, lobby: 1 } as const;

export type Notice =
  | { readonly type: 'lobby'; readonly state: LobbyState }
  | { readonly type: 'race'; readonly start: RaceStart }
  | { readonly type: 'snapshot'; readonly snapshot: Snapshot }
  | { readonly type: 'emote'; readonly member: string; readonly emote: Emote };

/** A socket that closes with one of these is not opened again. */
export const CLOSE_CODES = {
  kicked: 4100,
  replaced: 4101,
  refused: 4102,
  serverClosed: 4103,
  roomClosed: 4104,
  barred: 4105,
} as const;
