import { viewOf } from '../source.ts';
import type { PlainCoding } from './layout.ts';
import { soundSample } from './level.ts';

/** What each byte stands for in the codings of one byte. G.711 defines the two laws. */
const BYTE_VALUES = {
  pcm: tabulate((byte) => (byte - 128) << 8),
  'mu-law': tabulate((byte) => {
    const code = ~byte;
    const magnitude = ((((code & 15) << 3) + 132) << ((code >> 4) & 7)) - 132;
    return code & 128 ? 0 - magnitude : magnitude;
  }),
  'a-law': tabulate((byte) => {
    const code = byte ^ 0x55;
    const segment = (code >> 4) & 7;
    const within = ((code & 15) << 4) + 8;
    const magnitude = segment === 0 ? within : (within + 256) << (segment - 1);
    return code & 128 ? magnitude : -magnitude;
  }),
};

function tabulate(toShort: (byte: number) => number): Float32Array {
  return Float32Array.from({ length: 256 }, (_, byte) => toShort(byte) / 32_768);
}

/** Fills `samples` from every `stride`th byte on. Each loop is apart so that it stays tight. */
export function decodeSamples(
  { codec, bytesPerSample, littleEndian }: PlainCoding,
  bytes: Uint8Array,
  stride: number,
  samples: Float32Array,
): void {
  const view = viewOf(bytes);
  if (codec === 'float') decodeFloats(view, stride, samples, bytesPerSample, littleEndian);
  else if (codec === 'pcm-low-24') {
    decodeWide(bytes.subarray(littleEndian ? 0 : 1), stride, samples, 3, littleEndian);
  } else if (bytesPerSample === 1) decodeBytes(bytes, stride, samples, BYTE_VALUES[codec]);
  else if (bytesPerSample === 2) decodeShorts(view, stride, samples, littleEndian);
  else decodeWide(bytes, stride, samples, bytesPerSample, littleEndian);
}

function decodeBytes(
  bytes: Uint8Array,
  stride: number,
  samples: Float32Array,
  values: Float32Array,
): void {
  for (let frame = 0; frame < samples.length; frame++) {
    samples[frame] = values[bytes[frame * stride]];
  }
}

function decodeShorts(
  view: DataView,
  stride: number,
  samples: Float32Array,
  littleEndian: boolean,
): void {
  for (let frame = 0; frame < samples.length; frame++) {
    samples[frame] = view.getInt16(frame * stride, littleEndian) / 32_768;
  }
}

/** Integers of three bytes or more. Only the top four count, which is more than a float keeps. */
function decodeWide(
  bytes: Uint8Array,
  stride: number,
  samples: Float32Array,
  bytesPerSample: number,
  littleEndian: boolean,
): void {
  const down = littleEndian ? -1 : 1;
  let top = littleEndian ? bytesPerSample - 1 : 0;
  for (let frame = 0; frame < samples.length; frame++, top += stride) {
    const upper = (bytes[top] << 24) | (bytes[top + down] << 16) | (bytes[top + 2 * down] << 8);
    samples[frame] = (bytesPerSample > 3 ? upper | bytes[top + 3 * down] : upper) / 0x8000_0000;
  }
}

function decodeFloats(
  view: DataView,
  stride: number,
  samples: Float32Array,
  bytesPerSample: number,
  littleEndian: boolean,
): void {
  for (let frame = 0; frame < samples.length; frame++) {
    samples[frame] = soundSample(
      bytesPerSample === 4
        ? view.getFloat32(frame * stride, littleEndian)
        : view.getFloat64(frame * stride, littleEndian),
    );
  }
}
