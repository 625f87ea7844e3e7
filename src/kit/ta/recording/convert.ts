import { type Sound, toMono } from '../sound/index.ts';
import { meanOf, powerOf } from './measure.ts';

export const GAME_HERTZ = 22_050;

/** The mean of the channels, or the loudest one where they would cancel each other. */
export function mixDown(sound: Sound): Float32Array {
  const { channels } = sound;
  const [mixed] = toMono(sound).channels;
  if (channels.length === 1) return mixed;
  const powers = channels.map((samples) => powerOf(samples));
  // Channels that have nothing in common mix to this power.
  const unrelated = meanOf(powers) / channels.length;
  return powerOf(mixed) < unrelated / 2 ? channels[powers.indexOf(Math.max(...powers))] : mixed;
}

/** Mono at 22,050 Hz, with its length and level as they were. `encodeWav` makes it a file. */
export async function toGameSound(sound: Sound): Promise<Sound> {
  const mono = mixDown(sound);
  if (sound.sampleRate === GAME_HERTZ) return { sampleRate: GAME_HERTZ, channels: [mono] };
  // The resampler's tables take 2 MB, so it is loaded only when it is needed.
  const { resample } = await import('./resample.ts');
  return { sampleRate: GAME_HERTZ, channels: [await resample(mono, sound.sampleRate, GAME_HERTZ)] };
}
