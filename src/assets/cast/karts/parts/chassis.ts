import type { Document } from '@gltf-transform/core';
import { addKartClips } from '../../../../kit/anim/import/index.ts';
import {
  Joint,
  type Motion,
  type Rest,
  ring,
  rod,
  type Triple,
  toDocument,
  wave,
} from '../../toolkit/index.ts';
import { BACKWARD, dome, FORWARD } from './forms.ts';
import { CHROME, IRON, STEEL, YELLOW } from './palette.ts';
import type { WheelStyle } from './wheels.ts';

/** Lengths are in metres. */
export interface Axle {
  readonly ahead: number;
  readonly aside: number;
  readonly radius: number;
  readonly width: number;
  readonly style: WheelStyle;
}

export interface Layout {
  /** As in the roster, for viewers of the bare file. */
  readonly colour: string;
  readonly seat: Triple;
  readonly front: Axle;
  readonly rear: Axle;
}

/** From the seat: where every driver's hands expect it. */
const STEERING_WHEEL: Triple = [0, 0.36, 0.4];
/** As long as the engine's shiver, which shares the clip. */
const IDLE_SECONDS = 1;

/** The nodes that every kart has, with its wheels, axles and steering wheel in place. */
export class Chassis {
  readonly layout: Layout;
  readonly #root = new Joint('root');
  readonly body = this.#root.child('body');
  readonly #motions: Record<string, Motion> = {};

  constructor(layout: Layout) {
    this.layout = layout;
    this.body.child('seat', { at: layout.seat });
    this.#addAxle('front', layout.front);
    this.#addAxle('rear', layout.rear);
  }

  /** A point given from the seat. */
  fromSeat([x, y, z]: Triple): Triple {
    return [x, y + this.layout.seat[1], z + this.layout.seat[2]];
  }

  /** A part of the body that moves by itself, in a loop of one second. */
  ornament(name: string, rest: Rest, motion: Motion): Joint {
    this.#motions[name] = motion;
    return this.body.child(name, rest);
  }

  /** Marks the left mouth and its mirror image. Flames leave backwards, raised by this angle. */
  markExhausts([x, y, z]: Triple, raisedDegrees = 0): void {
    this.body.child('exhaust_left', { at: [x, y, z], turn: [raisedDegrees, 0, 0] });
    this.body.child('exhaust_right', { at: [-x, y, z], turn: [raisedDegrees, 0, 0] });
  }

  toDocument(): Document {
    // Last, so that carving the cockpit spares its column.
    this.#addSteeringWheel();
    const idle = { name: 'idle', seconds: IDLE_SECONDS, samples: 25, motions: this.#motions };
    const clips = Object.keys(this.#motions).length > 0 ? [idle] : [];
    const document = toDocument(this.#root, { colour: this.layout.colour, clips });
    addKartClips(document);
    return document;
  }

  #addAxle(end: string, { ahead, aside, radius, width, style }: Axle): void {
    const [left, right] = ['left', 'right'].map((side) =>
      this.#root
        .child(`hub_${end}_${side}`, { at: [side === 'left' ? aside : -aside, radius, ahead] })
        .child(`wheel_${end}_${side}`, { spins: true }),
    );
    style(left);
    right.mirror(left.stretch([width, radius, radius]));
    this.body.add(rod([-aside, radius, ahead], [aside, radius, ahead], 0.04, 6), STEEL);
    const mount: Triple = [0.12, Math.max(radius, 0.36), ahead * 0.4];
    this.body.pair(rod([aside - width / 2, radius, ahead], mount, 0.035, 4), IRON);
  }

  #addSteeringWheel(): void {
    const at = this.fromSeat(STEERING_WHEEL);
    this.body.add(rod(at, this.fromSeat([0, 0.16, 0.64]), 0.022, 5), STEEL);
    this.body
      .child('steering_wheel', { at, turn: [25, 0, 0], spins: true })
      .add(ring(0.15, 0.028, 12), IRON, { turn: FORWARD })
      .add(rod([-0.14, 0, 0], [0.14, 0, 0], 0.022, 4), CHROME)
      .add(dome(0.055, 0.04, 6), YELLOW, { turn: BACKWARD });
  }
}

/** Turns about an axis in each loop. A fraction suits a part that then looks the same. */
export function spin([x, y, z]: Triple): Motion {
  return { turn: (phase) => [x * 360 * phase, y * 360 * phase, z * 360 * phase] };
}

/** To and fro by these degrees, `cycles` times in each loop. */
export function sway([x, y, z]: Triple, cycles: number): Motion {
  return {
    turn: (phase) => {
      const share = wave(phase, cycles);
      return [x * share, y * share, z * share];
    },
  };
}
