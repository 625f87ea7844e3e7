// Fetches, decodes and synthesises off the main thread, so that a frame never waits for a sound.
import { synthesise } from '../../assets/synth/index.ts';
import { decodeSound, type Sound } from '../../kit/ta/index.ts';

export interface SoundRequest {
  readonly stem: string;
  /** Where a mod's file is. Without it, the sound is synthesised. */
  readonly url: string | undefined;
}

export interface SoundAnswer {
  readonly stem: string;
  readonly sound?: Sound | undefined;
  readonly fault?: string;
}

async function obtain({ stem, url }: SoundRequest): Promise<Sound | undefined> {
  if (url === undefined) return synthesise(stem);
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return decodeSound(new Uint8Array(await response.arrayBuffer()));
}

addEventListener('message', async ({ data }: MessageEvent<SoundRequest>) => {
  const { stem } = data;
  try {
    postMessage({ stem, sound: await obtain(data) } satisfies SoundAnswer);
  } catch (error) {
    postMessage({ stem, fault: (error as Error).message } satisfies SoundAnswer);
  }
});
