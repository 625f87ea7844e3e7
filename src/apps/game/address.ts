import type { Content } from '../../mods/index.ts';
import { MAX_KARTS, MAX_LAPS, SKILLS } from '../../race/index.ts';
import { InputError } from '../../text/index.ts';
import { MODES, type RaceChoice } from '../../ui/index.ts';
import type { Quality } from '../../view/index.ts';

export interface Address {
  readonly choice: RaceChoice;
  /** A track or a cup in the address starts its race at once. */
  readonly startsDirectly: boolean;
  /** The code of a room to go into. */
  readonly room: string | undefined;
  /** The id of a run on the host, to race against. */
  readonly ghost: string | undefined;
  readonly seed: number | undefined;
  readonly quality: Quality;
  readonly debug: boolean;
  /** Cutscenes run on plain game time, for a tester to compare. */
  readonly bypassesSync: boolean;
  readonly isMuted: boolean;
  /** Without a value, the system's setting decides. */
  readonly reducedMotion: boolean | undefined;
}

/** Reads `?track=ID&bots=N...`, and refuses a value that it cannot use. */
export function readAddress(search: string, content: Content, voices: readonly string[]): Address {
  const parameters = new URLSearchParams(search);
  const whole = (name: string, least: number, most: number): number | undefined => {
    const text = parameters.get(name)?.trim();
    if (!text) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InputError(`${name} is "${text}"; give a whole number from ${least} to ${most}`);
  };
  const oneOf = <Value extends string>(
    name: string,
    values: readonly Value[],
  ): Value | undefined => {
    const text = parameters.get(name)?.trim().toLowerCase();
    const value = values.find((candidate) => candidate.toLowerCase() === text);
    if (value || !text) return value;
    throw new InputError(`${name} is "${text}"; choose from ${values.join(', ')}`);
  };
  const idOf = (name: string, items: readonly { id: string }[]): string =>
    oneOf(
      name,
      items.map(({ id }) => id),
    ) ?? items[0].id;

  const room = parameters.get('room')?.trim() || undefined;
  const ghost = room ? undefined : parameters.get('ghost')?.trim().toLowerCase() || undefined;
  const motion = oneOf('motion', ['full', 'reduced']);
  return {
    choice: {
      mode: oneOf('mode', MODES) ?? (parameters.get('cup') ? 'cup' : 'race'),
      cup: idOf('cup', content.cups),
      track: idOf('track', content.tracks),
      kart: idOf('kart', content.karts),
      driver: idOf('driver', content.drivers),
      voice: oneOf('voice', voices),
      // 12 reads as "a full grid", although one of those seats is the player's.
      bots: Math.min(whole('bots', 0, MAX_KARTS) ?? 7, MAX_KARTS - 1),
      laps: whole('laps', 1, MAX_LAPS),
      skill: oneOf('skill', SKILLS) ?? 'normal',
      items: oneOf('items', ['on', 'off']) !== 'off',
    },
    startsDirectly: !room && !ghost && Boolean(parameters.get('track') || parameters.get('cup')),
    room,
    ghost,
    seed: whole('seed', 0, 2 ** 32 - 1),
    quality: oneOf('quality', ['low', 'high']) ?? 'high',
    debug: parameters.has('debug'),
    bypassesSync: oneOf('sync', ['on', 'bypass']) === 'bypass',
    isMuted: oneOf('sound', ['on', 'off']) === 'off',
    reducedMotion: motion && motion === 'reduced',
  };
}
