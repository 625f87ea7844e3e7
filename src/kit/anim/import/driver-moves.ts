// The clips that are made for a driver who lacks them. Each starts from the seated pose.
import type { vec3 } from '@gltf-transform/core';
import type { DriverPoser } from './driver-poser.ts';
import { X, Y, Z } from './space.ts';

export interface Move {
  /** The length of one pass. A single pose has none. */
  readonly seconds?: number;
  readonly isAdditive?: boolean;
  /** `radians` goes once round in a pass. */
  readonly pose: (poser: DriverPoser, radians: number) => void;
}

function bothWays(
  name: string,
  pose: (poser: DriverPoser, way: number) => void,
): Record<string, Move> {
  return {
    [`${name}_left`]: { isAdditive: true, pose: (poser) => pose(poser, 1) },
    [`${name}_right`]: { isAdditive: true, pose: (poser) => pose(poser, -1) },
  };
}

const phaseOf = (radians: number): number => radians / (Math.PI * 2);
const asSeated = (): void => {};

/** Overarm. The controller plays only the arm, and lets go of the item at 0.55. */
function throwItem(poser: DriverPoser, radians: number): void {
  const arm = (upper: vec3, lower: vec3) => (): void =>
    poser.aim('arm', poser.throwingSide, upper, lower);
  poser.passThrough(phaseOf(radians), [
    [0, asSeated],
    [0.17, arm([1, 0.1, 0.2], [0.3, 1, 0.3])],
    [0.33, arm([1, 0.45, -0.45], [0.2, 1, -0.6])],
    [0.42, arm([1, 0.55, -0.35], [0.15, 1, -0.7])],
    [0.58, arm([0.5, 0.6, 0.8], [0.2, 0.55, 1])],
    [0.75, arm([0.3, -0.1, 1], [0, -0.2, 1])],
    [1, asSeated],
  ]);
}

/** Thrown back with the arms flung up, then forward, and back to the wheel. */
function flinch(poser: DriverPoser, radians: number): void {
  const jolt = (back: number, upper: vec3, lower: vec3) => (): void => {
    poser.turn('spine', X, -back * 0.3);
    poser.turn('spine', Z, back * 0.08);
    poser.turn('head', X, -back * 0.35);
    for (const side of [1, -1]) poser.aim('arm', side, upper, lower);
  };
  poser.passThrough(phaseOf(radians), [
    [0, asSeated],
    [0.15, jolt(1, [1, 0.1, 0.4], [0.4, 1, 0.4])],
    [0.32, jolt(0.8, [1, 0.3, 0.2], [0.6, 1, 0.1])],
    [0.6, jolt(-0.6, [0.8, -0.5, 0.5], [0, 0.1, 1])],
    [1, asSeated],
  ]);
}

export const MOVES: Readonly<Record<string, Move>> = {
  idle: {
    seconds: 3,
    pose: (poser, radians) => {
      poser.turn('spine', X, (1 - Math.cos(radians)) * 0.02);
      poser.turn('head', X, (Math.cos(radians) - 1) * 0.015);
      poser.turn('head', Z, Math.sin(radians) * 0.03);
      poser.holdWheel(0);
    },
  },
  throw: { seconds: 0.5, pose: throwItem },
  hit: { seconds: 0.7, pose: flinch },
  cheer: {
    seconds: 1.2,
    pose: (poser, radians) => {
      const lift = (1 - Math.cos(radians * 2)) / 2;
      poser.turn('spine', X, -0.05 - lift * 0.06);
      poser.turn('head', X, -0.1 - lift * 0.12);
      for (const side of [1, -1])
        poser.aim('arm', side, [1, 0.3 + lift * 0.9, 0.25], [0.1 + lift * 0.4, 1, 0.15]);
      poser.turn('spine', Z, Math.sin(radians) * 0.1);
    },
  },
  ...bothWays('steer', (poser, way) => {
    poser.turn('spine', Z, -way * 0.07);
    poser.holdWheel(way * 0.7);
  }),
  ...bothWays('look', (poser, way) => poser.turn('head', Y, way * 0.6)),
  ...bothWays('lean', (poser, way) => {
    poser.turn('spine', Z, -way * 0.26);
    poser.turn('head', Z, way * 0.12);
  }),
  boost: {
    pose: (poser) => {
      poser.turn('spine', X, -0.18);
      poser.turn('head', X, 0.08);
      poser.holdWheel(0);
    },
  },
  hold: { pose: (poser) => poser.aim('arm', poser.throwingSide, [1, 0, -0.6], [0.6, 0.3, -1]) },
  tuck: {
    isAdditive: true,
    pose: (poser) => {
      poser.turn('spine', X, 0.4);
      poser.turn('head', X, -0.25);
      poser.holdWheel(0);
    },
  },
  trick_star: {
    pose: (poser) => {
      for (const side of [1, -1]) poser.aim('arm', side, [1, 0.8, 0]);
      poser.turn('spine', X, -0.15);
    },
  },
  trick_punch: {
    pose: (poser) => {
      poser.aim('arm', poser.throwingSide, [0.5, 1, 0.1]);
      poser.turn('spine', Z, poser.throwingSide * 0.2);
    },
  },
  trick_wings: {
    pose: (poser) => {
      for (const side of [1, -1]) poser.aim('arm', side, [1, 0.1, -0.3]);
      poser.turn('spine', X, 0.3);
      poser.turn('head', X, -0.3);
    },
  },
  fly: {
    seconds: 0.9,
    pose: (poser, radians) => {
      poser.turn('spine', X, 0.2);
      poser.turn('head', X, -0.2);
      for (const side of [1, -1]) {
        const kick = Math.sin(radians) * side * 0.3;
        poser.aim('leg', side, [0.2, -1, kick - 0.4], [0.1, -0.7, kick - 0.8]);
        poser.aim('arm', side, [1, Math.sin(radians) * 0.15 - 0.1, -0.15]);
      }
    },
  },
  dizzy: {
    seconds: 0.8,
    pose: (poser, radians) => {
      for (const side of [1, -1])
        poser.aim('arm', side, [1, Math.sin(radians) * side * 0.3 - 0.5, 0.2]);
      poser.turn('spine', X, Math.sin(radians) * 0.14);
      poser.turn('spine', Z, Math.cos(radians) * 0.17);
      poser.turn('head', X, Math.sin(radians - 1) * 0.2);
      poser.turn('head', Z, Math.cos(radians - 1) * 0.25);
    },
  },
  sulk: {
    seconds: 2,
    pose: (poser, radians) => {
      poser.turn('spine', X, 0.2);
      poser.turn('head', Y, Math.sin(radians) * 0.25);
      poser.turn('head', X, 0.35);
      for (const side of [1, -1]) poser.aim('arm', side, [0.6, -1, 0.3], [0, -0.4, 1]);
    },
  },
};
