// A driver's clips move only the upper body, so that the hips and legs stay in the seat.
import type { Node } from '@gltf-transform/core';
import type { Bones } from './driver-poser.ts';
import { withAncestors } from './parts.ts';
import { applyPose, savePose } from './pose.ts';

/** Returns the hips, the legs, their ancestors, and any node outside the trunk, arms and head. */
function lowerBody(nodes: readonly Node[], bones: Bones): Node[] {
  const legs = [bones.get('thigh_left'), bones.get('thigh_right')];
  const upper = ['spine', 'head', 'upper_arm_left', 'upper_arm_right'].map((role) =>
    bones.get(role),
  );
  const carriers = legs.flatMap((leg) => withAncestors(leg ?? null));
  return nodes.filter((node) => {
    const line = withAncestors(node);
    const isAbove = line.some((each) => upper.includes(each));
    return !isAbove || carriers.includes(node) || line.some((each) => legs.includes(each));
  });
}

/** Returns a function that puts the lower body and the base of the spine back where they are now. */
export function saveLowerBody(nodes: readonly Node[], bones: Bones): () => void {
  const legs = savePose(lowerBody(nodes, bones));
  const spine = bones.get('spine');
  const waist = spine?.getTranslation();
  return () => {
    applyPose(legs);
    if (waist) spine?.setTranslation(waist);
  };
}
