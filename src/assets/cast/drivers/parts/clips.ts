// Every driver's clips, made for its own build.
import { type Clip, type Joint, type Motion, type Triple, wave } from '../../toolkit/index.ts';
import { reach } from './reach.ts';

export type Cheer = 'wave' | 'pump' | 'flap' | 'twirl';
type Motions = Record<string, Motion>;
type Path = (phase: number) => Triple;

/** An ear, a tail or a scarf that trails behind the body. `swing` and `droop` are in degrees. */
export interface Dangler {
  readonly name: string;
  readonly swing: Triple;
  readonly droop: Triple;
}

/** What the clips need to know of a driver's body. Positions are measured from the spine. */
interface Skeleton {
  readonly root: Joint;
  readonly build: { readonly cheer: Cheer };
  readonly shoulder: Triple;
  readonly grip: Triple;
  readonly danglers: readonly Dangler[];
}

const WHEEL = { radiusMetres: 0.15, radians: 0.7 };

/** Through keys spread evenly over a clip, easing in and out of each. */
function through(...keys: Triple[]): Path {
  return (phase) => {
    const place = Math.min(phase * (keys.length - 1), keys.length - 1.000001);
    const [index, share] = [Math.floor(place), 0.5 - Math.cos((place % 1) * Math.PI) / 2];
    const [x, y, z] = keys[index].map(
      (from, axis) => from + (keys[index + 1][axis] - from) * share,
    );
    return [x, y, z];
  };
}

/** `hand` gives the place from the spine as if it were the left, whichever arm this is. */
function arm(body: Skeleton, side: 'left' | 'right', hand: Path | Triple): Motions {
  const sign = side === 'left' ? 1 : -1;
  const turnOf = (bone: number, at: Triple): Triple => {
    const [x, y, z] = reach(body.shoulder, body.grip, at)[bone];
    return [x, y * sign, z * sign];
  };
  const motion = (bone: number): Motion => ({
    turn: typeof hand === 'function' ? (phase) => turnOf(bone, hand(phase)) : [turnOf(bone, hand)],
  });
  return { [`upper_arm_${side}`]: motion(0), [`forearm_${side}`]: motion(1) };
}

const arms = (body: Skeleton, left: Path | Triple, right = left): Motions => ({
  ...arm(body, 'left', left),
  ...arm(body, 'right', right),
});

/** Ears, tails and scarves, each a little out of step with the last. */
function trailing(body: Skeleton, cycles: number, strength: number, blown = 0): Motions {
  const entries = body.danglers.map(({ name, swing }, index): [string, Motion] => {
    const turn: Path = (phase) => {
      const share = wave(phase, cycles, -0.15 - index * 0.17) * strength;
      return [swing[0] * (share + blown), swing[1] * share, swing[2] * share];
    };
    return [name, { turn }];
  });
  return Object.fromEntries(entries);
}

function expression(eyeHeight: number, browDegrees: number, mouth: Triple): Motions {
  return {
    eyes: { scale: [[1, eyeHeight, 1]] },
    brow_left: { turn: [[0, 0, browDegrees]] },
    brow_right: { turn: [[0, 0, -browDegrees]] },
    mouth: { scale: [mouth] },
  };
}

function idle(body: Skeleton): Clip {
  const blink: Triple[] = Array.from({ length: 31 }, (_, key) => [1, key === 21 ? 0.08 : 1, 1]);
  const motions: Motions = {
    spine: { scale: (phase) => [1, 1 + wave(phase, 2) * 0.014, 1] },
    head: { turn: (phase) => [wave(phase, 2, -0.15) * 1.8, 0, wave(phase) * 2] },
    eyes: { scale: blink },
    ...trailing(body, 4, 0.5),
  };
  return { name: 'idle', seconds: 3, samples: 25, motions };
}

function boost(body: Skeleton): Clip {
  const motions: Motions = {
    spine: { turn: [[-5, 0, 0]] },
    head: { turn: (phase) => [-9 + wave(phase) * 2, 0, 0] },
    ...expression(1.12, 14, [1.25, 2.6, 1]),
    ...trailing(body, 1, 0.9, 2.2),
  };
  return { name: 'boost', seconds: 0.2, samples: 7, motions };
}

