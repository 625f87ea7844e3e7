import type { Animation, Document } from '@gltf-transform/core';
import { clipNameOf, type ModelDescription, roleIn } from '../generate/model.ts';
import { readShape } from './skeleton-shape.ts';

function secondsOf(animation: Animation): number {
  const ends = animation.listSamplers().map((sampler) => sampler.getInput()?.getMax([0])[0] ?? 0);
  return ends.filter(Number.isFinite).reduce((longest, end) => Math.max(longest, end), 0);
}

/** The nodes are in the order of `listNodes()`. One that no scene shows is left nameless. */
export function describeDocument(document: Document): ModelDescription {
  const root = document.getRoot();
  const nodes = root.listNodes();
  const indices = new Map(nodes.map((node, index) => [node, index]));
  const joints = new Set(root.listSkins().flatMap((skin) => skin.listJoints()));
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const shown = new Set(scene?.listChildren() ?? nodes);
  for (const node of shown) for (const child of node.listChildren()) shown.add(child);
  const shape = readShape([...shown]);
  return {
    nodes: nodes.map((node) => ({
      name: shown.has(node) ? node.getName() : '',
      parent: indices.get(node.getParentNode() as typeof node) ?? -1,
      isJoint: joints.has(node),
      isSkinnedMesh: node.getSkin() !== null,
      role: shown.has(node) ? roleIn(node.getExtras()) : undefined,
      likelyRole: shape.get(node),
    })),
    clips: root.listAnimations().map((animation, index) => ({
      name: clipNameOf(animation, index),
      seconds: secondsOf(animation),
    })),
  };
}
