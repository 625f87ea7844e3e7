import { gainOf } from '../../../base/decibels/index.ts';
import { placeClip, type StretchClip } from '../../stretch/web/index.ts';
import type { Timeline } from '../format.ts';

/** A timeline's sound, ready to play. Whatever was missing is left out. */
export interface LoadedClips {
  readonly stretched: readonly StretchClip[];
  /** Music and ambience that keep their own pace. */
  readonly unstretched: readonly StretchClip[];
}

export type LoadSound = (
  name: string,
) => AudioBuffer | undefined | Promise<AudioBuffer | undefined>;

const AMBIENCE_FADE_SECONDS = 0.3;

export async function loadClips(timeline: Timeline, loadSound: LoadSound): Promise<LoadedClips> {
  const { clips, ambience, framesPerSecond } = timeline;
  const buffers = new Map<string, AudioBuffer | undefined>();
  const names = new Set([...clips, ...ambience].map(({ sound }) => sound));
  await Promise.all(
    [...names].map(async (name) => {
      try {
        buffers.set(name, await loadSound(name));
      } catch (error) {
        console.warn(`${timeline.id}: the sound "${name}" is left out: ${error}`);
      }
    }),
  );
  const withBuffer = (sound: string, placing: Omit<StretchClip, 'buffer'>): StretchClip[] => {
    const buffer = buffers.get(sound);
    return buffer ? [{ buffer, ...placing }] : [];
  };
  const place = (stretched: boolean): StretchClip[] =>
    clips
      .filter((clip) => clip.stretched === stretched)
      .flatMap(({ sound, frame, frames = Infinity, fromSeconds, speed, loop, ...clip }) =>
        withBuffer(sound, {
          atSeconds: frame / framesPerSecond,
          seconds: frames / framesPerSecond,
          fromSeconds,
          speed,
          loop,
          gain: gainOf(clip.gainDecibels),
          fadeInSeconds: clip.fadeInFrames / framesPerSecond,
          fadeOutSeconds: clip.fadeOutFrames / framesPerSecond,
        }),
      );
  const beds = ambience.flatMap(({ sound, gainDecibels }) =>
    withBuffer(sound, {
      loop: true,
      gain: gainOf(gainDecibels),
      fadeInSeconds: AMBIENCE_FADE_SECONDS,
    }),
  );
  return { stretched: place(true), unstretched: [...place(false), ...beds] };
}

/** Whether any of the clips is still to be heard from a source position on. */
export function soundsFrom(
  { stretched, unstretched }: LoadedClips,
  sourceSeconds: number,
  outputSecondsAt: (sourceSeconds: number) => number,
): boolean {
  const now = outputSecondsAt(sourceSeconds);
  return (
    stretched
      .map(placeClip)
      .some(({ atSeconds, seconds }) => sourceSeconds < atSeconds + seconds) ||
    unstretched
      .map(placeClip)
      .some(({ atSeconds, seconds }) => now < outputSecondsAt(atSeconds) + seconds)
  );
}
