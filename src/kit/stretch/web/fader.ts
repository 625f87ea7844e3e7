const FADE_SECONDS = 0.01;
const SILENT_AFTER_MILLISECONDS = 150;
/** A worklet's node is freed only if it is still running when it is told to end. */
const GONE_AFTER_MILLISECONDS = 500;

/** Fades sound in and out, so that starting or stopping in the middle of it makes no click. */
export class Fader {
  readonly node: GainNode;

  constructor(destination: AudioNode) {
    this.node = new GainNode(destination.context, { gain: 0 });
    this.node.connect(destination);
  }

  fadeIn(contextSeconds: number, isSharp: boolean): void {
    if (isSharp) this.node.gain.setValueAtTime(1, contextSeconds);
    else this.node.gain.setTargetAtTime(1, contextSeconds, FADE_SECONDS / 3);
  }

  /** Fades out, calls `then` once the sound is silent, and later disconnects. */
  fadeOut(then: () => void): void {
    const { currentTime, state } = this.node.context;
    this.node.gain.cancelScheduledValues(currentTime);
    this.node.gain.setTargetAtTime(0, currentTime, FADE_SECONDS / 3);
    // On a stopped context the fade would be heard when it next runs.
    if (state !== 'running') this.node.disconnect();
    setTimeout(then, SILENT_AFTER_MILLISECONDS);
    setTimeout(() => this.node.disconnect(), GONE_AFTER_MILLISECONDS);
  }
}
