const FADE_SECONDS = 0.01;
const SILENT_AFTER_MILLISECONDS = 200;

/** Lets sound in and out part-way through it, without a click. */
export class Gate {
  readonly node: GainNode;

  constructor(destination: AudioNode) {
    this.node = new GainNode(destination.context, { gain: 0 });
    this.node.connect(destination);
  }

  open(contextSeconds: number, isSharp: boolean): void {
    if (isSharp) this.node.gain.setValueAtTime(1, contextSeconds);
    else this.node.gain.setTargetAtTime(1, contextSeconds, FADE_SECONDS / 3);
  }

  /** `then` runs once it is silent. */
  shut(then: () => void): void {
    const { currentTime, state } = this.node.context;
    this.node.gain.cancelScheduledValues(currentTime).setTargetAtTime(0, currentTime, FADE_SECONDS);
    // On a stopped context the fade would be heard when it next runs.
    if (state !== 'running') this.node.disconnect();
    setTimeout(() => {
      this.node.disconnect();
      then();
    }, SILENT_AFTER_MILLISECONDS);
  }
}
