/** Where a stretcher pulls its sound from. */
export interface SampleSource {
  readonly channelCount: number;
  /**
   * Fills the first `frameCount` samples of each channel of `into`. `startFrame` is a whole number
   * that may be negative or past the end, where the sound is zeros.
   */
  read(startFrame: number, into: readonly Float32Array[], frameCount: number): void;
}

export function arraySource(channels: readonly Float32Array[]): SampleSource {
  return {
    channelCount: channels.length,
    read(startFrame, into, frameCount): void {
      for (let channel = 0; channel < channels.length; channel++) {
        const samples = channels[channel];
        const target = into[channel];
        const first = Math.max(0, -startFrame);
        const end = Math.min(frameCount, samples.length - startFrame);
        if (first > 0 || end < frameCount) target.fill(0, 0, frameCount);
        for (let frame = first; frame < end; frame++) target[frame] = samples[startFrame + frame];
      }
    },
  };
}
