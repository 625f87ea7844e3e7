import { gainOf } from '../../base/decibels/index.ts';

export type Bus = 'music' | 'effects' | 'voices';

/** Each bus's volume, from 0 to 1. */
export type Volumes = Readonly<Record<Bus, number>>;

export const SILENCE: Volumes = { music: 0, effects: 0, voices: 0 };

/** The soft clipper leaves samples below this level unchanged. */
const LINEAR_LEVEL = 0.8;
const CEILING_LEVEL = 0.98;
/** A wave shaper sees only -1 to 1, so the signal is scaled down on its way in. */
const HEADROOM = 4;
const CURVE_POINTS = 4097;
/**
 * The gain that the compressor adds to quiet sound. Cutscenes bypass it, and are given the same.
 */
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

/**
 * The buses and the final mix. A compressor lowers loud moments, and a soft clipper catches the
 * rest.
 */
export class Output {
  readonly context: BaseAudioContext;
  readonly buses: Readonly<Record<Bus, GainNode>>;
  /** Cutscenes' buses bypass the compressor, because its delay would put them out of sync. */
  readonly sceneBuses: Readonly<Record<'music' | 'effects', GainNode>>;
  /** The node that carries the final mix. */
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

  /** Each volume is squared, so that equal steps of a slider sound about equal. */
  setVolumes(volumes: Volumes): void {
    const { currentTime } = this.context;
    for (const [name, { gain }] of [this.buses, this.sceneBuses].flatMap(
      Object.entries<GainNode>,
    )) {
      gain.setTargetAtTime(volumes[name as Bus] ** 2, currentTime, VOLUME_SECONDS);
    }
  }

  /**
   * Lowers the music for a while. Where calls overlap, the lowest level and the latest end apply.
   */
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
