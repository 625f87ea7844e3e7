// Samples the nodes' own animations into even keys.
import {
  type AnimationSampler,
  type Document,
  MathUtils,
  type mat4,
  type Node,
  type vec3,
  type vec4,
} from '@gltf-transform/core';
import { clamp, lerp } from '../../../base/math/index.ts';
import type { MeshAnimation } from '../../track/index.ts';
import { IDENTITY, keyOfMatrix, multiply } from './matrix.ts';

const KEYS_PER_SECOND = 30;
const MOST_KEYS = 9000;
/** This limits the keys of all nodes together. Past it, each node gets fewer. */
const MOST_KEYS_IN_ALL = 600_000;

type Channels = Partial<Record<'translation' | 'rotation', AnimationSampler>>;

const timesOf = (sampler: AnimationSampler): ArrayLike<number> =>
  sampler.getInput()?.getArray() ?? [];
const endOf = (sampler: AnimationSampler): number =>
  timesOf(sampler)[timesOf(sampler).length - 1] ?? 0;

function keyBefore(times: ArrayLike<number>, seconds: number): number {
  let [low, high] = [0, times.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle] <= seconds) low = middle;
    else high = middle;
  }
  return low;
}

function sample(sampler: AnimationSampler, seconds: number): number[] {
  const times = timesOf(sampler);
  const from = keyBefore(times, seconds);
  const to = Math.min(from + 1, times.length - 1);
  const span = times[to] - times[from];
  const share = span > 0 ? clamp((seconds - times[from]) / span, 0, 1) : 0;
  const element = (index: number): number[] => sampler.getOutput()?.getElement(index, []) ?? [];
  const kind = sampler.getInterpolation();
  if (kind === 'STEP') return element(share < 1 ? from : to);
  if (kind === 'CUBICSPLINE') {
    // Each key is a tangent in, a value and a tangent out.
    const [a, out, into, b] = [3 * from + 1, 3 * from + 2, 3 * to, 3 * to + 1].map(element);
    const rest = 1 - share;
    return a.map(
      (_, part) =>
        lerp(a[part], b[part], share * share * (3 - 2 * share)) +
        span * share * rest * (out[part] * rest - into[part] * share),
    );
  }
  const [a, b] = [element(from), element(to)];
  // Two quaternions of opposite signs are the same turn.
  const isLongWay = a.length === 4 && a.reduce((sum, part, at) => sum + part * b[at], 0) < 0;
  return a.map((part, at) => lerp(part, isLongWay ? -b[at] : b[at], share));
}

function localMatrix(node: Node, channels: Channels | undefined, seconds: number): mat4 {
  if (!channels) return node.getMatrix();
  const translation = channels.translation
    ? sample(channels.translation, seconds)
    : node.getTranslation();
  const rotation = channels.rotation ? sample(channels.rotation, seconds) : node.getRotation();
  const size = Math.sqrt(rotation.reduce((sum, part) => sum + part * part, 0)) || 1;
  const unit = rotation.map((part) => part / size) as vec4;
  return MathUtils.compose(translation as vec3, unit, node.getScale(), [...IDENTITY]);
}

/** Only moves and turns are kept. Where several clips move a node, the first is used. */
export function bakeAnimations(document: Document, nodes: readonly Node[]): MeshAnimation[] {
  const moved = new Map<Node, Channels>();
  for (const channel of document
    .getRoot()
    .listAnimations()
    .flatMap((clip) => clip.listChannels())) {
    const [node, path, sampler] = [
      channel.getTargetNode(),
      channel.getTargetPath(),
      channel.getSampler(),
    ];
    if (!node || !sampler || (path !== 'translation' && path !== 'rotation') || endOf(sampler) <= 0)
      continue;
    moved.set(node, { [path]: sampler, ...moved.get(node) });
  }
  const lineageOf = (node: Node | null): Node[] =>
    node ? [...lineageOf(node.getParentNode()), node] : [];
  return nodes.flatMap((node, index) => {
    if (!moved.has(node)) return [];
    const lineage = lineageOf(node);
    const samplers = lineage.flatMap((each) => Object.values(moved.get(each) ?? {}));
    const seconds = Math.max(...samplers.map(endOf));
    const most = Math.min(MOST_KEYS, Math.floor(MOST_KEYS_IN_ALL / moved.size));
    const spans = clamp(Math.ceil(seconds * KEYS_PER_SECOND), 1, most);
    const keys = Array.from({ length: spans + 1 }, (_, key) =>
      keyOfMatrix(
        lineage
          .map((each) => localMatrix(each, moved.get(each), (seconds * key) / spans))
          .reduce(multiply),
      ),
    );
    // Blender writes a track for a node that it has only been told to hold still.
    const isStill = keys.every((key) =>
      key.every((value, at) => Math.abs(value - keys[0][at]) < 1e-4),
    );
    return isStill ? [] : [{ node: index, seconds, keys: Float32Array.from(keys.flat()) }];
  });
}
