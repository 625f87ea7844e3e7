import {
  InstancedMesh,
  Line,
  Mesh,
  type Object3D,
  ShaderMaterial,
  SkinnedMesh,
  Texture,
} from 'three';

/** Takes an object out of the scene, and frees the geometry, materials and maps under it. */
export function disposeTree(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (object instanceof InstancedMesh) object.dispose();
    if (object instanceof SkinnedMesh) object.skeleton?.dispose();
    if (!(object instanceof Mesh || object instanceof Line)) return;
    const { geometry, material } = object;
    geometry.dispose();
    material.dispose();
    object.customDepthMaterial?.dispose();
    if (!(material instanceof ShaderMaterial)) return;
    for (const map of [material.uniforms.map?.value, material.uniforms.glowMap?.value])
      if (map instanceof Texture) map.dispose();
  });
}
