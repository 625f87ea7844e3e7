// What a room and its members say to each other, apart from the bytes of a race.
import { z } from 'zod';
import type { RaceSetup } from '../mods/index.ts';
import { MAX_KARTS, RULES_VERSION, SKILLS } from '../race/index.ts';
import { idSchema, playerNameSchema } from '../text/index.ts';

/** Goes up with any change to this file or to the wire. */
const MESSAGES_VERSION = 1;

/** A client that has another is told to reload. */
export const PROTOCOL = `${MESSAGES_VERSION}.${RULES_VERSION}`;

export const MOST_ONLINE_LAPS = 9;
export const EMOTES = ['hello', 'ready', 'cheer', 'laugh', 'oops', 'thanks'] as const;
export type Emote = (typeof EMOTES)[number];

export const profileSchema = z.strictObject({
  name: playerNameSchema,
  kart: idSchema,
  driver: idSchema,
  /** A sound category to speak with. */
  voice: z.string().max(255).optional(),
});

const settings = z.strictObject({
  /** Listed, and open to quick match. */
  isPublic: z.boolean(),
  /** Without one, members vote for the track of each race. */
  cup: idSchema.nullable(),
  /** Bots fill the grid up to this. Players beyond it still race, up to twelve. */
  gridSize: z.int().min(1).max(MAX_KARTS),
  /** Without a number, each track has its own. */
  laps: z.int().min(1).max(MOST_ONLINE_LAPS).nullable(),
  skill: z.enum(SKILLS),
  items: z.boolean(),
});

export const commandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('profile'), profile: profileSchema }),
  z.strictObject({ type: z.literal('ready'), isReady: z.boolean() }),
  z.strictObject({ type: z.literal('vote'), track: idSchema.nullable() }),
  /** Votes for the track just raced, and is ready. */
  z.strictObject({ type: z.literal('rematch') }),
  z.strictObject({ type: z.literal('emote'), emote: z.enum(EMOTES) }),
  /** The race has loaded and its intro is over. When all have said so, it starts early. */
  z.strictObject({ type: z.literal('onGrid') }),
  /** Asks for a snapshot. */
  z.strictObject({ type: z.literal('resync') }),
  // The host's own.
  z.strictObject({ type: z.literal('settings'), change: settings.partial() }),
  z.strictObject({ type: z.literal('kick'), member: z.string().max(64) }),
  z.strictObject({ type: z.literal('start') }),
]);

export type Profile = z.output<typeof profileSchema>;
export type RoomSettings = z.output<typeof settings>;
export type Command = z.output<typeof commandSchema>;

export interface Member extends Profile {
  /** Public, and the same after a rejoin. It is no key to the seat. */
  readonly id: string;
  readonly isReady: boolean;
  readonly isConnected: boolean;
  readonly vote: string | null;
}

export interface ResultRow {
  readonly name: string;
  /** None for a bot. */
  readonly member: string | null;
  /** None for a kart that had not finished when the race ended. */
  readonly seconds: number | null;
  /** So far in the cup, if there is one. */
  readonly points: number | null;
}

/** Sent whole whenever it changes. */
export interface LobbyState {
  readonly code: string;
  /** The link to share: with `--lan`, one that other machines can open. None means the page's own. */
  readonly link: string | null;
  readonly host: string;
  readonly phase: 'lobby' | 'racing';
  readonly settings: RoomSettings;
  /** In the order that they came. */
  readonly members: readonly Member[];
  /** As of this message, if the next race is counting down. */
  readonly startsInSeconds: number | null;
  /** A cup that is under way or has just ended. */
  readonly cup: {
    readonly name: string;
    readonly racesDone: number;
    readonly races: number;
  } | null;
  /** Of the last race, best first: by points in a cup. */
  readonly results: readonly ResultRow[];
  /** The server is closing, so no more races start. */
  readonly isClosing: boolean;
}

/** Sent to each member as a race begins, and to one who comes or comes back during it. */
export interface RaceStart {
  /** Counts the room's races, so that a client that reconnects knows that it has this one. */
  readonly number: number;
  readonly setup: RaceSetup;
  /** The kart that this member drives. A spectator has none. */
  readonly kart: number | null;
  /** At the latest. 0 if it is under way, and a snapshot then follows. */
  readonly startsInSeconds: number;
  readonly cup: {
    readonly name: string;
    readonly races: number;
    /** For each earlier race, the place of each of this race's karts. */
    readonly earlierPlaces: readonly (readonly number[])[];
  } | null;
}

export interface PublicRoom {
  readonly code: string;
  readonly hostName: string;
  readonly members: number;
  readonly phase: LobbyState['phase'];
}
