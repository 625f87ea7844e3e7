// A level or a prop, as it is kept after import: plain triangles, paints and pictures. It names no
// other file and holds no code.
import { sumOf } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';

/** A mesh is known by the first half of the SHA-256 of its file. */
export const MESH_HASH = /^[0-9a-f]{32}$/;

export const MESH_LIMITS = {
  /** This limits the file, which every player downloads. */
  bytes: 128_000_000,
  unpackedBytes: 400_000_000,
  triangles: 2_000_000,
  nodes: 50_000,
  parts: 50_000,
  materials: 2000,
  textures: 256,
  texturePixelsAcross: 8192,
  /** This limits all of a mesh's textures together. */
  texturePixels: 270_000_000,
} as const;

export const TEXTURE_TYPES = ['image/png', 'image/jpeg', 'image/webp'] as const;

export interface MeshNode {
  readonly name: string;
  /** The index of an earlier node, or -1. */
  readonly parent: number;
  /** Where it stands at rest, as one key of an animation. */
  readonly pose: readonly number[];
  /** What its name and its extras ask for, such as `wall`, `hidden` or `start`. */
  readonly tags: readonly string[];
}

export interface MeshMaterial {
  readonly name: string;
  /** Linear red, green and blue, and then opacity. */
  readonly colour: readonly number[];
  /** Linear red, green and blue. */
  readonly glow: readonly number[];
  /** The index of the texture that multiplies the colour. */
  readonly texture?: number | undefined;
  readonly alpha: 'opaque' | 'mask' | 'blend';
  readonly cutoff: number;
  readonly roughness: number;
  readonly isDoubleSided: boolean;
  readonly isUnlit: boolean;
  readonly tags: readonly string[];
}

export interface MeshTexture {
  readonly type: (typeof TEXTURE_TYPES)[number];
  /** It is a palette or pixel art, and is not to be blurred. */
  readonly isSharp: boolean;
  /** It repeats beyond its edges. */
  readonly repeats: boolean;
  readonly bytes: Uint8Array;
}

/** Fewer triangles over the same vertices, to draw from afar. */
export interface CoarseIndices {
  /** How far they may be from the true surface, in the mesh's own units. */
  readonly error: number;
  readonly indices: Uint32Array;
}

/** Triangles of one node and one material, where they lie in the whole mesh at rest. */
export interface MeshPart {
  readonly node: number;
  readonly material: number;
  readonly positions: Float32Array;
  /** Each of these three is empty if the part has none. Normals are in 127ths, and colours are linear RGB. */
  readonly normals: Int8Array;
  readonly uvs: Float32Array;
  readonly colours: Uint8Array;
  /** Each triangle's corners run anticlockwise, as seen from its front. */
  readonly indices: Uint32Array;
  /** These go from the finest to the coarsest. */
  readonly coarse: readonly CoarseIndices[];
}

export interface MeshAnimation {
  readonly node: number;
  readonly seconds: number;
  /** Poses in the whole mesh, at even times from the start to the end. Each is a position, a forward and an up. */
  readonly keys: Float32Array;
}

export interface Mesh {
  readonly nodes: readonly MeshNode[];
  readonly materials: readonly MeshMaterial[];
  readonly textures: readonly MeshTexture[];
  readonly parts: readonly MeshPart[];
  readonly animations: readonly MeshAnimation[];
}

/** Finds a mesh by its hash. A `Map` will do. */
export interface Meshes {
  get(hash: string): Mesh | undefined;
}

export const NO_MESHES: Meshes = new Map();

/** Where a mesh's file lies, from the folder of a track file that uses it. */
export const meshPath = (hash: string): string => `meshes/${hash}.wkmesh`;

/** A track needs a mesh that is not here. The track itself may be whole. */
export class MissingMeshError extends InputError {
  constructor(trackName: string, kind: 'level' | 'model', hash: string) {
    super(
      `the ${kind} of "${trackName}" is missing; it is the file ${meshPath(hash)}, ` +
        'which belongs beside the track file, in the mod that has the track',
    );
  }
}

/** Lists a node and its ancestors, nearest first. */
export function lineageOf({ nodes }: Mesh, node: number): MeshNode[] {
  const lineage: MeshNode[] = [];
  for (let at = node; at >= 0; at = nodes[at].parent) lineage.push(nodes[at]);
  return lineage;
}

export const countTriangles = (parts: readonly { readonly indices: ArrayLike<number> }[]): number =>
  sumOf(parts, ({ indices }) => indices.length / 3);