function fly(body: Skeleton): Clip {
  const leg = (side: 'left' | 'right', sign: number): Motions => ({
    [`thigh_${side}`]: { turn: (phase) => [108 + wave(phase, 2) * 16 * sign, 9 * sign, 0] },
    [`shin_${side}`]: { turn: (phase) => [28 + wave(phase, 2, -0.2) * 20 * sign, 0, 0] },
  });
  const motions: Motions = {
    hips: { move: (phase) => [0, wave(phase) * 0.04, 0] },
    head: { turn: [[-10, 0, 0]] },
    ...arms(body, (phase) => [0.7, body.shoulder[1] + 0.04 + wave(phase, 1, 0.2) * 0.09, 0]),
    ...leg('left', 1),
    ...leg('right', -1),
    ...expression(1, -6, [1.2, 2, 1]),
    ...trailing(body, 3, 1, 1),
  };
  return { name: 'fly', seconds: 1.4, samples: 19, motions };
}

function hit(body: Skeleton): Clip {
  const { grip } = body;
  const motions: Motions = {
    hips: { move: through([0, 0, 0], [0, 0.2, 0], [0, 0.08, 0], [0, 0, 0], [0, 0, 0]) },
    spine: { turn: through([0, 0, 0], [-20, 0, 8], [12, 0, -8], [-4, 0, 3], [0, 0, 0]) },
    head: { turn: through([14, 0, 0], [-22, 14, 0], [18, -14, 0], [-6, 5, 0], [0, 0, 0]) },
    ...arms(body, through(grip, [0.6, 0.7, 0], [0.62, 0.4, 0.1], [0.4, 0.35, 0.3], grip)),
    ...expression(0.15, -24, [0.8, 4, 1]),
    ...trailing(body, 2, 2.4),
  };
  return { name: 'hit', seconds: 0.7, samples: 13, motions };
}

function dizzy(body: Skeleton): Clip {
  const circling = (degrees: number, lag: number): Path => {
    return (phase) => [wave(phase, 1, lag) * degrees, 0, wave(phase, 1, lag + 0.25) * degrees];
  };
  const motions: Motions = {
    spine: { turn: circling(8, 0) },
    head: { turn: circling(16, -0.15) },
    ...arms(body, (phase) => [0.5, 0.12 + wave(phase) * 0.08, 0.1]),
    ...expression(0.45, -20, [1, -1.6, 1]),
    ...trailing(body, 1, 2),
  };
  return { name: 'dizzy', seconds: 0.6, samples: 9, motions };
}

function cheer(body: Skeleton): Clip {
  const high = body.shoulder[1] + 0.3;
  const beat = (phase: number, lag = 0): number => wave(phase, 2, lag);
  const waving =
    (sign: number): Path =>
    (phase) => [0.56 + beat(phase) * 0.16 * sign, high, 0.14];
  const pumping =
    (lag: number): Path =>
    (phase) => [0.5, high - 0.1 + beat(phase, lag) * 0.2, 0.16];
  const styles: Record<Cheer, Motions> = {
    wave: arms(body, waving(1), waving(-1)),
    pump: arms(body, pumping(0), pumping(0.5)),
    flap: arms(body, (phase) => [0.7, high - 0.2 + wave(phase, 4) * 0.24, 0]),
    twirl: arms(body, [0.62, high, 0.05]),
  };
  const { cheer: style } = body.build;
  const spin = through([0, 0, 0], [0, 0, 0], [0, 360, 0]);
  const motions: Motions = {
    hips: { move: (phase) => [0, Math.abs(wave(phase)) * 0.2, 0] },
    spine: { turn: style === 'twirl' ? spin : (phase) => [-4, 0, wave(phase) * 8] },
    head: { turn: (phase) => [-10 + beat(phase, -0.1) * 6, 0, wave(phase, 1, -0.1) * 8] },
    ...styles[style],
    ...expression(0.8, -10, [1.3, 3.6, 1]),
    ...trailing(body, 2, 1.8),
  };
  return { name: 'cheer', seconds: 1.1, motions };
}

function sulk(body: Skeleton): Clip {
  const drooping = body.danglers.map(({ name, droop }) => [name, { turn: [droop] }]);
  const motions: Motions = {
    spine: { turn: (phase) => [9 + wave(phase) * 2, 0, 0] },
    head: { turn: (phase) => [17, wave(phase, 2) * 13, 0] },
    ...arms(body, [body.shoulder[0] + 0.16, -0.1, 0.12]),
    ...expression(0.55, -30, [0.8, -1.5, 1]),
    ...Object.fromEntries(drooping),
  };
  return { name: 'sulk', seconds: 2.6, motions };
}

