// The clips that are made for a driver who lacks them. Each starts from the seated pose.
import type { Puppet } from './puppet.ts';
import { X, Y, Z } from './space.ts';

export interface Move {
  /** A loop's length. A single pose has none. */
  readonly seconds?: number;
  readonly isAdditive?: boolean;
  /** `radians` goes once round in a loop. */
  readonly pose: (puppet: Puppet, radians: number) => void;
}

function bothWays(name: string, pose: (puppet: Puppet, way: number) => void): Record<string, Move> {
  return {
    [`${name}_left`]: { isAdditive: true, pose: (puppet) => pose(puppet, 1) },
    [`${name}_right`]: { isAdditive: true, pose: (puppet) => pose(puppet, -1) },
  };
}

export const MOVES: Readonly<Record<string, Move>> = {
  ...bothWays('steer', (puppet, way) => {
    puppet.turn('spine', Z, -way * 0.07);
    puppet.holdWheel(way * 0.7);
  }),
  ...bothWays('look', (puppet, way) => puppet.turn('head', Y, way * 0.6)),
  ...bothWays('lean', (puppet, way) => {
    puppet.turn('spine', Z, -way * 0.26);
    puppet.turn('head', Z, way * 0.12);
  }),
  boost: {
    pose: (puppet) => {
      puppet.turn('spine', X, -0.18);
      puppet.turn('head', X, 0.08);
      puppet.holdWheel(0);
    },
  },
  fly: {
    seconds: 0.9,
    pose: (puppet, radians) => {
      puppet.turn('spine', X, 0.2);
      puppet.turn('head', X, -0.2);
      for (const side of [1, -1]) {
        const kick = Math.sin(radians) * side * 0.3;
        puppet.aim('leg', side, [0.2, -1, kick - 0.4], [0.1, -0.7, kick - 0.8]);
        puppet.aim('arm', side, [1, Math.sin(radians) * 0.15 - 0.1, -0.15]);
      }
    },
  },
  dizzy: {
    seconds: 0.8,
    pose: (puppet, radians) => {
      for (const side of [1, -1])
        puppet.aim('arm', side, [1, Math.sin(radians) * side * 0.3 - 0.5, 0.2]);
      puppet.turn('spine', X, Math.sin(radians) * 0.14);
      puppet.turn('spine', Z, Math.cos(radians) * 0.17);
      puppet.turn('head', X, Math.sin(radians - 1) * 0.2);
      puppet.turn('head', Z, Math.cos(radians - 1) * 0.25);
    },
  },
  sulk: {
    seconds: 2,
    pose: (puppet, radians) => {
      puppet.turn('spine', X, 0.2);
      puppet.turn('head', Y, Math.sin(radians) * 0.25);
      puppet.turn('head', X, 0.35);
      for (const side of [1, -1]) puppet.aim('arm', side, [0.6, -1, 0.3], [0, -0.4, 1]);
    },
  },
};
