import { InputError } from '../../base/text/index.ts';
import type { Content } from '../../game/content/index.ts';
import { MAX_KARTS, MAX_LAPS, SKILLS } from '../../game/race/index.ts';
import { LANGUAGES, type Profile } from '../profile/index.ts';
import { MODES, type RaceChoice } from '../ui/index.ts';
import { QUALITY_NAMES } from '../view/index.ts';

export interface Address {
  /** Only what it names. The rest comes from the profile. */
  readonly choice: Partial<RaceChoice>;
  /** These hold for this visit, over the profile's. */
  readonly settings: Partial<Profile['settings']>;
  /** A track or a cup in the address starts its race at once. */
  readonly startsDirectly: boolean;
  /** Such a race opens with its track's intro. */
  readonly showsIntro: boolean;
  /** The code of a room to go into. */
  readonly room: string | undefined;
  /** The id of a run on the host, to race against. */
  readonly ghost: string | undefined;
  readonly seed: number | undefined;
  /** The tutorial's chapters may start by themselves. */
  readonly isGuided: boolean;
  readonly debug: boolean;
  /** Cutscenes run on plain game time, for a tester to compare. */
  readonly bypassesSync: boolean;
  readonly isMuted: boolean;
}

function given<Values extends object>(values: Values): Partial<Values> {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries) as Partial<Values>;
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
  const idOf = (name: string, items: readonly { id: string }[]): string | undefined =>
    oneOf(
      name,
      items.map(({ id }) => id),
    );

  const room = parameters.get('room')?.trim() || undefined;
  const ghost = room ? undefined : parameters.get('ghost')?.trim().toLowerCase() || undefined;
  const bots = whole('bots', 0, MAX_KARTS);
  const items = oneOf('items', ['on', 'off']);
  return {
    choice: given({
      mode:
        oneOf(
          'mode',
          MODES.filter((mode) => mode !== 'split'),
        ) ?? (parameters.get('cup') ? 'cup' : undefined),
      cup: idOf('cup', content.cups),
      track: idOf('track', content.tracks),
      kart: idOf('kart', content.karts),
      driver: idOf('driver', content.drivers),
      voice: oneOf('voice', voices),
      // 12 reads as "a full grid", although one of those seats is the player's.
      bots: bots && Math.min(bots, MAX_KARTS - 1),
      laps: whole('laps', 1, MAX_LAPS),
      skill: oneOf('skill', SKILLS),
      items: items && items === 'on',
    }),
    settings: given({
      quality: oneOf('quality', ['auto', ...QUALITY_NAMES]),
      motion: oneOf('motion', ['full', 'reduced']),
      language: oneOf('language', LANGUAGES),
      units: oneOf('units', ['mph', 'kmh']),
    }),
    startsDirectly: !room && !ghost && Boolean(parameters.get('track') || parameters.get('cup')),
    showsIntro: oneOf('intro', ['on', 'off']) === 'on',
    room,
    ghost,
    seed: whole('seed', 0, 2 ** 32 - 1),
    isGuided: oneOf('tutorial', ['on', 'off']) !== 'off',
    debug: parameters.has('debug'),
    bypassesSync: oneOf('sync', ['on', 'bypass']) === 'bypass',
    isMuted: oneOf('sound', ['on', 'off']) === 'off',
  };
}
