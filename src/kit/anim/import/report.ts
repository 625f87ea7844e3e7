import type { vec3 } from '@gltf-transform/core';
import type { Overrides } from '../format.ts';
import { cross, dot, fromRows, times, X, Y, Z } from './space.ts';

export type ModelKind = 'kart' | 'driver';

export const AXES = {
  '+x': X,
  '-x': times(X, -1),
  '+y': Y,
  '-y': times(Y, -1),
  '+z': Z,
  '-z': times(Z, -1),
};
export type Axis = keyof typeof AXES;

/** What a user may decide in place of the importer. */
export interface Choices {
  readonly facing?: Axis | undefined;
  readonly up?: Axis | undefined;
  /** Metres for each unit of the model. */
  readonly scale?: number | undefined;
  /** In metres, after scaling. A kart's seat, or how far to move a driver on it. */
  readonly seat?: vec3 | undefined;
  /** False leaves a kart without wheels as it is. */
  readonly addWheels?: boolean | undefined;
  /** The most triangles that it may keep, in place of its kind's budget. */
  readonly triangles?: number | undefined;
  /** Names of nodes that are not to be left out. */
  readonly keep?: readonly string[] | undefined;
  readonly overrides?: Overrides | undefined;
}

export interface Note {
  readonly kind: 'found' | 'guessed' | 'changed' | 'warning';
  readonly topic: string;
  readonly message: string;
  /** The command's flag with which the user can overrule this. */
  readonly flag?: string;
}

function axisName(direction: vec3): Axis {
  return (Object.keys(AXES) as Axis[]).find((name) => dot(AXES[name], direction) > 0.5) as Axis;
}

const rounded = (value: number): number => Number(value.toPrecision(3));
export const metres = (point: vec3, separator = ','): string =>
  point.map((value) => Number(value.toFixed(2))).join(separator);

export interface Orientation {
  readonly up: vec3;
  readonly forward: vec3;
  /** What the guess was based on, in words for the report. */
  readonly reason: string;
}

/** The turn from the model's own axes to ours. */
export const uprighting = ({ up, forward }: Orientation): ReturnType<typeof fromRows> =>
  fromRows(cross(up, forward), up, forward);

/** glTF's own front, or Blender's where Z is up. */
export const usualForward = (up: vec3): vec3 => (up[2] === 0 ? Z : times(Y, -up[2]));

export function orientationNote({ up, forward, reason }: Orientation, { facing }: Choices): Note {
  const message = `${axisName(forward)} is forward and ${axisName(up)} is up`;
  if (facing) return { kind: 'changed', topic: 'facing', message };
  return {
    kind: 'guessed',
    topic: 'facing',
    message: `${message}, ${reason}`,
    flag: '--facing, --up',
  };
}

export function scaleNote(scale: number, outcome: string, choices: Choices): Note {
  const kind = choices.scale === undefined ? 'guessed' : 'changed';
  return { kind, topic: 'scale', message: `${rounded(scale)}, so ${outcome}`, flag: '--scale' };
}

export function listed(names: Iterable<string>): string {
  const all = [...new Set(names)];
  const more = all.length > 12 ? ` and ${all.length - 12} more` : '';
  return (
    all
      .slice(0, 12)
      .map((name) => `"${name}"`)
      .join(', ') + more
  );
}
