// The binary messages of a race in progress. Both ends run the same release and nothing here is
// stored, so the format may change with PROTOCOL_VERSION.

import { InputError } from '../../base/text/index.ts';
import { BOT_INPUT, INPUT_BITS, MAX_KARTS } from '../race/index.ts';

/** A message holds this many ticks, in either direction, which makes 20 messages a second. */
export const TICKS_PER_MESSAGE = 3;
export const MOST_INPUTS_PER_MESSAGE = 64;
const TICK_BYTES = 3;

/** The bits that a player's own input may have: the steering and each button. */
const PLAYER_BITS = Object.values(INPUT_BITS).reduce((bits, bit) => bits | bit, 0xff);

const KINDS = { ticks: 0, report: 1 } as const;

/**
 * A tick starts with 16 bits: one for each kart whose steering has changed, and then these flags.
 */
const KART_BITS = (1 << MAX_KARTS) - 1;
const HAS_BUTTONS = 1 << 12;
const HAS_ENTROPY = 1 << 13;
const HAS_HASH = 1 << 14;
const IS_LAST = 1 << 15;
const MOST_BYTES_PER_TICK = 2 + MAX_KARTS + 2 + MAX_KARTS + 4 + 4;

/** What the server settled for one tick. */
export interface SettledTick {
  readonly inputs: Uint16Array;
  entropy: number | undefined;
  /** The hash of the race after this tick. Only some ticks have one. */
  hash: number | undefined;
  isLast: boolean;
}

/** Tells a player how many ticks late their most delayed message came. Early is negative. */
export interface Report {
  readonly firstTick: number;
  readonly lateTicks: number;
}

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function writeTick(bytes: Uint8Array, at: number, tick: number): void {
  for (let byte = 0; byte < TICK_BYTES; byte++) bytes[at + byte] = tick >> (8 * byte);
}

const readTick = (bytes: Uint8Array, at: number): number =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);

/**
 * Encodes a player's message: the first tick's number, then a packed input for each tick from it
 * on.
 */
export function encodeInputs(firstTick: number, inputs: readonly number[]): Uint8Array {
  const bytes = new Uint8Array(TICK_BYTES + 2 * inputs.length);
  writeTick(bytes, 0, firstTick);
  for (const [index, input] of inputs.entries()) {
    bytes[TICK_BYTES + 2 * index] = input;
    bytes[TICK_BYTES + 2 * index + 1] = input >> 8;
  }
  return bytes;
}

/** Checks the whole message, and only then calls `take` with each input. Returns the first tick. */
export function decodeInputs(
  bytes: Uint8Array,
  take: (tick: number, input: number) => void,
): number {
  const count = (bytes.length - TICK_BYTES) / 2;
  if (!(Number.isInteger(count) && count >= 1 && count <= MOST_INPUTS_PER_MESSAGE))
    throw new InputError(`a message of inputs cannot be ${bytes.length} bytes long`);
  for (let at = TICK_BYTES + 1; at < bytes.length; at += 2) {
    const input = bytes[at] * 256 + bytes[at - 1];
    if (input !== BOT_INPUT && input & ~PLAYER_BITS)
      throw new InputError('an input has bits that mean nothing');
  }
  const firstTick = readTick(bytes, 0);
  for (let index = 0; index < count; index++) {
    const at = TICK_BYTES + 2 * index;
    take(firstTick + index, bytes[at] | (bytes[at + 1] << 8));
  }
  return firstTick;
}

export function encodeReport({ firstTick, lateTicks }: Report): Uint8Array {
  const bytes = new Uint8Array(1 + TICK_BYTES + 2);
  bytes[0] = KINDS.report;
  writeTick(bytes, 1, firstTick);
  viewOf(bytes).setInt16(1 + TICK_BYTES, lateTicks);
  return bytes;
}

export function decodeReport(bytes: Uint8Array): Report | undefined {
  if (bytes[0] !== KINDS.report) return undefined;
  return { firstTick: readTick(bytes, 1), lateTicks: viewOf(bytes).getInt16(1 + TICK_BYTES) };
}

