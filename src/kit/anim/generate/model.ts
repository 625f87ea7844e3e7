export interface NodeDescription {
  readonly name: string;
  /** An index into the same list, or -1. */
  readonly parent: number;
  /** A skin's joints are preferred to other nodes. */
  readonly isJoint?: boolean;
  /** Turning such a node moves nothing, so it is never taken for a bone. */
  readonly isSkinnedMesh?: boolean;
  /** The bone that the file says it is, such as a VRM's `leftUpperArm`. It beats any name. */
  readonly role?: string | undefined;
  /** The bone that the skeleton's shape suggests, for when no name fits a required bone. */
  readonly likelyRole?: string | undefined;
}

/** The key of a node's `extras` that holds its role. */
export const ROLE_KEY = 'humanoidBone';

/** `extras` are a glTF node's, which GLTFLoader keeps as `userData`. */
export function roleIn(extras: unknown): string | undefined {
  const role: unknown = Object(extras)[ROLE_KEY];
  return typeof role === 'string' ? role : undefined;
}

/** All that the generator needs to know of a model. */
export interface ModelDescription {
  readonly nodes: readonly NodeDescription[];
  readonly clips: readonly { readonly name: string; readonly seconds: number }[];
}

/** Something that the user should know. An error means that the model does not fit. */
export interface Finding {
  readonly severity: 'error' | 'note';
  readonly kind: 'missing' | 'ambiguous' | 'stand-in' | 'override';
  /** One of these two says what it is about. */
  readonly slot?: string;
  readonly bone?: string;
  readonly message: string;
  /** The model's names that come nearest, or that tied. */
  readonly candidates: readonly string[];
}

/** As GLTFLoader names a clip of a glTF file, which may have no name. */
export function clipNameOf(clip: { getName(): string }, index: number): string {
  return clip.getName() || `animation_${index}`;
}
