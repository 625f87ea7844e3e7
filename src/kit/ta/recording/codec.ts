// Runs one of the WebAssembly decoders, which all have the same shape.
import { InputError } from '../../../base/text/index.ts';
import { damaged } from '../sound/chunks.ts';
import type { Sound } from '../sound/index.ts';
import { checkLength } from './limits.ts';

interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly samplesDecoded: number;
  readonly sampleRate: number;
  readonly errors: readonly unknown[];
}

export interface Codec {
  readonly ready: Promise<void>;
  decode(bytes: Uint8Array): Decoded | Promise<Decoded>;
  flush?(): Promise<Decoded>;
  free(): void;
}

export function joined(parts: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Decodes piece by piece, so that a small file of very long sound is refused before it is held. */
export async function decodePieces(
  codec: Codec,
  pieces: Iterable<Uint8Array>,
  format: string,
): Promise<Sound> {
  const blocks: Decoded[] = [];
  let frameCount = 0;
  const unreadable = damaged(`the ${format} data is damaged`);
  const take = (block: Decoded): void => {
    if (block.errors.length > 0) throw unreadable;
    if (block.samplesDecoded <= 0) return;
    const [first = block] = blocks;
    const { sampleRate, channelData } = block;
    if (sampleRate !== first.sampleRate || channelData.length !== first.channelData.length)
      throw new InputError('the rate or the channels change part of the way in; save it again');
    blocks.push(block);
    frameCount += block.samplesDecoded;
    checkLength(frameCount, channelData.length, sampleRate);
  };
  await codec.ready;
  try {
    for (const piece of pieces) take(await codec.decode(piece));
    if (codec.flush) take(await codec.flush());
    codec.free();
  } catch (error) {
    // The decoders throw whatever a damaged file leads them into.
    throw error instanceof InputError ? error : unreadable;
  }
  if (blocks.length === 0) throw damaged(`the ${format} file holds no sound`);
  return {
    sampleRate: blocks[0].sampleRate,
    channels: blocks[0].channelData.map((_, channel) =>
      joined(blocks.map(({ channelData }) => channelData[channel])),
    ),
  };
}
