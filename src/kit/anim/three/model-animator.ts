import type { Controller } from '../format.ts';
import { Animator } from '../machine/animator.ts';
import { Blender } from './blender.ts';
import { writePose } from './channels.ts';
import { buildRig, type Rig } from './rig.ts';
import { type SceneClip, SceneIndex, type SceneNode } from './scene.ts';

/** An animator that poses a three.js model. The pose in which it finds the model is its rest. */
export class ModelAnimator<Node extends SceneNode = SceneNode> extends Animator {
  readonly #rig: Rig;
  readonly #blender: Blender;
  readonly #bones: ReadonlyMap<string, SceneNode | undefined>;

  constructor(controller: Controller, root: Node, clips: readonly SceneClip[]) {
    super(controller);
    const scene = new SceneIndex(root);
    this.#rig = buildRig(controller, scene, clips);
    this.#blender = new Blender(this.#rig);
    const bones = Object.entries(controller.bones);
    this.#bones = new Map(bones.map(([bone, name]) => [bone, scene.nodes[scene.findBone(name)]]));
  }

  /** Tracks that it does not play: their node is absent, or they key no transform or morph. */
  get ignoredTracks(): readonly string[] {
    return this.#rig.ignoredTracks;
  }

  /** The model's node for one of the template's bones, such as `hand_right`. */
  bone(name: string): BaseNode<Node> | undefined {
    return this.#bones.get(name) as BaseNode<Node> | undefined;
  }

  override update(seconds: number): readonly string[] {
    const events = super.update(seconds);
    this.#blender.blend(this.layers);
    writePose(this.#rig.channels, this.#blender.pose);
    return events;
  }

  /** Also puts the model back at rest, ready for another animator or for the next `update`. */
  override reset(): void {
    super.reset();
    writePose(this.#rig.channels, this.#rig.rest);
  }
}

/** `Object3D`, whichever kind of it the root is. */
type BaseNode<Node extends SceneNode> = Node['children'][number];
