// Scripts that run in a page before it loads, so that a test can hear it.

/** Notes each buffer that starts in `window.started`. The context stays a real one. */
export function noteStarts() {
  window.started = [];
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    const { buffer, loop, playbackRate } = this;
    window.started.push({
      frames: buffer.length,
      seconds: buffer.duration / playbackRate.value,
      loop,
      channels: buffer.numberOfChannels,
    });
    return start.apply(this, args);
  };
}

/** Counts the sounds that the game's workers have yet to make, in `window.unanswered`. */
export function countWorkerJobs() {
  window.unanswered = 0;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => data?.stem && window.unanswered--);
    }
    postMessage(...args) {
      if (args[0]?.stem) window.unanswered++;
      super.postMessage(...args);
    }
  };
}

/**
 * Gives the page a context that renders to memory, in step with hand-turned frames.
 * `window.listen(seconds)` plays on, and `window.recording()` ends it and gives both channels.
 */
export function recordOffline() {
  const [RATE, FRAME_SAMPLES, MOST_SECONDS] = [24_000, 768, 150];
  let context;
  let rendered;
  window.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(2, RATE * MOST_SECONDS, RATE);
      context = this;
    }
    get state() {
      return 'running';
    }
  };
  window.listen = async (seconds) => {
    for (let frame = 0; frame < (seconds * RATE) / FRAME_SAMPLES; frame++) {
      window.crank((FRAME_SAMPLES / RATE) * 1000);
      do await new Promise((resolve) => scheduler.postTask(resolve));
      while (window.unanswered > 0);
      const reached = context.suspend(context.currentTime + (FRAME_SAMPLES - 1) / RATE);
      if (rendered) context.resume();
      else rendered = context.startRendering();
      await reached;
    }
  };
  window.recording = async () => {
    const length = Math.round(context.currentTime * RATE);
    context.resume();
    const buffer = await rendered;
    return [0, 1].map((channel) => buffer.getChannelData(channel).subarray(0, length));
  };
}

/** `window.loudestHertz()` gives the strongest note that reaches the loudspeakers now, if there is one. */
export function listenAtSpeakers() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof AudioDestinationNode && this.context instanceof AudioContext) {
      const analyser = new AnalyserNode(this.context, { fftSize: 8192, smoothingTimeConstant: 0 });
      connect.call(this, analyser);
      window.loudestHertz = () => {
        const decibels = new Float32Array(analyser.frequencyBinCount);
        analyser.getFloatFrequencyData(decibels);
        const most = Math.max(...decibels);
        return most > -50 && (decibels.indexOf(most) * this.context.sampleRate) / 8192;
      };
    }
    return connect.call(this, target, ...rest);
  };
}
