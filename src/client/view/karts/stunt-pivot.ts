import { Group } from 'three';
import { FULL_TURN, smoothstep } from '../../../base/math/index.ts';
import type { DrawnKart, Stunt } from '../../../game/play/index.ts';

/** A kart and its driver turn about a point this far above the wheels' ground. */
const PIVOT_METRES = 0.7;
/** A stunt that is cut short in the air, as by a hit, is finished in at most this long. */
const RECOVERY_SECONDS = 0.15;

type Radians = readonly [pitch: number, yaw: number, roll: number];

interface Motion {
  readonly liftMetres: number;
  /** `turn` goes once round, and `swing` goes from 0 to 1 and back. */
  readonly radians: (turn: number, swing: number) => Radians;
}

const MOTIONS: Readonly<Record<Stunt, Motion>> = {
  roll: { liftMetres: 0.45, radians: (turn, swing) => [-0.15 * swing, 0, turn] },
  flip: { liftMetres: 0.65, radians: (turn, swing) => [-turn, 0, 0.15 * swing] },
  spin: { liftMetres: 0.3, radians: (turn, swing) => [-0.25 * swing, turn, 0.2 * swing] },
  whip: { liftMetres: 0.25, radians: (_, swing) => [-0.2 * swing, 0.75 * swing, 0.4 * swing] },
};

/**
 * Turns a kart through a trick's stunt. It moves only the models, so it suits any kart, and the
 * camera, which follows the kart's pose, stays level.
 */
export class StuntPivot extends Group {
  /** The node that the kart is attached to. */
  readonly mount = new Group();
  #stunt: Stunt = 'whip';
  #share = 1;

  constructor() {
    super();
    this.position.y = PIVOT_METRES;
    this.mount.position.y = -PIVOT_METRES;
    this.add(this.mount);
  }

  update({ stunt, stuntShare, surface }: DrawnKart, seconds: number): void {
    const recovered = surface ? 1 : Math.min(1, this.#share + seconds / RECOVERY_SECONDS);
    this.#stunt = stunt ?? this.#stunt;
    this.#share = stunt ? stuntShare : recovered;
    const { liftMetres, radians } = MOTIONS[this.#stunt];
    const share = this.#share % 1;
    const swing = Math.sin(share * Math.PI);
    this.rotation.set(...radians(smoothstep(0, 1, share) * FULL_TURN, swing));
    this.position.y = PIVOT_METRES + liftMetres * swing;
  }
}
