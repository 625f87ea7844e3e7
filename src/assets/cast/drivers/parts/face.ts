import { ball, glow, type Look, matte, plastic, type Triple, tube } from '../../toolkit/index.ts';
import { type Body, INK, PINK, WHITE } from './body.ts';

export interface Eyes {
  /** The middle of the left one. */
  readonly at: Triple;
  readonly radius: number;
  readonly iris: string;
  readonly brow?: Look;
  /** Positive is fierce, and negative worried. */
  readonly browDegrees?: number;
}

/** On joints of their own, so that they can blink and frown. */
export function addEyes(
  { face }: Body,
  { at, radius, iris, brow = INK, browDegrees = 8 }: Eyes,
): void {
  const [x, y, z] = at;
  const eyes = face.child('eyes', { at: [0, y, 0], spins: true });
  const turn: Triple = [0, 17, 0];
  const disc = (share: number, look: Look, out: number, sides: number): void => {
    const shape = ball([radius * share * 0.86, radius * share, radius * share * 0.5], sides);
    eyes.pair(shape, look, { at: [x, 0, z + radius * out], turn });
  };
  disc(1, WHITE, 0, 12);
  disc(0.68, plastic(iris), 0.27, 10);
  disc(0.42, INK, 0.46, 8);
  eyes.pair(ball(radius * 0.17, 5), glow('#ffffff'), {
    at: [x + radius * 0.18, radius * 0.3, z + radius * 0.6],
  });
  const [left, right] = [1, -1].map((side) =>
    face.child(side > 0 ? 'brow_left' : 'brow_right', {
      at: [x * side, y + radius * 1.2, z - 0.005],
    }),
  );
  left.add(ball([radius * 0.85, 0.018, 0.025], 6), brow, { turn: [0, 20, browDegrees] });
  right.mirror(left);
}

/** A smile, which grows into a shout and turns over into a pout. */
export function addMouth(
  { face }: Body,
  at: Triple,
  halfWidth: number,
  look = matte('#5a1c2a'),
): void {
  const back = -halfWidth * 0.5;
  const curve: Triple[] = [
    [-halfWidth, 0.02, back],
    [0, -0.018, 0],
    [halfWidth, 0.02, back],
  ];
  face.child('mouth', { at }).add(tube(curve, [0.008, 0.02, 0.008], { sides: 4 }), look);
}

export function addBlush({ face }: Body, at: Triple, look = PINK): void {
  face.pair(ball([0.06, 0.04, 0.02], 6), look, { at, turn: [8, 42, 0] });
}
