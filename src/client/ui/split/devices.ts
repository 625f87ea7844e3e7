import type { Controls, Device } from '../../input/index.ts';

export const MOST_SPLIT_PLAYERS = 4;

/** The two halves of the keyboard, and then each gamepad's slot. */
export const splitDevices = ({ halves, pads }: Controls): Device[] => [...halves, ...pads];

/** Lists the indices into `splitDevices` of the devices that are connected, gamepads first. */
export function presentDevices({ halves, pads }: Controls): number[] {
  const plugged = pads.flatMap(({ state }, slot) => (state ? halves.length + slot : []));
  return [...plugged, ...halves.keys()];
}
