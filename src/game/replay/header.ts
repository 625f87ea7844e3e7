// The JSON sections that open a replay. Its track, roster and items are whole content files, with
// their own versions, so whatever keeps a mod readable keeps a replay readable too.
import { z } from 'zod';
import {
  decodeText,
  encodeUtf8,
  InputError,
  idSchema,
  NewerVersionError,
  parseVersioned,
  validate,
} from '../../base/text/index.ts';
import {
  CONTENT_FORMATS,
  type FileContent,
  raceSetupSchema,
  usualLapsOf,
} from '../content/index.ts';
import { findMode, resolveOptions } from '../modes/index.ts';
import { MAX_KARTS } from '../race/index.ts';
import { NOT_A_TRACK, TRACK_LIMITS } from '../track/index.ts';
import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';
import type { Replay } from './replay.ts';
import { upgradeHeader } from './upgrades.ts';

const MOST_SECTION_BYTES = 100_000;
/** This is as many as one file of items may hold. */
const MOST_ITEMS = 64;

const MOST_SPLITS = 99;

const seconds = z.number().min(0).max(1e6);

const headerSchema = z.strictObject({
  handling: z.int().min(0),
  modeVersion: z.int().min(0),
  ticks: z.int().min(1),
  hash: z.string().regex(/^[0-9a-f]{1,64}$/, 'give hexadecimal digits'),
  setup: raceSetupSchema
    .pick({
      mode: true,
      options: true,
      skill: true,
      drift: true,
      speedClass: true,
      mirror: true,
      seed: true,
    })
    .required(),
  racers: z
    .array(
      z.strictObject({
        name: z.string().max(200),
        kart: idSchema,
        driver: idSchema,
        voice: z.string().max(1000).optional(),
        lapEndSeconds: z.array(seconds).max(MOST_SPLITS),
        finishSeconds: seconds.optional(),
      }),
    )
    .min(1)
    .max(MAX_KARTS),
});

export type Header = Pick<
  Replay,
  'handling' | 'modeVersion' | 'ticks' | 'hash' | 'plan' | 'lapEndSeconds' | 'finishSeconds'
>;

export function writeJson(writer: ByteWriter, value: unknown): void {
  writer.section(encodeUtf8(JSON.stringify(value)));
}

/** Runs a reader of one section, and names the section in whatever it refuses. */
export function inSection<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof SyntaxError) throw damaged(`its ${name} is not JSON`);
    if (!(error instanceof InputError)) throw error;
    const Refusal = error instanceof NewerVersionError ? NewerVersionError : InputError;
    throw new Refusal(`in the replay's ${name}, ${error.message}`);
  }
}

const oneOfEach = <Entry extends { id: string }>(entries: Entry[]): Entry[] => [
  ...new Map(entries.map((entry) => [entry.id, entry])).values(),
];

/** Content in memory has been upgraded, so it is written as the newest version of its format. */
const newestOf = (format: string): object => ({
  format,
  version: CONTENT_FORMATS.find(({ name }) => name === format)?.version,
});

export function writeHeader(writer: ByteWriter, replay: Header): void {
  const { handling, modeVersion, ticks, hash, lapEndSeconds, finishSeconds } = replay;
  const { track, items, mode, options, seed, skill, drift, speedClass, mirror } = replay.plan;
  if (items.length > MOST_ITEMS)
    throw new InputError(`a replay holds ${MOST_ITEMS} kinds of item at most; use fewer mods`);
  const racers = replay.plan.racers.map(({ name, kart, driver, voice }, index) => ({
    name,
    kart: kart.id,
    driver: driver.id,
    voice,
    lapEndSeconds: lapEndSeconds[index],
    finishSeconds: finishSeconds[index],
  }));
  const setup = { mode, options, skill, drift, speedClass, mirror, seed };
  writeJson(writer, { handling, modeVersion, ticks, hash, setup, racers });
  writeJson(writer, track);
  writeJson(writer, {
    ...newestOf('whirlkart-roster'),
    karts: oneOfEach(replay.plan.racers.map(({ kart }) => kart)),
    drivers: oneOfEach(replay.plan.racers.map(({ driver }) => driver)),
  });
  writeJson(writer, { ...newestOf('whirlkart-items'), items });
}

function readContent(reader: ByteReader, name: string, mostBytes: number): FileContent {
  const bytes = reader.section(mostBytes);
  return inSection(name, () => parseVersioned(bytes, CONTENT_FORMATS, NOT_A_TRACK).data);
}

export function readHeader(reader: ByteReader, version: number, mostTicks: number): Header {
  const text = decodeText(reader.section(MOST_SECTION_BYTES));
  const stored: unknown = inSection('header', () => JSON.parse(text));
  const track = readContent(reader, 'track', TRACK_LIMITS.bytes).tracks?.[0];
  const { karts, drivers } = readContent(reader, 'roster', MOST_SECTION_BYTES);
  const { items } = readContent(reader, 'items', MOST_SECTION_BYTES);
  if (!track || !items) throw damaged('its track or its items are missing');
  const { setup, ...header } = inSection('header', () => {
    const checked = validate(headerSchema, upgradeHeader(stored, version, items.length));
    const { mode, options } = checked.setup;
    resolveOptions(findMode(mode), options, { usualLaps: usualLapsOf(track), mustEnd: false });
    return checked;
  });
  const { handling, modeVersion, ticks, hash } = header;
  if (ticks > mostTicks)
    throw new InputError(`the race lasts over the limit of ${mostTicks / 3600} minutes`);
  const racers = header.racers.map((racer) => {
    const kart = karts?.find(({ id }) => id === racer.kart);
    const driver = drivers?.find(({ id }) => id === racer.driver);
    if (!kart || !driver) throw damaged('a kart or a driver is missing');
    return { name: racer.name, kart, driver, voice: racer.voice };
  });
  return {
    handling,
    modeVersion,
    ticks,
    hash,
    plan: { ...setup, track, racers, items },
    lapEndSeconds: header.racers.map((racer) => racer.lapEndSeconds),
    finishSeconds: header.racers.map((racer) => racer.finishSeconds),
  };
}
