// The JSON sections that open a replay. Its track, roster and items are whole content files, with
// their own versions, so whatever keeps a mod readable keeps a replay readable too.
import { z } from 'zod';
import { decodeText, encodeUtf8, InputError, idSchema, validate } from '../../base/text/index.ts';
import { type Content, parseContent } from '../content/index.ts';
import { MAX_KARTS, MAX_LAPS, SKILLS } from '../race/index.ts';
import { TRACK_LIMITS } from '../track/index.ts';
import { type ByteReader, type ByteWriter, damaged } from './bytes.ts';
import type { Replay } from './replay.ts';

const MOST_SECTION_BYTES = 100_000;
/** As many as one file of items holds. */
const MOST_ITEMS = 64;

const headerSchema = z.strictObject({
  rules: z.int().min(0),
  ticks: z.int().min(1),
  hash: z.string().regex(/^[0-9a-f]{1,64}$/, 'give hexadecimal digits'),
  laps: z.int().min(0).max(MAX_LAPS),
  seed: z.int(),
  skill: z.enum(SKILLS),
  drift: z.boolean(),
  racers: z
    .array(
      z.strictObject({
        name: z.string().max(200),
        kart: idSchema,
        driver: idSchema,
        voice: z.string().max(1000).optional(),
        lapEndSeconds: z.array(z.number().min(0).max(1e6)).max(MAX_LAPS),
      }),
    )
    .min(1)
    .max(MAX_KARTS),
});

export type Header = Pick<Replay, 'rules' | 'ticks' | 'hash' | 'setup' | 'lapEndSeconds'>;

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
    throw new InputError(`in the replay's ${name}, ${error.message}`);
  }
}

const oneOfEach = <Entry extends { id: string }>(entries: Entry[]): Entry[] => [
  ...new Map(entries.map((entry) => [entry.id, entry])).values(),
];

export function writeHeader(writer: ByteWriter, replay: Header): void {
  const { rules, ticks, hash, lapEndSeconds } = replay;
  const { track, items, laps, seed, skill, drift } = replay.setup;
  if (items.length > MOST_ITEMS)
    throw new InputError(`a replay holds ${MOST_ITEMS} kinds of item at most; use fewer mods`);
  const racers = replay.setup.racers.map(({ name, kart, driver, voice }, index) => ({
    name,
    kart: kart.id,
    driver: driver.id,
    voice,
    lapEndSeconds: lapEndSeconds[index],
  }));
  writeJson(writer, { rules, ticks, hash, laps, seed, skill, drift, racers });
  writeJson(writer, track);
  writeJson(writer, {
    format: 'whirlkart-roster',
    version: 1,
    karts: oneOfEach(replay.setup.racers.map(({ kart }) => kart)),
    drivers: oneOfEach(replay.setup.racers.map(({ driver }) => driver)),
  });
  writeJson(writer, { format: 'whirlkart-items', version: 1, items });
}

function readContent(reader: ByteReader, name: string, mostBytes: number): Partial<Content> {
  const bytes = reader.section(mostBytes);
  return inSection(name, () => parseContent({ path: name, bytes }).data);
}

export function readHeader(reader: ByteReader, mostTicks: number): Header {
  const text = decodeText(reader.section(MOST_SECTION_BYTES));
  const header = inSection('header', () => validate(headerSchema, JSON.parse(text)));
  const { rules, ticks, hash, laps, seed, skill, drift } = header;
  if (ticks > mostTicks)
    throw new InputError(`the race lasts over the limit of ${mostTicks / 3600} minutes`);
  const track = readContent(reader, 'track', TRACK_LIMITS.bytes).tracks?.[0];
  const { karts, drivers } = readContent(reader, 'roster', MOST_SECTION_BYTES);
  const { items } = readContent(reader, 'items', MOST_SECTION_BYTES);
  if (!track || !items) throw damaged('its track or its items are missing');
  const racers = header.racers.map((racer) => {
    const kart = karts?.find(({ id }) => id === racer.kart);
    const driver = drivers?.find(({ id }) => id === racer.driver);
    if (!kart || !driver) throw damaged('a kart or a driver is missing');
    if (racer.lapEndSeconds.length > laps) throw damaged('a kart has too many laps');
    return { name: racer.name, kart, driver, voice: racer.voice };
  });
  const setup = { track, racers, items, laps, seed, skill, drift };
  const lapEndSeconds = header.racers.map((racer) => racer.lapEndSeconds);
  return { rules, ticks, hash, setup, lapEndSeconds };
}
