// How every kart moves on its springs, built in or imported.

import type { Document, Node, vec3 } from '@gltf-transform/core';
import { FULL_TURN } from '../../../base/math/index.ts';
import { ClipWriter, phases } from './clip-writer.ts';
import { placeOf, plus, turnAbout, turnAfter, X, Y, Z } from './space.ts';

const STEER = { hubRadians: 0.4, wheelRadians: 0.7, rollRadians: 0.05 };
const DRIFT = { hubRadians: -0.46, rollRadians: 0.11, camberRadians: 0.12, liftRadii: 0.34 };
const BOOST_PITCH_RADIANS = 0.07;
const USUAL_RADIUS_METRES = 0.3;

/** A change from rest, in metres and radians. Pitch lowers the nose, and roll lifts the left. */
interface Motion {
  readonly rise?: number;
  readonly pitch?: number;
  readonly yaw?: number;
  readonly roll?: number;
  /** A share of the height, which goes into width and length. */
  readonly squash?: number;
}

interface Corner {
  /** 1 on the left, and -1 on the right. */
  readonly side: number;
  readonly isFront: boolean;
  readonly radius: number;
}

interface KartClip {
  readonly seconds: number;
  readonly steps: number;
  readonly body?: (phase: number, meanRadius: number) => Motion;
  readonly hub?: (phase: number, corner: Corner) => Motion;
  readonly steeringWheel?: (phase: number) => Motion;
}

const wave = (phase: number, cycles: number, shift = 0): number =>
  Math.sin((phase * cycles + shift) * FULL_TURN);
/** Rings like a struck spring, from 0 to about 1 and back to exactly 0. */
const spring = (phase: number, cycles: number): number =>
  wave(phase, cycles) * (1 - phase) ** 2.5 * 1.4;
/** Rises from 0 to 1 and falls again between two phases. */
const bump = (phase: number, from: number, to: number): number =>
  phase > from && phase < to ? Math.sin(((phase - from) / (to - from)) * Math.PI) : 0;

const steer = (way: number): KartClip => ({
  seconds: 1,
  steps: 1,
  body: () => ({ roll: way * STEER.rollRadians }),
  hub: (_, { isFront }) => ({ yaw: isFront ? way * STEER.hubRadians : 0 }),
  steeringWheel: () => ({ roll: -way * STEER.wheelRadians }),
});

/** The tyres grip and let go, so the inside ones skip. */
const drift = (way: number): KartClip => ({
  seconds: 0.4,
  steps: 12,
  body: (phase, radius) => ({
    roll: way * (DRIFT.rollRadians + 0.008 * wave(phase, 3)),
    rise: radius * (0.1 + 0.015 * wave(phase, 2)),
    pitch: -0.015,
  }),
  hub: (phase, { side, isFront, radius }) => ({
    yaw: isFront ? way * DRIFT.hubRadians : 0,
    roll: way * DRIFT.camberRadians,
    rise:
      side === way ? radius * DRIFT.liftRadii * ((isFront ? 1 : 0.6) + 0.2 * wave(phase, 3)) : 0,
  }),
});

