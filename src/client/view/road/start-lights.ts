import { CircleGeometry, Color, Matrix4, Mesh } from 'three';
import type { DrawnRace } from '../../../game/play/index.ts';
import type { Track } from '../../../game/track/index.ts';
import type { Materials } from '../render/materials.ts';
import { frameMatrix, glow } from '../render/model.ts';
import { Shape } from '../render/shape.ts';
import { gantryFrame, LAMPS } from './gantry.ts';

/** The lamps start dark, light one by one through the countdown, and then all turn green. */
const STATES = LAMPS.asideMetres.length + 2;

function lampColour(state: number, lamp: number): Color {
  if (state === STATES - 1) return glow('#3dff6e');
  return lamp < state ? glow('#ff2e24') : new Color('#4a1c24');
}

/** The lamps under the gantry. The geometry holds every state, and one is drawn at a time. */
export class StartLights extends Mesh {
  readonly #cornersPerState: number;

  constructor(track: Track, materials: Materials) {
    const shape = new Shape();
    const lens = new CircleGeometry(LAMPS.radiusMetres, 14).rotateY(Math.PI);
    for (let state = 0; state < STATES; state++) {
      for (const [lamp, x] of LAMPS.asideMetres.entries()) {
        const place = new Matrix4().makeTranslation(x, LAMPS.heightMetres, -LAMPS.proudMetres);
        shape.append(lens, place, lampColour(state, lamp));
      }
    }
    super(shape.toGeometry(), materials.create());
    this.#cornersPerState = shape.indices.length / STATES;
    this.visible = gantryFrame(track, track.course?.startMetres ?? 0) !== undefined;
    this.applyMatrix4(frameMatrix(track.world.start));
  }

  update({ countdownShare }: DrawnRace): void {
    const lit = Math.ceil(countdownShare * LAMPS.asideMetres.length);
    const state = countdownShare < 1 ? lit : STATES - 1;
    this.geometry.setDrawRange(state * this.#cornersPerState, this.#cornersPerState);
  }
}
