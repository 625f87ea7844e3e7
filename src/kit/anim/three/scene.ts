// The few parts of three.js that the animator uses. Nothing is imported, so it works with the
// user's own copy.
import type { Mask } from '../format.ts';
import { type ModelDescription, type NodeDescription, roleIn } from '../generate/model.ts';

interface Vector {
  x: number;
  y: number;
  z: number;
}

/** An `Object3D`. */
export interface SceneNode {
  readonly name: string;
  readonly uuid: string;
  readonly userData: { readonly name?: unknown };
  readonly children: readonly SceneNode[];
  readonly position: Vector;
  readonly scale: Vector;
  readonly quaternion: Readonly<Vector> & {
    readonly w: number;
    set(x: number, y: number, z: number, w: number): unknown;
  };
  readonly isBone?: boolean;
  readonly isSkinnedMesh?: boolean;
  readonly morphTargetInfluences?: number[] | undefined;
}

export interface Interpolant {
  evaluate(seconds: number): ArrayLike<number>;
}

/** A `KeyframeTrack`. */
export interface SceneTrack {
  readonly name: string;
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
  getInterpolation(): number | undefined;
  /** Every track has it, but three's type declarations leave it out. */
  createInterpolant?(): Interpolant;
}

/** An `AnimationClip`. */
export interface SceneClip {
  readonly name: string;
  readonly duration: number;
  readonly tracks: readonly SceneTrack[];
}

/** GLTFLoader rewrites `name` for its tracks' sake, and keeps the file's spelling in `userData`. */
function nameInFile({ name, userData }: SceneNode): string {
  return typeof userData.name === 'string' ? userData.name : name;
}

function sanitise(name: string): string {
  return name.replace(/\s/g, '_').replace(/[[\].:/]/g, '');
}

/** A model's nodes, parents first, as they were when it was made. */
export class SceneIndex {
  readonly nodes: SceneNode[];
  readonly parents: number[] = [-1];
  readonly #byTrackName = new Map<string, number>();

  constructor(root: SceneNode) {
    this.nodes = [root];
    for (const [index, node] of this.nodes.entries()) {
      // A loader does not make its scene's name unique, so a node of that name comes first.
      if (!this.#byTrackName.get(node.name)) this.#byTrackName.set(node.name, index);
      this.#byTrackName.set(node.uuid, index);
      for (const child of node.children) {
        this.nodes.push(child);
        this.parents.push(index);
      }
    }
    this.#byTrackName.set('', 0);
  }

  /** Finds a node by the unique name that tracks use for it. Returns -1 if there is none. */
  findTarget(name: string): number {
    return this.#byTrackName.get(name) ?? -1;
  }

  /**
   * Finds a node by its name in the file, which a mesh and a bone may share. Returns -1 if there is
   * none.
   */
  findBone(name: string): number {
    const { nodes } = this;
    const tests: ((node: SceneNode) => boolean)[] = [
      (node) => node.userData.name === name && node.isBone === true,
      (node) => node.userData.name === name && !node.isSkinnedMesh,
      (node) => node.userData.name === name,
    ];
    for (const test of tests) {
      const index = nodes.findIndex(test);
      if (index >= 0) return index;
    }
    return this.#byTrackName.get(name) ?? this.findTarget(sanitise(name));
  }

  /**
   * Returns whether the mask covers each node. `missing` is called for each bone that the model
   * lacks.
   */
  cover({ include, exclude = [] }: Mask, missing: (bone: string) => void): boolean[] {
    const listed = new Map<number, boolean>();
    for (const name of [...(include ?? []), ...exclude]) {
      const index = this.findBone(name);
      if (index < 0) missing(name);
      else listed.set(index, !exclude.includes(name));
    }
    const covered: boolean[] = [];
    for (const [index, parent] of this.parents.entries())
      covered.push(listed.get(index) ?? (parent < 0 ? !include : covered[parent]));
    return covered;
  }
}

/** Describes a loaded model to `generateController`, for binding a template with no build step. */
export function describeScene(root: SceneNode, clips: readonly SceneClip[]): ModelDescription {
  const { nodes, parents } = new SceneIndex(root);
  const describe = (node: SceneNode, index: number): NodeDescription => ({
    name: nameInFile(node),
    parent: parents[index],
    isJoint: node.isBone === true,
    isSkinnedMesh: node.isSkinnedMesh === true,
    role: roleIn(node.userData),
  });
  return {
    nodes: nodes.map(describe),
    clips: clips.map(({ name, duration }) => ({ name, seconds: duration })),
  };
}
