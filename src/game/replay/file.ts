// A replay as bytes. docs/records.md gives the layout.
import { decodeText, validate } from '../../base/text/index.ts';
import { ByteReader, ByteWriter, damaged } from './bytes.ts';
import { seal, unseal } from './envelope.ts';
import { eventSchema, kartsIn, type StoredEvent } from './events.ts';
import { type Header, inSection, readHeader, writeHeader, writeJson } from './header.ts';
import { REPLAY_LIMITS, type Replay, type ReplayLimits } from './replay.ts';
import {
  type Columns,
  HAZARD_COLUMNS,
  type HazardStrip,
  KART_COLUMNS,
  type KartStrip,
  mapColumns,
  type Strip,
  samplesIn,
} from './strips.ts';

const INPUT = { least: 0, most: 0xffff };
const ENTROPY = { least: -(2 ** 31), most: 2 ** 31 - 1 };
const MOST_EVENT_BYTES = 24_000_000;
const MOST_HAZARDS = 50_000;

function writeStrip<Table extends Columns>(
  writer: ByteWriter,
  table: Table,
  strip: Strip<Table>,
): void {
  for (const name in table) writer.column(strip[name], table[name]);
}

function readStrip<Table extends Columns>(
  reader: ByteReader,
  version: number,
  table: Table,
  count: number,
): Strip<Table> {
  return mapColumns(table, (column) =>
    version < (column.since ?? 1)
      ? new Int32Array(count).fill(column.least)
      : reader.column(count, column),
  );
}

export function encodeReplay(replay: Replay): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  writeHeader(writer, replay);
  for (const inputs of replay.inputs) writer.column(inputs, INPUT);
  writer.number(replay.entropy.size);
  for (const pair of replay.entropy) for (const value of pair) writer.number(value);
  for (const strip of replay.karts) writeStrip(writer, KART_COLUMNS, strip);
  writer.number(replay.hazards.length);
  for (const { firstSample, columns } of replay.hazards) {
    writer.number(firstSample);
    writer.number(columns.x.length);
    writeStrip(writer, HAZARD_COLUMNS, columns);
  }
  writeJson(writer, replay.events);
  return seal(writer.written);
}

function checkBelow(values: ArrayLike<number>, count: number, what: string): void {
  for (let index = 0; index < values.length; index++)
    if (values[index] >= count) throw damaged(`it names ${what} that it does not hold`);
}

function readEntropy(reader: ByteReader, ticks: number): Map<number, number> {
  const entropy = new Map<number, number>();
  for (let left = reader.number(0, ticks); left > 0; left--)
    entropy.set(reader.number(0, ticks - 1), reader.number(ENTROPY.least, ENTROPY.most));
  return entropy;
}

function readKart(reader: ByteReader, version: number, { ticks, plan }: Header): KartStrip {
  const strip = readStrip(reader, version, KART_COLUMNS, samplesIn(ticks));
  checkBelow(strip.slipstreamLeader, plan.racers.length, 'a kart');
  checkBelow(strip.item, plan.items.length, 'an item');
  return strip;
}

function readHazards(reader: ByteReader, version: number, { ticks, plan }: Header): HazardStrip[] {
  const samples = samplesIn(ticks);
  let firstSample = 0;
  return Array.from({ length: reader.number(0, MOST_HAZARDS) }, () => {
    firstSample = reader.number(firstSample, samples - 1);
    const count = reader.number(1, samples - firstSample);
    const columns = readStrip(reader, version, HAZARD_COLUMNS, count);
    checkBelow(columns.item, plan.items.length, 'an item');
    checkBelow(columns.owner, plan.racers.length, 'a kart');
    checkBelow(columns.target, plan.racers.length, 'a kart');
    return { firstSample, columns };
  });
}

function readEvents(reader: ByteReader, { ticks, plan }: Header): StoredEvent[] {
  const text = decodeText(reader.section(MOST_EVENT_BYTES));
  const list: unknown = inSection('list of events', () => JSON.parse(text));
  if (!Array.isArray(list)) throw damaged('its events are not a list');
  let lastTick = 0;
  // The events are checked one by one, so that a huge bad list is refused at its first fault.
  return list.map((value) => {
    const event = inSection('list of events', () => validate(eventSchema, value));
    if (event.tick < lastTick || event.tick >= ticks) throw damaged('an event is out of order');
    checkBelow(kartsIn(event), plan.racers.length, 'a kart');
    lastTick = event.tick;
    return event;
  });
}

/** The result is safe to show, but only `verifyReplay` can say whether the race really went so. */
export function decodeReplay(file: Uint8Array, limits: ReplayLimits = REPLAY_LIMITS): Replay {
  const { version, body } = unseal(file, limits);
  const reader = new ByteReader(body);
  const header = readHeader(reader, version, limits.ticks);
  const { racers } = header.plan;
  const replay = {
    ...header,
    inputs: racers.map(() => reader.column(header.ticks, INPUT)),
    entropy: readEntropy(reader, header.ticks),
    karts: racers.map(() => readKart(reader, version, header)),
    hazards: readHazards(reader, version, header),
    events: readEvents(reader, header),
  };
  if (reader.bytesLeft > 0) throw damaged('it goes on past its end');
  return replay;
}