const CLIPS: Readonly<Record<string, KartClip>> = {
  idle: {
    seconds: 1,
    steps: 28,
    body: (phase) => ({ rise: 0.004 * wave(phase, 7), roll: 0.004 * wave(phase, 3) }),
  },
  steer_left: steer(1),
  steer_right: steer(-1),
  drift_left: drift(1),
  drift_right: drift(-1),
  rumble: {
    seconds: 0.6,
    steps: 20,
    body: (phase, radius) => ({
      rise: radius * (0.05 * wave(phase, 4) + 0.03 * wave(phase, 1)),
      pitch: 0.014 * wave(phase, 3, 0.2),
      roll: 0.02 * wave(phase, 2, 0.6),
    }),
    // The rear wheels meet each bump just after the front ones.
    hub: (phase, { side, isFront, radius }) => ({
      rise: radius * 0.11 * (1 + wave(phase - (isFront ? 0 : 0.08), side > 0 ? 5 : 4)),
    }),
  },
  boost: {
    seconds: 0.25,
    steps: 8,
    body: (phase, radius) => ({
      pitch: -BOOST_PITCH_RADIANS + 0.006 * wave(phase, 2),
      rise: radius * 0.12,
      squash: 0.03,
    }),
    hub: (_, { isFront, radius }) => ({ rise: isFront ? radius * 0.28 : 0 }),
  },
  // The race has thrown the kart up already, so it stretches at once and the wheels trail.
  hop: {
    seconds: 0.36,
    steps: 12,
    body: (phase, radius) => ({
      squash: -0.15 * spring(phase, 1.2),
      rise: radius * 0.25 * bump(phase, 0, 0.7),
      pitch: -0.07 * spring(phase, 1),
    }),
    hub: (phase, { side, radius }) => ({
      rise: radius * (0.2 * bump(phase, 0.35, 1) - 0.12 * bump(phase, 0, 0.35)),
      roll: -side * 0.2 * bump(phase, 0, 0.9),
    }),
  },
  land: {
    seconds: 0.5,
    steps: 20,
    body: (phase, radius) => ({
      squash: 0.19 * spring(phase, 2),
      rise: -radius * 0.16 * spring(phase, 2),
      pitch: 0.04 * spring(phase, 1.5),
    }),
    hub: (phase, { side, radius }) => ({
      roll: side * 0.24 * spring(phase, 2),
      rise: radius * 0.12 * bump(phase, 0.25, 0.55),
    }),
  },
  hit: {
    seconds: 0.7,
    steps: 24,
    body: (phase, radius) => ({
      squash: 0.14 * spring(phase, 3),
      rise: radius * 0.45 * bump(phase, 0.05, 0.5),
      pitch: 0.09 * spring(phase, 2),
      roll: 0.14 * spring(phase, 2.5),
    }),
    hub: (phase, { side, isFront, radius }) => ({
      rise: radius * 0.35 * bump(phase, isFront ? 0 : 0.12, isFront ? 0.4 : 0.55),
      yaw: isFront ? 0.35 * spring(phase, 4) : 0,
      roll: side * 0.25 * spring(phase, 3),
    }),
    steeringWheel: (phase) => ({ roll: -0.8 * spring(phase, 4) }),
  },
};

function addMotions(clip: ClipWriter, node: Node, motions: readonly Motion[]): void {
  const [move, turn, scale] = [node.getTranslation(), node.getRotation(), node.getScale()];
  const moves = motions.map(({ rise = 0 }) => plus(move, [0, rise, 0]));
  const turns = motions.map(({ pitch = 0, yaw = 0, roll = 0 }) =>
    [turn, turnAbout(Y, yaw), turnAbout(X, pitch), turnAbout(Z, roll)].reduce(turnAfter),
  );
  const scales = motions.map(
    ({ squash = 0 }): vec3 => [
      scale[0] * (1 + squash / 2),
      scale[1] * (1 - squash),
      scale[2] * (1 + squash / 2),
    ],
  );
  clip.add(node, 'translation', moves, move);
  clip.add(node, 'rotation', turns, turn);
  clip.add(node, 'scale', scales, scale);
}

function cornerOf(hub: Node): Corner {
  // A hub's height above the ground is its wheel's radius.
  const [x, y] = placeOf(hub.getWorldMatrix());
  const radius = y > 0.05 ? Math.min(y, 0.6) : USUAL_RADIUS_METRES;
  return { side: Math.sign(x), isFront: hub.getName().startsWith('hub_front'), radius };
}

/** Writes the kart template's clips. A clip that is there already keeps its own tracks. */
export function addKartClips(document: Document): void {
  const nodes = document.getRoot().listNodes();
  const named = (pattern: RegExp): Node[] => nodes.filter((node) => pattern.test(node.getName()));
  const hubs = named(/^hub_(?:front|rear|extra)_/).map((node) => ({ node, ...cornerOf(node) }));
  const meanRadius =
    hubs.reduce((sum, { radius }) => sum + radius, 0) / hubs.length || USUAL_RADIUS_METRES;

  const rolling = new ClipWriter(document, 'roll', 1);
  const turns = phases(4).map((phase) => ({ pitch: phase * FULL_TURN }));
  for (const wheel of named(/^wheel_(?:front|rear|extra)_/)) addMotions(rolling, wheel, turns);
  rolling.finish();

  for (const [name, { seconds, steps, body, hub, steeringWheel }] of Object.entries(CLIPS)) {
    const clip = new ClipWriter(document, name, seconds);
    const move = (node: Node, motionAt: (phase: number) => Motion): void =>
      addMotions(clip, node, phases(steps).map(motionAt));
    if (body) for (const node of named(/^body$/)) move(node, (phase) => body(phase, meanRadius));
    if (hub) for (const corner of hubs) move(corner.node, (phase) => hub(phase, corner));
    if (steeringWheel) for (const node of named(/^steering_wheel$/)) move(node, steeringWheel);
    clip.finish();
  }
}