/** The wind-up goes out wide, where the chase camera can see it past the head. */
function toss(body: Skeleton): Clip {
  const { grip, shoulder } = body;
  const wound: Triple = [shoulder[0] + 0.32, shoulder[1] + 0.26, -0.2];
  const path = through(grip, wound, wound, [0.42, 0.62, 0.36], [0.24, 0.3, 0.5], grip);
  return { name: 'throw', seconds: 0.5, samples: 16, motions: arm(body, 'right', path) };
}

/** The arm reaches out and back, towards the item that trails behind the kart. */
function hold(body: Skeleton): Clip {
  const [x, y] = body.shoulder;
  return { name: 'hold', seconds: 1, motions: arm(body, 'right', [x + 0.4, y + 0.24, -0.16]) };
}

/** The driver ducks out of the wind. The hands rise against the lean, and so stay on the wheel. */
function tuck(body: Skeleton): Clip {
  const [x, y, z] = body.grip;
  const motions: Motions = {
    hips: { move: [[0, -0.12, -0.04]] },
    spine: { turn: [[22, 0, 0]] },
    head: { turn: [[-12, 0, 0]], move: [[0, -0.07, 0]] },
    ...arms(body, [x + 0.02, y + 0.2, z - 0.08]),
  };
  for (const { name, swing } of body.danglers) motions[name] = { turn: [[swing[0] * 2.5, 0, 0]] };
  return { name: 'tuck', seconds: 1, motions };
}

/** Each pose rises out of the seat, and has an outline that can be told from behind. */
function tricks(body: Skeleton): Clip[] {
  const [x, y] = body.shoulder;
  const all: Record<string, Motions> = {
    star: {
      hips: { move: [[0, 0.42, 0]] },
      spine: { turn: [[-8, 0, 0]] },
      thigh_left: { turn: [[40, 35, 0]] },
      thigh_right: { turn: [[40, -35, 0]] },
      ...arms(body, [x + 0.38, y + 0.28, 0]),
    },
    punch: {
      hips: { move: [[0, 0.3, 0]] },
      spine: { turn: [[-6, 0, -20]] },
      ...arms(body, [x + 0.2, y - 0.25, 0], [x + 0.36, y + 0.34, -0.05]),
    },
    wings: {
      hips: { move: [[0, 0.26, 0]] },
      spine: { turn: [[16, 0, 0]] },
      ...arms(body, [x + 0.45, y + 0.04, -0.12]),
    },
  };
  return Object.entries(all).map(([name, motions]) => ({
    name: `trick_${name}`,
    seconds: 1,
    motions: { ...motions, head: { turn: [[-14, 0, 0]] }, ...expression(0.8, -10, [1.3, 3.6, 1]) },
  }));
}

function poses(body: Skeleton, side: 'left' | 'right'): Clip[] {
  const sign = side === 'left' ? 1 : -1;
  const [, y, z] = body.grip;
  const [across, drop] = [Math.cos, Math.sin].map(
    (part) => part(WHEEL.radians) * WHEEL.radiusMetres,
  );
  const all: Record<string, Motions> = {
    steer: arms(body, [across, y - drop * sign, z], [across, y + drop * sign, z]),
    look: { head: { turn: [[0, 46 * sign, -5 * sign]] } },
    lean: { spine: { turn: [[3, 0, -19 * sign]] }, head: { turn: [[0, 0, 7 * sign]] } },
  };
  return Object.entries(all).map(([name, motions]) => ({
    name: `${name}_${side}`,
    seconds: 1,
    motions,
  }));
}

export function clipsFor(body: Skeleton): Clip[] {
  const moves = [idle, boost, fly, hit, dizzy, cheer, sulk, toss, hold, tuck].map((make) =>
    make(body),
  );
  const joints = new Set(body.root.family().map(({ name }) => name));
  // Not every face has a mouth or brows.
  return [...moves, ...tricks(body), ...poses(body, 'left'), ...poses(body, 'right')].map(
    (clip) => ({
      ...clip,
      motions: Object.fromEntries(
        Object.entries(clip.motions).filter(([name]) => joints.has(name)),
      ),
    }),
  );
}
