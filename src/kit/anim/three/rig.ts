// Ties a controller's layers to a model's nodes and tracks, once, so that a frame looks nothing up.
import { InputError } from '../../../base/text/index.ts';
import type { Controller } from '../format.ts';
import { entryOf, type Layer } from '../graph.ts';
import { clipOfSlot } from '../machine/compile.ts';
import { suggest } from '../nearest.ts';
import { type Channel, isProperty, readProperty } from './channels.ts';
import { Sampler } from './sampler.ts';
import type { SceneClip, SceneIndex, SceneTrack } from './scene.ts';

export interface BoundTrack {
  readonly channel: Channel;
  readonly sampler: Sampler;
  /** The value that an additive layer subtracts from this track. */
  readonly reference: Float64Array;
}

export interface BoundLayer {
  readonly isAdditive: boolean;
  /** Within a mask, what the layer's clips do not key goes to rest, not to the layers below. */
  readonly isMasked: boolean;
  /** Every channel that the layer can change. */
  readonly channels: readonly Channel[];
  readonly tracksByClip: ReadonlyMap<string, readonly BoundTrack[]>;
}

export interface Rig {
  readonly channels: readonly Channel[];
  readonly rest: Float64Array;
  readonly layers: readonly BoundLayer[];
  readonly ignoredTracks: readonly string[];
}

/** A key holds one value, or for a cubic spline a value between two tangents. */
function fits({ times, values }: SceneTrack, { size }: Channel): boolean {
  return [1, 3].includes(values.length / (times.length * size));
}

function clipNamesOf({ states }: Layer, controller: Controller): Set<string> {
  const slots = states.flatMap(({ clip, blend }) => blend?.points.map((at) => at.clip) ?? [clip]);
  return new Set(slots.flatMap((slot) => clipOfSlot(controller, slot)?.name ?? []));
}

export function buildRig(
  controller: Controller,
  scene: SceneIndex,
  clips: readonly SceneClip[],
): Rig {
  const channels = new Map<string, Channel>();
  const rest: number[] = [];
  const ignoredTracks = new Set<string>();

  const refuse = (kind: string, name: string, names: string[]): never => {
    throw new InputError(
      `the model has no ${kind} "${name}" (${suggest(name, names)}); generate the controller "${controller.id}" again`,
    );
  };

  function channelOf({ name }: SceneTrack): Channel | undefined {
    const dot = name.lastIndexOf('.');
    const property = name.slice(dot + 1);
    const target = name.slice(0, dot).replace(/^.*\.bones\[(.*)\]$/, '$1');
    const nodeIndex = scene.findTarget(target);
    if (nodeIndex < 0 || !isProperty(property)) return undefined;
    const key = `${nodeIndex}.${property}`;
    if (!channels.has(key)) {
      const node = scene.nodes[nodeIndex];
      const values = readProperty(node, property);
      channels.set(key, { node, nodeIndex, property, offset: rest.length, size: values.length });
      rest.push(...values);
    }
    return channels.get(key);
  }

  function bindClip(name: string, layer: Layer, covered: boolean[] | undefined): BoundTrack[] {
    const names = clips.map((clip) => clip.name);
    const { tracks } = clips[names.indexOf(name)] ?? refuse('clip', name, names);
    // By channel, so that of two tracks for one property the last counts.
    const bound = new Map<Channel, BoundTrack>();
    for (const track of tracks) {
      const channel = channelOf(track);
      if (channel && covered && !covered[channel.nodeIndex]) continue;
      if (!channel || !fits(track, channel)) {
        ignoredTracks.add(track.name);
        continue;
      }
      const { property, offset, size } = channel;
      const sampler = new Sampler(track, size, property === 'quaternion');
      const reference = new Float64Array(rest.slice(offset, offset + size));
      if (layer.relativeTo === 'start') sampler.read({ seconds: 0 }, reference);
      bound.set(channel, { channel, sampler, reference });
    }
    return [...bound.values()];
  }

  const drafts = controller.layers.map((layer) => {
    const mask = entryOf(controller.masks, layer.mask ?? '');
    const nodeNames = scene.nodes.map(({ name }) => name);
    const covered = mask && scene.cover(mask, (bone) => refuse('node', bone, nodeNames));
    const names = [...clipNamesOf(layer, controller)];
    const tracksByClip = new Map(names.map((name) => [name, bindClip(name, layer, covered)]));
    return { isAdditive: layer.mode === 'additive', covered, tracksByClip };
  });

  const all = [...channels.values()];
  const layers = drafts.map(({ isAdditive, covered, tracksByClip }) => ({
    isAdditive,
    isMasked: covered !== undefined,
    tracksByClip,
    channels: covered
      ? all.filter(({ nodeIndex }) => covered[nodeIndex])
      : [...new Set([...tracksByClip.values()].flat().map(({ channel }) => channel))],
  }));
  return {
    channels: all,
    rest: Float64Array.from(rest),
    layers,
    ignoredTracks: [...ignoredTracks],
  };
}
