// Joins a rig up into one body. Riggers hang feet, hands and more from the root, and have them
// moved by constraints, which glTF cannot hold. Left so, they would stay behind when a limb turns.
import type { Animation, Document, mat4, Node, vec3 } from '@gltf-transform/core';
import { ClipWriter } from './clip-writer.ts';
import { placesOf } from './driver-bones.ts';
import { type Bones, LIMBS, SIDES, sided } from './driver-poser.ts';
import { distanceTo, isUnder, type NodeBounds, nearestNodeByBounds } from './node-bounds.ts';
import { nodesUnder, withAncestors, wordsOf } from './parts.ts';
import {
  applyPose,
  matrixWithin,
  type Pose,
  phasesOver,
  playAt,
  savePose,
  turnOf,
  worldPlace,
} from './pose.ts';
import { listed, type Note } from './report.ts';
import { boxAround, dot, lengthOf, mean, minus, product } from './space.ts';

/** 3ds Max's twist bones and a VRM's aim bones stand beside the bone that they turn with. */
const HELPER_NAME = /twist|\b(?:roll|aim)\b/;
/** As a share of the body's size. What is further from it than this is scenery. */
const FURTHEST_PIECE = 0.15;

export interface Rig {
  /** The node that holds the whole model. */
  readonly top: Node;
  readonly bones: Bones;
  readonly nodeBounds: NodeBounds;
  readonly pulling: ReadonlySet<Node>;
}

type Hang = (node: Node | undefined, parent: Node | undefined) => void;

/** Frees the legs from the spine, hangs the arms and head on it, and chains each limb. */
function joinLimbs({ bones, nodeBounds, pulling }: Rig, hang: Hang): void {
  const spine = bones.get('spine');
  const all = (...roles: string[]): Node[] => roles.flatMap((role) => bones.get(role) ?? []);
  for (const thigh of all(...sided('thigh')))
    if (isUnder(thigh, spine)) hang(thigh, spine?.getParentNode() ?? undefined);
  const upper = all('head', ...sided('upper_arm'));
  const trunk = (spine ? [spine, ...nodesUnder(spine)] : []).filter(
    (node) => !upper.some((limb) => isUnder(node, limb)),
  );
  for (const limb of upper)
    if (!isUnder(limb, spine))
      hang(limb, nearestNodeByBounds(nodeBounds, trunk, worldPlace(limb)) ?? spine);
  for (const limb of Object.values(LIMBS)) {
    for (const side of SIDES) {
      const chain = all(...limb.map((bone) => `${bone}_${side}`));
      for (const [index, bone] of chain.entries())
        if (!isUnder(bone, chain[index - 1])) hang(bone, chain[index - 1]);
      for (const [index, bone] of chain.slice(0, -1).entries()) {
        const gapTo = (node: Node): number => lengthOf(minus(worldPlace(node), worldPlace(bone)));
        for (const other of bone.getParentNode()?.listChildren() ?? []) {
          const isHelper =
            HELPER_NAME.test(wordsOf(other)) && gapTo(other) < gapTo(chain[index + 1]) * 0.15;
          if (isHelper && [other, ...nodesUnder(other)].some((node) => pulling.has(node)))
            hang(other, bone);
        }
      }
    }
  }
}

