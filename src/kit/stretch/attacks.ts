import { Bursts } from './bursts.ts';
import { Edges } from './edges.ts';
import { BAND_COUNT, Envelope } from './envelope.ts';
import type { Fft } from './fft.ts';
import type { Sizes } from './sizes.ts';
import type { SourceRing } from './source-ring.ts';

const SECONDS = {
  /**
   * The quiet start of an attack, which is left out when the attack is compared with what came
   * before.
   */
  foot: 0.002,
  /** An attack is near its full strength within this. */
  rise: 0.005,
  /** A burst has died away within this, and its faint tail within twice this. */
  burst: 0.01,
  /** Pulses that come closer than this are the periods of a note, if they last. */
  period: 0.02,
  /** The same for pulses that only the higher bands show, such as the corners of a bass sawtooth. */
  longPeriod: 0.036,
  /** How long pulses must last to be a note. */
  note: 0.16,
};

/** Thresholds, each a ratio of two powers. */
const RATIOS = {
  /** A block this much stronger than the recent past is examined. */
  rising: 2,
  burst: 4,
  onset: 10,
  /** A block this much stronger than all that soon follows is the end of a sound. */
  release: 20,
  /** A rise that goes on to grow by this much is a swell, and not an attack. */
  swell: 2,
  /** A burst is still sounding while it is this much stronger than the recent past. */
  lingering: 1.5,
  /** A burst ends at `diedAway` below its peak, and its tail at `inaudible` below it. */
  diedAway: 300,
  inaudible: 100_000,
  /** An attack's foot begins this far below its peak. */
  foot: 1000,
  /** A later pulse is like an earlier one unless it is this much weaker. */
  alike: 8,
  /** Close pulses are heard as clicks if they are this much stronger than the recent past. */
  click: 30,
  /** The first difference has this share of the sound's power at about 1.3 kHz. */
  high: 0.03,
  /**
   * The ratio of the two steps between the bands' powers is 1 for a pure tone and 1.5 for an
   * impulse. Under this, a sound is narrow in frequency.
   */
  narrow: 1.25,
};

/** The power of a block at about -90 dB. */
const SILENCE = 1e-8;
/** A low note is quiet for a block or two wherever it crosses zero. */
const QUIET_BLOCKS = 3;

/**
 * Scans ahead in the source for transients, which stretching would smear. It moves clicks out into
 * `bursts`, and lists the abrupt starts and ends of longer sounds in `edges`.
 */
export class AttackFinder {
  readonly bursts: Bursts;
  readonly edges = new Edges();
  readonly #sourceRing: SourceRing;
  readonly #envelope: Envelope;
  readonly #blocks: typeof SECONDS;
  readonly #pastFrames: number;
  #block = 0;
  #measuredBlock = 0;
  #lastBurstEnd = 0;
  // Scratch arrays, with one power for each band.
  readonly #past = new Float64Array(BAND_COUNT);
  readonly #peak = new Float64Array(BAND_COUNT);
  readonly #other = new Float64Array(BAND_COUNT);
  readonly #lastBurstPeak = new Float64Array(BAND_COUNT);

  constructor(sourceRing: SourceRing, fft: Fft, sizes: Sizes) {
    this.#sourceRing = sourceRing;
    this.#envelope = new Envelope(sourceRing, sizes);
    this.bursts = new Bursts(sourceRing, fft, sizes);
    const blocks = { ...SECONDS };
    for (const name of Object.keys(SECONDS) as (keyof typeof SECONDS)[]) {
      blocks[name] = this.#envelope.blocksIn(SECONDS[name]);
    }
    this.#blocks = blocks;
    this.#pastFrames = 2 * sizes.grain;
  }

  /** Restarts the source's ring buffer, far enough back to search from this frame. */
  restart(frame: number): void {
    const { blockFrames } = this.#envelope;
    this.#sourceRing.restart(frame - this.#pastFrames);
    this.#block = Math.floor(frame / blockFrames);
    this.#measuredBlock = this.#block - this.#blocks.longPeriod - this.#blocks.foot;
    this.#lastBurstEnd = this.#measuredBlock;
    this.#lastBurstPeak.fill(0);
    this.bursts.count = 0;
    this.edges.count = 0;
  }

