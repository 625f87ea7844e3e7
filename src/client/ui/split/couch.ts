import type { Controls, Device } from '../../input/index.ts';

/** One of those who share the screen. */
export interface CouchPlayer {
  /** An index into `couchDevices`. */
  readonly device: number;
  readonly kart: string;
  readonly driver: string;
}

export const MOST_COUCH_PLAYERS = 4;

/** The two halves of the keyboard, and then each gamepad's slot. */
export const couchDevices = ({ halves, pads }: Controls): Device[] => [...halves, ...pads];

/** The indices of those that are there to be taken, gamepads first. */
export function presentDevices({ halves, pads }: Controls): number[] {
  const plugged = pads.flatMap(({ state }, slot) => (state ? halves.length + slot : []));
  return [...plugged, ...halves.keys()];
}
