// Stacks the layers into one pose.
import type { LayerStatus } from '../machine/layer.ts';
import type { Channel } from './channels.ts';
import { type Mix, multiply, slerp } from './quaternions.ts';
import type { BoundLayer, BoundTrack, Rig } from './rig.ts';

export class Blender {
  readonly pose: Float64Array;
  readonly #rig: Rig;
  /** An override layer's clips mixed among themselves, with the weight so far of each channel. */
  readonly #mixed: Float64Array;
  readonly #weights: Float64Array;
  readonly #value: Float64Array;
  readonly #turn = new Float64Array(4);
  readonly #mix: Mix = { share: 0.5 };

  constructor(rig: Rig) {
    this.#rig = rig;
    this.pose = rig.rest.slice();
    this.#mixed = rig.rest.slice();
    this.#weights = new Float64Array(rig.rest.length);
    this.#value = new Float64Array(
      rig.channels.reduce((most, { size }) => Math.max(most, size), 4),
    );
  }

  blend(statuses: readonly LayerStatus[]): void {
    const { layers, rest } = this.#rig;
    this.pose.set(rest);
    for (let index = 0; index < layers.length; index++) {
      const status = statuses[index];
      if (status.weight === 0 || status.sampleCount === 0) continue;
      if (layers[index].isAdditive) this.#add(layers[index], status);
      else if (status.weight * status.samples[0].weight === 1) this.#replace(layers[index], status);
      else this.#override(layers[index], status);
    }
  }

  /** One clip at full weight, as in most frames, needs no mixing. */
  #replace({ channels, tracksByClip, isMasked }: BoundLayer, { samples }: LayerStatus): void {
    const { pose } = this;
    const { rest } = this.#rig;
    const tracks = tracksByClip.get(samples[0].clip) as readonly BoundTrack[];
    const hasUnkeyed = isMasked && tracks.length < channels.length;
    for (let index = 0; hasUnkeyed && index < channels.length; index++) {
      const { offset, size } = channels[index];
      for (let part = offset; part < offset + size; part++) pose[part] = rest[part];
    }
    for (let at = 0; at < tracks.length; at++)
      tracks[at].sampler.read(samples[0], pose, tracks[at].channel.offset);
  }

  #override({ channels, tracksByClip, isMasked }: BoundLayer, status: LayerStatus): void {
    const weights = this.#weights;
    const mix = this.#mix;
    let total = 0;
    for (let index = 0; index < status.sampleCount; index++) {
      const sample = status.samples[index];
      const tracks = tracksByClip.get(sample.clip) as readonly BoundTrack[];
      total += sample.weight;
      for (let at = 0; at < tracks.length; at++) {
        const { channel, sampler } = tracks[at];
        sampler.read(sample, this.#value);
        weights[channel.offset] += sample.weight;
        mix.share = sample.weight / weights[channel.offset];
        this.#move(channel, this.#mixed, this.#value, 0);
      }
    }
    for (let index = 0; index < channels.length; index++) {
      const channel = channels[index];
      const keyed = weights[channel.offset];
      weights[channel.offset] = 0;
      if (isMasked && keyed < total) {
        mix.share = 1 - keyed / total;
        this.#move(channel, this.#mixed, this.#rig.rest, channel.offset);
      }
      mix.share = status.weight * (isMasked ? total : keyed);
      if (mix.share > 0) this.#move(channel, this.pose, this.#mixed, channel.offset);
    }
  }

  #add({ tracksByClip }: BoundLayer, status: LayerStatus): void {
    const { pose } = this;
    const value = this.#value;
    for (let index = 0; index < status.sampleCount; index++) {
      const sample = status.samples[index];
      const tracks = tracksByClip.get(sample.clip) as readonly BoundTrack[];
      const share = sample.weight * status.weight;
      this.#mix.share = share;
      for (let at = 0; at < tracks.length; at++) {
        const { channel, sampler, reference } = tracks[at];
        const { property, offset, size } = channel;
        sampler.read(sample, this.#value);
        if (property === 'quaternion') {
          this.#addTurn(offset, reference);
          continue;
        }
        for (let part = 0; part < size; part++) {
          const change = share * (value[part] - reference[part]);
          const isFactor = property === 'scale' && reference[part] !== 0;
          pose[offset + part] += isFactor
            ? (pose[offset + part] * change) / reference[part]
            : change;
        }
      }
    }
  }

  /** Moves a channel of `target` towards the value at `from` in `source`, by the mix's share. */
  #move(channel: Channel, target: Float64Array, source: Float64Array, from: number): void {
    const { property, offset, size } = channel;
    const { share } = this.#mix;
    if (share >= 1) {
      for (let part = 0; part < size; part++) target[offset + part] = source[from + part];
    } else if (property === 'quaternion') {
      slerp(target, offset, source, from, this.#mix);
    } else {
      for (let part = 0; part < size; part++)
        target[offset + part] += (source[from + part] - target[offset + part]) * share;
    }
  }

  /** Turns the pose further, by a share of the turn from `reference` to the loaded value. */
  #addTurn(offset: number, reference: Float64Array): void {
    const turn = this.#turn;
    for (let part = 0; part < 4; part++) turn[part] = part < 3 ? -reference[part] : reference[part];
    multiply(turn, 0, this.#value);
    if (this.#mix.share < 1) {
      for (let part = 0; part < 4; part++) this.#value[part] = part < 3 ? 0 : 1;
      slerp(this.#value, 0, turn, 0, this.#mix);
    }
    multiply(this.pose, offset, this.#mix.share < 1 ? this.#value : turn);
  }
}
