// Works out a mover's poses, whatever kind of motion it has.
import {
  addScaled,
  cos,
  FULL_TURN,
  length,
  mix,
  normalize,
  RADIANS_PER_DEGREE,
  type ReadonlyVector,
  rotate,
  sin,
  subtract,
  type Vector,
  vector,
} from '../../base/math/index.ts';
import { InputError } from '../../base/text/index.ts';
import {
  boxOfPoints,
  createFrame,
  type Frame,
  fromFrame,
  KEY_STRIDE,
  type Mover,
  SKY,
  squareUp,
  toFrame,
  turnedFrame,
} from '../world/index.ts';
import type { TrackDefinition } from './format.ts';
import type { Level } from './level.ts';
import { boundsOf, type Model, type Shape, scaledFrame } from './shape.ts';
import { snuggestTurnDegrees } from './snug-box.ts';
import { sampleSpline } from './spline.ts';
import type { MoverDefinition } from './world-format.ts';

const USUAL_SECONDS = 6;
/** With this many keys in a round, a turn strays from its circle by a hundredth of a per cent. */
const ROUND_KEYS = 240;
const PATH_SPACING_METRES = 1;
const MOST_PATH_METRES = 10_000;
const LEAST_STEP_METRES = 0.1;

type Motion<Kind> = Extract<MoverDefinition['motion'], { kind: Kind }>;

/** What moves and how. The shape's frame leads to the mover's own space, and not to the world. */
export interface BuiltMover {
  readonly mover: Mover;
  readonly shape: Shape;
}

const throughRound = (count: number, poseAt: (share: number) => Frame): Frame[] =>
  Array.from({ length: count + 1 }, (_, key) => poseAt(key / count));

/** Turns a frame about an axis through a pivot, both of which are in the frame's own space. */
function turned(rest: Frame, axis: ReadonlyVector, pivot: ReadonlyVector, radians: number): Frame {
  const centre = fromFrame(vector(), rest, pivot);
  const about = normalize(vector(), fromFrame(vector(), { ...rest, position: vector() }, axis));
  const turn = (direction: ReadonlyVector): Vector => rotate(vector(), direction, about, radians);
  return {
    position: addScaled(vector(), centre, turn(subtract(vector(), rest.position, centre)), 1),
    forward: turn(rest.forward),
    up: turn(rest.up),
    left: turn(rest.left),
  };
}

function alongPath(rest: Frame, { points, loops }: Motion<'path'>, owner: string): Frame[] {
  const places = [rest.position, ...points.map((point) => vector(...point))];
  const isLoop = loops && places.length > 2;
  const steps = places
    .slice(0, isLoop ? undefined : -1)
    .map((place, index) => subtract(vector(), places[(index + 1) % places.length], place));
  const lengths = steps.map((step) => length(step));
  if (Math.min(...lengths) < LEAST_STEP_METRES)
    throw new InputError(
      `${owner} has two points of its path in the same place; move or remove one`,
    );
  if (lengths.reduce((sum, metres) => sum + metres) > MOST_PATH_METRES)
    throw new InputError(`${owner} has a path of over ${MOST_PATH_METRES / 1000} km; shorten it`);
  const [start, end] = [steps[0], steps[steps.length - 1]].map((step) => normalize(step, step));
  const { samples } = sampleSpline(
    places,
    PATH_SPACING_METRES,
    isLoop ? undefined : { start, end },
  );
  if (isLoop) {
    return samples.map(({ position, forward }) =>
      squareUp({ ...createFrame(), position, forward }),
    );
  }
  // There and back, it keeps its heading and slows at each end, so that karts can board a ferry.
  const last = samples.length - 1;
  return throughRound(Math.max(ROUND_KEYS, 2 * last), (share) => {
    const place = (last * (1 - cos(share * FULL_TURN))) / 2;
    const sample = Math.max(0, Math.min(Math.floor(place), last - 1));
    const [from, to] = [samples[sample].position, samples[sample + 1].position];
    return { ...rest, position: mix(vector(), from, to, place - sample) };
  });
}

/** One pose of the level's own, scaled and mirrored as the level is. */
function levelPose({ frame }: Shape, keys: ArrayLike<number>, at: number): Frame {
  const axes = { ...frame, position: vector() };
  const [position, forward, up] = [0, 3, 6].map((part) =>
    fromFrame(vector(), axes, vector(keys[at + part], keys[at + part + 1], keys[at + part + 2])),
  );
  return squareUp({ ...createFrame(), position, forward, up });
}

