// Reduces a scene's sounds to a few samples for each frame, to draw their waveforms.
import { gainOf } from '../../../base/decibels/index.ts';
import type { Timeline, TimelineClip } from '../../../kit/cutscene/index.ts';

const SAMPLES_PER_FRAME = 16;
const MOST_SAMPLES = 200_000;

export interface ClipWaveform {
  readonly fromFrame: number;
  readonly frames: number;
  /** Spread evenly over those frames. */
  readonly samples: Float32Array;
}

const countFor = (frames: number): number =>
  Math.max(1, Math.min(MOST_SAMPLES, Math.round(frames * SAMPLES_PER_FRAME)));

export function waveformOf(
  clip: TimelineClip,
  buffer: AudioBuffer,
  timeline: Timeline,
): ClipWaveform {
  const secondsPerFrame = clip.speed / timeline.framesPerSecond;
  const natural = clip.loop
    ? Infinity
    : Math.max(0, buffer.duration - clip.fromSeconds) / secondsPerFrame;
  const frames = Math.min(clip.frames ?? natural, timeline.frames - clip.frame);
  const [source, gain, count] = [
    buffer.getChannelData(0),
    gainOf(clip.gainDecibels),
    countFor(frames),
  ];
  const samples = new Float32Array(count).map((_, index) => {
    const frame = (index / count) * frames;
    const at = Math.floor((clip.fromSeconds + frame * secondsPerFrame) * buffer.sampleRate);
    const fade = Math.min(
      1,
      (frame + 1) / (clip.fadeInFrames + 1),
      (frames - frame + 1) / (clip.fadeOutFrames + 1),
    );
    return (source[clip.loop ? at % source.length : at] ?? 0) * gain * fade;
  });
  return { fromFrame: clip.frame, frames, samples };
}

export function mixOf(
  all: readonly (ClipWaveform | undefined)[],
  sceneFrames: number,
): Float32Array {
  const count = countFor(sceneFrames);
  const sampleAt = (waveform: ClipWaveform | undefined, frame: number): number =>
    waveform?.samples[
      Math.floor(((frame - waveform.fromFrame) / waveform.frames) * waveform.samples.length)
    ] ?? 0;
  return new Float32Array(count).map((_, index) =>
    all.reduce((sum, waveform) => sum + sampleAt(waveform, (index / count) * sceneFrames), 0),
  );
}
