// The body of a replay is whole numbers and runs of bytes. A number is zigzagged, so that small
// ones of either sign are short, and then written seven bits a byte, low bits first.
import { InputError } from '../../base/text/index.ts';
import type { Column } from './strips.ts';

type Range = Pick<Column<never>, 'least' | 'most' | 'isMotion'>;

export function damaged(cause: string): InputError {
  return new InputError(`the replay is damaged (${cause}); get a fresh copy of it`);
}

/** What a column's next value is expected to be. Only the difference is stored. */
function predict(values: ArrayLike<number>, index: number, { isMotion }: Range): number {
  if (index === 0) return 0;
  return isMotion && index > 1 ? 2 * values[index - 1] - values[index - 2] : values[index - 1];
}

export class ByteWriter {
  #bytes = new Uint8Array(1 << 16);
  #length = 0;

  get written(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  #makeRoom(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + count));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }

  number(value: number): void {
    this.#makeRoom(5);
    let rest = ((value << 1) ^ (value >> 31)) >>> 0;
    for (; rest >= 0x80; rest >>>= 7) this.#bytes[this.#length++] = rest | 0x80;
    this.#bytes[this.#length++] = rest;
  }

  section(bytes: Uint8Array): void {
    this.number(bytes.length);
    this.#makeRoom(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  column(values: ArrayLike<number>, range: Range): void {
    for (let index = 0; index < values.length; index++)
      this.number(values[index] - predict(values, index, range));
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get bytesLeft(): number {
    return this.#bytes.length - this.#at;
  }

  #need(count: number): void {
    if (count > this.bytesLeft) throw damaged('it ends too soon');
  }

  #next(): number {
    let bits = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      this.#need(1);
      const byte = this.#bytes[this.#at++];
      bits |= (byte & 0x7f) << shift;
      if (byte < 0x80) return (bits >>> 1) ^ -(bits & 1);
    }
    throw damaged('a number is too long');
  }

  number(least: number, most: number): number {
    const value = this.#next();
    if (value < least || value > most) throw damaged('a count is out of range');
    return value;
  }

  section(mostBytes: number): Uint8Array {
    const length = this.number(0, mostBytes);
    this.#need(length);
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }

  /** Every value takes a byte at least, so a false count cannot claim more memory than the file. */
  column(count: number, range: Range): Int32Array {
    this.#need(count);
    const values = new Int32Array(count);
    for (let index = 0; index < count; index++) {
      values[index] = this.#next() + predict(values, index, range);
      if (values[index] < range.least || values[index] > range.most)
        throw damaged('a value is out of range');
    }
    return values;
  }
}