/** The same shape, with a frame that leads to the space of `rest`. */
function seenFrom(rest: Frame, { model, frame }: Shape): Shape {
  const axes = { ...rest, position: vector() };
  const [left, up, forward] = [frame.left, frame.up, frame.forward].map((axis) =>
    toFrame(vector(), axes, axis),
  );
  return { model, frame: { position: toFrame(vector(), rest, frame.position), left, up, forward } };
}

interface Body {
  readonly shape: Shape;
  readonly rest: Frame;
  readonly animation?: { readonly seconds: number; readonly poses: Frame[] } | undefined;
}

function bodyOfNode(mover: MoverDefinition, index: number, level: Level | undefined): Body {
  const parts = level?.parts.filter((part) => part.mover === index && !part.isHidden) ?? [];
  if (!level || parts.length === 0) {
    const cause = `movers[${index}].node is "${mover.node}", but the level has no such node to move`;
    throw new InputError(`${cause}; rename or remove the mover`);
  }
  const { mesh } = level.shape.model;
  const whole = { ...level.shape, model: { mesh, parts: parts.map(({ part }) => part) } };
  const given = mesh.animations.find(({ node }) => mesh.nodes[node].name === mover.node);
  if (mover.motion.kind === 'animation' && given) {
    const poses = Array.from({ length: given.keys.length / KEY_STRIDE }, (_, key) =>
      levelPose(whole, given.keys, key * KEY_STRIDE),
    );
    const rest = levelPose(whole, mesh.nodes[given.node].pose, 0);
    return { shape: seenFrom(rest, whole), rest, animation: { seconds: given.seconds, poses } };
  }
  const { min, max } = boundsOf(whole);
  const position = mover.position ? vector(...mover.position) : mix(vector(), min, max, 0.5);
  const rest = turnedFrame(position, mover.turnDegrees);
  return { shape: seenFrom(rest, whole), rest };
}

function posesOf({ motion }: MoverDefinition, { rest, animation }: Body, owner: string): Frame[] {
  if (motion.kind === 'path') return alongPath(rest, motion, owner);
  if (motion.kind === 'animation') {
    if (animation) return animation.poses;
    throw new InputError(
      `${owner} has no animation in the level; give it a path, a swing or a spin`,
    );
  }
  const axis = vector(...motion.axis);
  if (motion.kind === 'spin')
    return throughRound(ROUND_KEYS, (share) => turned(rest, axis, vector(), share * FULL_TURN));
  const [pivot, radians] = [vector(0, motion.pivotMetres, 0), motion.degrees * RADIANS_PER_DEGREE];
  return throughRound(ROUND_KEYS, (share) =>
    turned(rest, axis, pivot, radians * sin(share * FULL_TURN)),
  );
}

export function buildMovers(
  { movers, mirrored }: TrackDefinition,
  level: Level | undefined,
  findModel: (name: string) => Model,
): BuiltMover[] {
  const bodyOfModel = (mover: MoverDefinition, model: string): Body => {
    const rest = turnedFrame(vector(...(mover.position ?? [0, 0, 0])), mover.turnDegrees);
    // On a loop it faces along its path, and its own turn is added to that.
    const { motion } = mover;
    const facesPath = motion.kind === 'path' && motion.loops && motion.points.length > 1;
    const own = turnedFrame(vector(), facesPath ? mover.turnDegrees : 0);
    return {
      shape: { model: findModel(model), frame: scaledFrame(own, mover.scale, mirrored) },
      rest,
    };
  };
  return movers.map((definition, index) => {
    const owner = `movers[${index}]`;
    if ((definition.model === undefined) === (definition.node === undefined))
      throw new InputError(`${owner} needs either a "model" or a "node" of the level`);
    const body = definition.model
      ? bodyOfModel(definition, definition.model)
      : bodyOfNode(definition, index, level);
    const radians = snuggestTurnDegrees(body.shape) * RADIANS_PER_DEGREE;
    const snug = (pose: Frame): Frame => turned(pose, SKY, vector(), radians);
    const poses = posesOf(definition, body, owner).map(snug);
    const shape = seenFrom(snug(createFrame()), body.shape);
    const keys = poses
      .flatMap(({ position, forward, up }) => [position, forward, up])
      .flatMap(({ x, y, z }) => [x, y, z]);
    const { min, max } = boundsOf(shape);
    const centre = mix(vector(), min, max, 0.5);
    const halfSize = subtract(vector(), max, centre);
    const middles = poses.map((pose) => fromFrame(vector(), pose, centre));
    const mover = {
      effect: definition.effect,
      keys: Float64Array.from(keys),
      roundSeconds: definition.seconds ?? body.animation?.seconds ?? USUAL_SECONDS,
      phase: definition.phase,
      centre,
      halfSize,
      reach: boxOfPoints(middles, length(halfSize)),
    };
    return { mover, shape };
  });
}