  /** Scans up to a frame. Before that frame, the ring's `body` and both lists are then final. */
  searchTo(frame: number): void {
    const envelope = this.#envelope;
    const { foot, note, longPeriod } = this.#blocks;
    const endBlock = Math.ceil(frame / envelope.blockFrames) + foot + 1;
    const neededBlock = endBlock + note + longPeriod;
    if (neededBlock > this.#measuredBlock) {
      this.#sourceRing.readTo(neededBlock * envelope.blockFrames);
      envelope.measure(this.#measuredBlock, neededBlock);
      this.#measuredBlock = neededBlock;
    }
    for (; this.#block < endBlock; this.#block++) {
      if (this.#isRising()) this.#examineRise();
      if (this.#isLastSound()) this.#examineFall();
    }
  }

  #isRising(): boolean {
    const { bands, mask } = this.#envelope;
    const { foot, period, longPeriod } = this.#blocks;
    const block = this.#block;
    for (let band = 0; band < BAND_COUNT; band++) {
      const powers = bands[band];
      const limit = powers[block & mask] / RATIOS.rising;
      if (limit < SILENCE) continue;
      const first = block - foot - (band === 0 ? period : longPeriod);
      let past = block - foot - 1;
      while (past >= first && powers[past & mask] < limit) past--;
      if (past < first) return true;
    }
    return false;
  }

  #isLastSound(): boolean {
    const { bands, mask } = this.#envelope;
    const block = this.#block;
    const limit = bands[0][block & mask] / RATIOS.release;
    if (limit < SILENCE) return false;
    for (let later = block + 2; later < block + this.#blocks.period; later++) {
      if (bands[0][later & mask] > limit) return false;
    }
    return true;
  }

  #examineFall(): void {
    const envelope = this.#envelope;
    const { rise, period } = this.#blocks;
    const block = this.#block;
    envelope.peaks(block - rise, block + 1, this.#peak);
    envelope.peaks(block - period, block + 1, this.#past);
    if (this.#past[0] > RATIOS.swell * this.#peak[0]) return;
    if (block - this.#lastBurstEnd < period) return;
    this.edges.add((block + 1) * envelope.blockFrames, false);
    this.#block += 1;
  }

  #examineRise(): void {
    const envelope = this.#envelope;
    const { foot, rise, period, longPeriod } = this.#blocks;
    const block = this.#block;
    const past = this.#past;
    const peak = this.#peak;
    envelope.peaks(block - foot - longPeriod, block - foot, past);
    envelope.peaks(block - foot - period, block - foot, this.#other);
    past[0] = this.#other[0];
    envelope.peaks(block, block + rise, peak);
    let band = 0;
    for (let other = 1; other < BAND_COUNT; other++) {
      const isClearer = peak[other] * (past[band] + SILENCE) > peak[band] * (past[other] + SILENCE);
      if (isClearer) band = other;
    }
    const power = envelope.bands[band][block & envelope.mask];
    const floor = past[band] + SILENCE;
    if (peak[band] < RATIOS.burst * floor || power < RATIOS.rising * floor) return;
    if (power * RATIOS.foot < peak[band]) return;
    const followsBurst = block - this.#lastBurstEnd < period;
    if (followsBurst && peak[band] * RATIOS.diedAway < 2 * this.#lastBurstPeak[band]) return;

    // A sound that is cut off clicks, but that is its release.
    envelope.peaks(block + foot, block + period, this.#other);
    if (this.#other[0] * RATIOS.release < past[0] && peak[0] < RATIOS.rising * past[0]) return;

    const quietBlock = this.#findQuiet();
    if (quietBlock > block && !this.#startsNote(band, quietBlock)) {
      this.#liftBurst(band, quietBlock);
    } else if (peak[band] >= RATIOS.onset * floor) {
      this.#markOnset(band);
    }
  }

  /** Where the sound that rises at this block has died away, or this block if it lasts. */
  #findQuiet(): number {
    const { bands, mask } = this.#envelope;
    const first = this.#block;
    const loudest = this.#other.fill(0);
    let quietCount = 0;
    for (let block = first; block < first + this.#blocks.burst + QUIET_BLOCKS; block++) {
      quietCount++;
      for (let band = 0; band < BAND_COUNT; band++) {
        const power = bands[band][block & mask];
        loudest[band] = Math.max(loudest[band], power);
        const isOverPast = power > RATIOS.lingering * this.#past[band];
        if (isOverPast && power * RATIOS.diedAway > loudest[band]) quietCount = 0;
      }
      if (quietCount === QUIET_BLOCKS) return block + 1 - QUIET_BLOCKS;
    }
    return first;
  }

  /**
   * Whether the pulse at this block is the first period of a note. It is if a like one follows soon,
   * unless they are a short run of clicks with silence between them.
   */
  #startsNote(band: number, quietBlock: number): boolean {
    const { bands, mask } = this.#envelope;
    const { burst, period, longPeriod, note } = this.#blocks;
    const peak = this.#peak[band];
    const past = this.#past[band];
    const standsOut = this.#peak[0] > RATIOS.rising * this.#past[0];
    const mayBeClicks = standsOut && peak > RATIOS.click * past;
    const loud = Math.max(peak / RATIOS.alike, RATIOS.rising * past);
    const quiet = Math.max(peak / RATIOS.diedAway, RATIOS.lingering * past);
    const longestGap = standsOut ? period : longPeriod;
    let lastLoud = this.#block;
    let lastLull = quietBlock;
    let quietCount = 0;
    for (let block = quietBlock; block - lastLoud <= longestGap; block++) {
      const power = bands[band][block & mask];
      quietCount = power > quiet ? 0 : quietCount + 1;
      if (quietCount >= QUIET_BLOCKS) lastLull = block;
      if (power < loud) continue;
      if (!mayBeClicks || block - lastLull > burst) return true;
      if (block - this.#block >= note) return !this.#isPip();
      lastLoud = block;
    }
    return false;
  }

  /**
   * Whether the rise is a narrow band of high frequencies. A run of those has no fundamental, so
   * however long it lasts it is a rattle. For one frequency, the bands' powers are in equal ratios.
   */
  #isPip(): boolean {
    const plain = this.#peak[0] - this.#past[0];
    const once = this.#peak[1];
    const twice = this.#peak[2];
    return once > RATIOS.high * plain && twice * plain < RATIOS.narrow * once * once;
  }

  #liftBurst(band: number, quietBlock: number): void {
    const envelope = this.#envelope;
    const { mask, blockFrames } = envelope;
    const powers = envelope.bands[band];
    const { foot, burst } = this.#blocks;
    const peak = this.#peak[band];
    const faint = Math.max(this.#past[band], peak / RATIOS.inaudible);
    let start = this.#block - 1;
    while (start > this.#block - foot && powers[start & mask] > faint) start--;
    start = Math.max(start, this.#lastBurstEnd);
    // The tail ends where it is lost in the background, or else in the lull before the next sound.
    let last = quietBlock;
    for (let block = last + 1; block < start + 2 * burst && powers[last & mask] > faint; block++) {
      if (powers[block & mask] * RATIOS.diedAway > 2 * peak) break;
      if (powers[block & mask] < powers[last & mask]) last = block;
    }
    this.bursts.lift(start * blockFrames, (last + 1) * blockFrames, blockFrames);
    envelope.measure(start, last + 2);
    this.#lastBurstEnd = last + 1;
    this.#lastBurstPeak.set(this.#peak);
    this.#block = last;
  }

  #markOnset(band: number): void {
    const envelope = this.#envelope;
    const { foot, rise, period } = this.#blocks;
    const block = this.#block;
    const peak = this.#peak[band];
    envelope.peaks(block, block + period, this.#other);
    if (this.#other[band] > RATIOS.swell * peak) return;
    this.#other[band] = Math.max(4 * this.#past[band], peak / RATIOS.foot);
    const frame = envelope.firstFrameOver(block - 1, band, this.#other);
    this.edges.add(frame, true);
    this.#block += foot + rise;
  }
}