/** Whatever shows, and hangs from no bone of the body, goes with the part that it touches. */
function joinStrays({ top, bones, nodeBounds, pulling }: Rig, hang: Hang): void {
  const roles = [...bones].filter(([role]) => role !== 'root').map(([, node]) => node);
  const carriers = new Set(roles.flatMap(withAncestors));
  const hasAbove = (node: Node, tops: readonly (Node | undefined)[]): boolean =>
    withAncestors(node).some((each) => tops.includes(each));
  const body = [...nodeBounds.keys()].filter((node) => carriers.has(node) || hasAbove(node, roles));
  if (body.length === 0) return;
  const limbs = [...sided('upper_arm'), ...sided('thigh')].map((role) => bones.get(role));
  const trunk = body.filter((node) => !hasAbove(node, limbs));
  const size = Math.max(...boxAround(body.flatMap((node) => nodeBounds.get(node) ?? [])).size);
  const shoulders = placesOf(bones, ...sided('upper_arm'));
  const shareAlong = (point: vec3, from: vec3, to: vec3): number =>
    dot(minus(point, from), minus(to, from)) / lengthOf(minus(to, from)) ** 2;
  const head = bones.get('head');

  function partAt(point: vec3): Node | undefined {
    // A plinth lies between the feet, and belongs to neither.
    const isCentral =
      Math.abs(shareAlong(point, shoulders[0], shoulders[shoulders.length - 1]) - 0.5) < 0.05;
    const part = nearestNodeByBounds(nodeBounds, isCentral ? trunk : body, point);
    const box = part && nodeBounds.get(part);
    if (!box || distanceTo(box, point) > size * FURTHEST_PIECE) return undefined;
    // A jaw is as near to the neck as to the skull.
    const isFace =
      head && isUnder(head, part) && shareAlong(point, mean(shoulders), worldPlace(head)) > 0.5;
    return isFace ? head : part;
  }

  const waiting = top.listChildren();
  for (const node of waiting) {
    if (roles.includes(node)) continue;
    const point = pulling.has(node) ? worldPlace(node) : nodeBounds.get(node)?.centre;
    const part = point && !carriers.has(node) ? partAt(point) : undefined;
    if (part) hang(node, part);
    else waiting.push(...node.listChildren());
  }
}

/**
 * The model must be in a pose in which its pieces meet, and stays in it. `saved` is the pose that
 * its clips play on, which comes back as `rest`. Only the clips that are given, with their lengths,
 * are kept right.
 */
export function joinUp(
  document: Document,
  rig: Rig,
  saved: Pose,
  clips: ReadonlyMap<Animation, number>,
): { rest: Pose; notes: Note[] } {
  const oldParents = new Map<Node, Node>();
  const hang: Hang = (node, parent) => {
    if (!node || !parent || isUnder(parent, node)) return;
    // What is hidden by a scale of zero has no turn to keep.
    if ([node, parent].some((each) => each.getWorldScale().includes(0))) return;
    if (!oldParents.has(node)) oldParents.set(node, node.getParentNode() as Node);
    parent.addChild(node.setMatrix(matrixWithin(parent.getWorldMatrix(), node.getWorldMatrix())));
  };
  joinLimbs(rig, hang);
  joinStrays(rig, hang);
  if (oldParents.size === 0) return { rest: saved, notes: [] };

  // This names the joint that all the others hang from, which may no longer be so.
  for (const skin of document.getRoot().listSkins()) skin.setSkeleton(null);
  const after = savePose(saved.keys());
  const oldLineOf = (node: Node | null): Node[] =>
    node ? [node, ...oldLineOf(oldParents.get(node) ?? node.getParentNode())] : [];
  const oldMatrixOf = (node: Node | null): mat4 =>
    oldLineOf(node)
      .map((each) => each.getMatrix())
      .reduce((inner, outer) => product(outer, inner));
  for (const [clip, seconds] of clips) {
    const keyed = new Set(clip.listChannels().map((channel) => channel.getTargetNode()));
    // A piece that the clip leaves alone just follows its new parent.
    const turned = [...oldParents.keys()].filter((node) => {
      const shared = oldLineOf(node.getParentNode());
      return oldLineOf(node).some((each) => keyed.has(each) && !shared.includes(each));
    });
    applyPose(saved);
    const frames = phasesOver(seconds).map((phase) => {
      playAt(clip, phase * seconds);
      return turned.map((node) =>
        turnOf(matrixWithin(oldMatrixOf(node.getParentNode()), oldMatrixOf(node))),
      );
    });
    // A moved node keeps only its turn, since its place is now at the end of its parent.
    for (const channel of clip.listChannels())
      if (oldParents.has(channel.getTargetNode() as Node)) channel.dispose();
    const writer = new ClipWriter(document, clip.getName(), seconds);
    for (const [index, node] of turned.entries())
      writer.add(
        node,
        'rotation',
        frames.map((frame) => frame[index]),
      );
  }
  applyPose(after);
  const names = listed([...oldParents.keys()].map((node) => node.getName()));
  const message = `joined to the limb or the trunk that each belongs to: ${names}`;
  return {
    rest: new Map([...saved, ...savePose(oldParents.keys())]),
    notes: [{ kind: 'changed', topic: 'bones', message }],
  };
}
