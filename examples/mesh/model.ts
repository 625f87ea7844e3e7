import {
  Box3,
  DoubleSide,
  InstancedMesh,
  LoadingManager,
  Matrix4,
  Mesh,
  type Object3D,
  Triangle,
  Vector3,
} from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACO_GLTF_CONFIG, DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const MAX_BYTES = 200_000_000;
const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);

/** A model can do without its textures. `missing` names those that did not come with it. */
export async function loadModel(
  files: readonly File[],
): Promise<{ model: Object3D; missing: string[] }> {
  const main = files.find(({ name }) => /\.(glb|gltf)$/i.test(name));
  if (!main) throw new Error('none of these is a .glb or .gltf file');
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES)
    throw new Error(`${main.name} is over ${MAX_BYTES / 1e6} MB`);

  const urls = new Map(files.map((file) => [file.name.toLowerCase(), URL.createObjectURL(file)]));
  const missing: string[] = [];
  // A model may name any address. It gets only the files that came with it.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const name = decodeURIComponent(url).replace(/.*[/\\]/, '');
    if (!urls.has(name.toLowerCase())) missing.push(name);
    return urls.get(name.toLowerCase()) ?? 'data:,';
  });
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const { scene } = await loader.parseAsync(await main.arrayBuffer(), '');
    return { model: scene, missing };
  } catch (error) {
    if (missing.length > 0)
      throw new Error(`${main.name} needs ${missing.join(', ')}; drop them together`);
    throw new Error(
      `${main.name} is not a glTF file that can be read (${(error as Error).message})`,
    );
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

/** The longest side of the box round a model. */
export function sizeOf(model: Object3D): number {
  return Math.max(...new Box3().setFromObject(model, true).getSize(new Vector3()).toArray());
}

function placementsOf(mesh: Mesh): Matrix4[] {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, index) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/** Every triangle in world space, nine numbers each. Karts drive on both faces, so both are shown. */
export function trianglesOf(model: Object3D): number[] {
  const positions: number[] = [];
  const corner = new Vector3();
  model.updateMatrixWorld(true);
  model.traverse((mesh) => {
    if (!(mesh instanceof Mesh)) return;
    for (const material of [mesh.material].flat()) material.side = DoubleSide;
    const { index, attributes } = mesh.geometry;
    for (const matrix of placementsOf(mesh)) {
      for (let at = 0; at < (index ?? attributes.position).count; at++) {
        mesh.getVertexPosition(index?.getX(at) ?? at, corner).applyMatrix4(matrix);
        positions.push(corner.x, corner.y, corner.z);
      }
    }
  });
  return positions;
}

/** Just above the level ground that is nearest to the middle of the top of the model. */
export function findStart(positions: readonly number[]): Vector3 {
  const bounds = new Box3().setFromArray(positions);
  const middle = bounds.getCenter(new Vector3()).setY(bounds.max.y);
  let [start, bestScore] = [middle, -Infinity];
  for (let at = 0; at < positions.length; at += 9) {
    const triangle = new Triangle(
      ...[0, 3, 6].map((offset) => new Vector3().fromArray(positions, at + offset)),
    );
    const centre = triangle.getMidpoint(new Vector3());
    const score =
      Math.abs(triangle.getNormal(new Vector3()).y) > 0.8 ? -centre.distanceTo(middle) : -Infinity;
    if (score > bestScore) [start, bestScore] = [centre, score];
  }
  return start.add(new Vector3(0, 1.5, 0));
}
