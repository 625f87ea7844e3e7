import { Group, InstancedBufferAttribute, InstancedMesh } from 'three';
import { along, normalize, smoothstep, subtract, vector } from '../../math/index.ts';
import type { KartLook, ViewFrame } from '../frame.ts';
import type { Materials } from '../render/materials.ts';
import { wheelGeometry } from './bodies.ts';
import { KartFigure } from './kart-figure.ts';

/** A rival dissolves between these distances in front of the lens. */
const LENS = { goneMetres: 3.7, wholeMetres: 4.6 };

const gaze = vector();

/** All the karts of one race. */
export class Fleet extends Group {
  readonly figures: readonly KartFigure[];
  readonly #wheels: InstancedMesh;
  readonly #wheelPresence: InstancedBufferAttribute;

  constructor(looks: readonly KartLook[], materials: Materials) {
    super();
    const { detailed } = materials.settings;
    const rubber = materials.create({ dissolves: true });
    this.figures = looks.map((look) => new KartFigure(look, materials));
    this.#wheels = new InstancedMesh(wheelGeometry(detailed), rubber, looks.length * 4);
    this.#wheelPresence = new InstancedBufferAttribute(new Float32Array(looks.length * 4), 1);
    this.#wheels.geometry.setAttribute('presence', this.#wheelPresence);
    this.#wheels.frustumCulled = false;
    this.#wheels.castShadow = true;
    this.add(this.#wheels, ...this.figures);
  }

  update(frame: ViewFrame, clockSeconds: number): void {
    const { race, poses, events, camera, focus } = frame;
    for (const event of events) {
      const figure = this.figures[event.kart];
      if (event.type === 'hop') figure.jolt(-0.12);
      if (event.type === 'land') figure.jolt(Math.min(0.3, 0.06 + event.metresPerSecond * 0.018));
      if (event.type === 'hit' || event.type === 'touchDown') figure.jolt(0.22);
      if (event.type === 'wall' || event.type === 'bump') figure.jolt(0.08);
    }
    for (const kart of frame.staging?.cheers ?? []) this.figures[kart].cheer();
    const wheels = this.#wheels;
    wheels.count = 0;
    normalize(gaze, subtract(gaze, camera.target, camera.position));
    for (let index = 0; index < this.figures.length; index++) {
      const figure = this.figures[index];
      figure.update(race.karts[index], poses[index], frame, clockSeconds);
      const metres = along(figure.position, camera.position, gaze);
      const presence = index === focus ? 1 : smoothstep(LENS.goneMetres, LENS.wholeMetres, metres);
      figure.presence.value = presence;
      figure.visible &&= presence > 0;
      if (!figure.visible || !figure.vehicle.visible) continue;
      this.#wheelPresence.array.fill(presence, wheels.count, wheels.count + 4);
      for (const wheel of figure.wheels) wheels.setMatrixAt(wheels.count++, wheel.matrixWorld);
    }
    wheels.instanceMatrix.needsUpdate = true;
    this.#wheelPresence.needsUpdate = true;
  }
}
