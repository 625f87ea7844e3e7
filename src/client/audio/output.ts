import { gainOf } from '../../kit/cutscene/index.ts';

export type Bus = 'music' | 'effects' | 'voices';

/** From 0 to 1. */
export type Volumes = Readonly<Record<Bus, number>>;

export const SILENCE: Volumes = { music: 0, effects: 0, voices: 0 };

/** The ceiling leaves anything below this untouched. */
const LINEAR_LEVEL = 0.8;
const CEILING_LEVEL = 0.98;
/** A wave shaper sees only -1 to 1, so the signal is scaled down on its way in. */
const HEADROOM = 4;
const CURVE_POINTS = 4097;
/** What the compressor adds to quiet sound by itself. */
const MAKE_UP_DECIBELS = 3;
const DUCK_SECONDS = 0.04;
const RECOVER_SECONDS = 0.3;
const VOLUME_SECONDS = 0.03;

function ceilingCurve(): Float32Array<ArrayBuffer> {
  const room = CEILING_LEVEL - LINEAR_LEVEL;
  return Float32Array.from({ length: CURVE_POINTS }, (_, index) => {
    const level = ((index / (CURVE_POINTS - 1)) * 2 - 1) * HEADROOM;
    const over = Math.abs(level) - LINEAR_LEVEL;
    return over <= 0 ? level : Math.sign(level) * (LINEAR_LEVEL + room * Math.tanh(over / room));
  });
}

/** The buses and the way out: a compressor tames a pile-up, and a ceiling stops what it misses. */
export class Output {
  readonly context: BaseAudioContext;
  readonly buses: Readonly<Record<Bus, GainNode>>;
  /** For cutscenes. They go round the compressor, whose delay their clock would not know of. */
  readonly sceneBuses: Readonly<Record<'music' | 'effects', GainNode>>;
  /** All that is heard. */
  readonly master: AudioNode;
  readonly #duck: GainNode;
  #duckGain = 1;
  #duckUntilSeconds = 0;

  constructor(context: BaseAudioContext, volumes: Volumes) {
    this.context = context;
    const bus = (name: Bus): GainNode => new GainNode(context, { gain: volumes[name] ** 2 });
    this.buses = { music: bus('music'), effects: bus('effects'), voices: bus('voices') };
    this.sceneBuses = { music: bus('music'), effects: bus('effects') };
    this.master = new WaveShaperNode(context, { curve: ceilingCurve() });
    this.#duck = new GainNode(context);
    const compressor = new DynamicsCompressorNode(context, {
      threshold: -8,
      knee: 6,
      ratio: 12,
      attack: 0.002,
      release: 0.15,
    });
    this.buses.music.connect(this.#duck).connect(compressor);
    this.buses.effects.connect(compressor);
    this.buses.voices.connect(compressor);
    const ceiling = new GainNode(context, { gain: 1 / HEADROOM });
    compressor.connect(ceiling).connect(this.master).connect(context.destination);
    const makeUp = new GainNode(context, { gain: gainOf(MAKE_UP_DECIBELS) });
    for (const sceneBus of Object.values(this.sceneBuses)) sceneBus.connect(makeUp);
    makeUp.connect(ceiling);
  }

  /** Squared, so that equal steps sound about equal. */
  setVolumes(volumes: Volumes): void {
    const { currentTime } = this.context;
    for (const [name, { gain }] of [this.buses, this.sceneBuses].flatMap(
      Object.entries<GainNode>,
    )) {
      gain.setTargetAtTime(volumes[name as Bus] ** 2, currentTime, VOLUME_SECONDS);
    }
  }

  /** Dips the music for a while. Where dips overlap, the deepest and the longest hold. */
  duck(decibels: number, seconds: number): void {
    const now = this.context.currentTime;
    const earlier = now < this.#duckUntilSeconds ? this.#duckGain : 1;
    this.#duckGain = Math.min(earlier, gainOf(-decibels));
    this.#duckUntilSeconds = Math.max(this.#duckUntilSeconds, now + seconds);
    this.#duck.gain
      .cancelScheduledValues(now)
      .setTargetAtTime(this.#duckGain, now, DUCK_SECONDS)
      .setTargetAtTime(1, this.#duckUntilSeconds, RECOVER_SECONDS);
  }
}
