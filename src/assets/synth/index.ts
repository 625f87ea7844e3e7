import { CATALOGUE, type Sound } from './catalogue.ts';
import { STINGS, TUNES } from './music/index.ts';

export type { Sound };

/** The name of every built-in sound, as content/bank writes it. */
export const SOUND_STEMS: readonly string[] = [...CATALOGUE.keys()];

export function isMusic(stem: string): boolean {
  return Object.hasOwn(TUNES, stem) || Object.hasOwn(STINGS, stem);
}

/** Renders a sound afresh, the same every time, into buffers that the caller may keep or transfer. */
export function synthesise(stem: string): Sound | undefined {
  return CATALOGUE.get(stem)?.();
}
