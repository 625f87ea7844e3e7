import { InstancedMesh, Matrix4, PlaneGeometry, ShaderMaterial, Vector3 } from 'three';
import type { Track } from '../../../game/track/index.ts';
import { aim, castRay, createRay } from '../../../game/world/index.ts';
import type { KartFigure } from '../karts/kart-figure.ts';

const SIZE = { widthMetres: 2.3, lengthMetres: 3.1 };
/** A shadow shrinks as its kart rises, and is gone at this height. */
const MAX_HEIGHT_METRES = 12;
const RAY_START_METRES = 0.8;
const LIFT_METRES = 0.05;

const VERTEX = /* glsl */ `
varying vec2 vSpot;
void main() {
  vSpot = uv * 2.0 - 1.0;
  gl_Position = projectionMatrix * viewMatrix * instanceMatrix * vec4(position, 1.0);
}`;
const FRAGMENT = /* glsl */ `
uniform float opacity;
varying vec2 vSpot;
void main() {
  float fromCentre = length(vSpot * vSpot);
  gl_FragColor = vec4(0.04, 0.05, 0.14, opacity * (1.0 - smoothstep(0.2, 1.0, fromCentre)));
}`;

const [left, up, forward, point] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const matrix = new Matrix4();
const ray = createRay();

/** Draws a soft shadow on the ground under each kart, whichever way up that kart is. */
export class BlobShadows extends InstancedMesh {
  constructor(karts: number, opacity: number) {
    super(
      new PlaneGeometry(SIZE.widthMetres, SIZE.lengthMetres).rotateX(-Math.PI / 2),
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { opacity: { value: opacity } },
        transparent: true,
        depthWrite: false,
        polygonOffset: true,
        polygonOffsetFactor: -1,
        polygonOffsetUnits: -8,
      }),
      karts,
    );
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  update(figures: readonly KartFigure[], track: Track): void {
    this.count = 0;
    for (const figure of figures) {
      if (figure.presence.value < 0.3 || figure.flight === 1) continue;
      figure.axles.matrixWorld.extractBasis(left, up, forward);
      point.copy(figure.position).addScaledVector(up, RAY_START_METRES);
      if (!castRay(aim(ray, point, up.negate(), MAX_HEIGHT_METRES), track.world.collision))
        continue;
      point.addScaledVector(up, ray.metres);
      point.addScaledVector(up.copy(ray.normal), LIFT_METRES);
      const heightShare = Math.max(0, ray.metres - RAY_START_METRES) / MAX_HEIGHT_METRES;
      const size = (1 - heightShare) * (1 - figure.flight);
      left.crossVectors(up, forward).setLength(size);
      forward.crossVectors(left, up);
      this.setMatrixAt(this.count++, matrix.makeBasis(left, up, forward).setPosition(point));
    }
    this.instanceMatrix.needsUpdate = true;
  }
}