/** Gathers settled ticks into messages. Only what changed is written, so a bot costs nothing. */
export class TickWriter {
  readonly #bytes = new Uint8Array(1 + TICK_BYTES + TICKS_PER_MESSAGE * MOST_BYTES_PER_TICK);
  readonly #view = viewOf(this.#bytes);
  readonly #previous = new Uint16Array(MAX_KARTS).fill(BOT_INPUT);
  #length = 0;
  #count = 0;

  /** Adds a tick, and returns the message once it is full or the race is over. */
  add(tick: number, { inputs, entropy, hash, isLast }: SettledTick): Uint8Array | undefined {
    if (this.#count === 0) {
      this.#bytes[0] = KINDS.ticks;
      writeTick(this.#bytes, 1, tick);
      this.#length = 1 + TICK_BYTES;
    }
    const headAt = this.#reserve(2);
    let head = this.#writeChanges(inputs, 0) | (isLast ? IS_LAST : 0);
    const buttonsAt = this.#reserve(2);
    const buttons = this.#writeChanges(inputs, 8);
    this.#view.setUint16(buttonsAt, buttons);
    if (buttons === 0) this.#length = buttonsAt;
    else head |= HAS_BUTTONS;
    if (entropy !== undefined) this.#view.setInt32(this.#reserve(4), entropy);
    if (hash !== undefined) this.#view.setUint32(this.#reserve(4), hash);
    head |= (entropy === undefined ? 0 : HAS_ENTROPY) | (hash === undefined ? 0 : HAS_HASH);
    this.#view.setUint16(headAt, head);
    this.#previous.set(inputs);

    if (++this.#count < TICKS_PER_MESSAGE && !isLast) return undefined;
    this.#count = 0;
    return this.#bytes.slice(0, this.#length);
  }

  #reserve(count: number): number {
    this.#length += count;
    return this.#length - count;
  }

  /**
   * Writes the byte at `shift` of each input in which that byte has changed. Returns a mask of
   * those karts.
   */
  #writeChanges(inputs: Uint16Array, shift: number): number {
    let changed = 0;
    for (let kart = 0; kart < inputs.length; kart++) {
      if ((((inputs[kart] ^ this.#previous[kart]) >> shift) & 0xff) === 0) continue;
      this.#bytes[this.#length++] = inputs[kart] >> shift;
      changed |= 1 << kart;
    }
    return changed;
  }
}

/**
 * Reads a message of ticks into `settled`, one at a time, and yields the number of each. Ticks
 * before `fromTick` are skipped, because a snapshot has already covered them.
 */
export function* decodeTicks(
  bytes: Uint8Array,
  settled: SettledTick,
  fromTick: number,
): Generator<number> {
  const view = viewOf(bytes);
  let at = 1 + TICK_BYTES;
  const consume = (count: number): number => {
    at += count;
    return at - count;
  };
  const readChanges = (inputs: Uint16Array, changed: number, shift: number): void => {
    for (let kart = 0; kart < MAX_KARTS; kart++) {
      if (changed & (1 << kart))
        inputs[kart] = (inputs[kart] & ~(0xff << shift)) | (bytes[consume(1)] << shift);
    }
  };
  for (let tick = readTick(bytes, 1); at < bytes.length; tick++) {
    const inputs = tick < fromTick ? new Uint16Array(MAX_KARTS) : settled.inputs;
    const head = view.getUint16(consume(2));
    readChanges(inputs, head & KART_BITS, 0);
    if (head & HAS_BUTTONS) readChanges(inputs, view.getUint16(consume(2)), 8);
    settled.entropy = head & HAS_ENTROPY ? view.getInt32(consume(4)) : undefined;
    settled.hash = head & HAS_HASH ? view.getUint32(consume(4)) : undefined;
    settled.isLast = (head & IS_LAST) !== 0;
    if (tick >= fromTick) yield tick;
  }
}

export function createSettledTick(kartCount: number): SettledTick {
  const inputs = new Uint16Array(kartCount).fill(BOT_INPUT);
  return { inputs, entropy: undefined, hash: undefined, isLast: false };
}
