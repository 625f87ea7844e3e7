import { InputError } from '../../base/text/index.ts';
import type { Content, RaceSetup } from '../../game/content/index.ts';
import { findTrack, MOST_SEED, raceSetupSchema, USUAL_RULES } from '../../game/content/index.ts';
import { allModeOptions, allModes, modesFor } from '../../game/modes/index.ts';
import { MAX_KARTS } from '../../game/race/index.ts';
import type { TrackDefinition } from '../../game/track/index.ts';
import type { RaceChoice } from '../profile/index.ts';
import { LANGUAGES, type Profile, usualChoice } from '../profile/index.ts';
import { QUALITY_NAMES } from '../view/index.ts';
import { AddressParameters } from './address-parameters.ts';
import { Series } from './series.ts';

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

/** An arena cannot be raced in the usual mode, so an address that names one implies another. */
function modeOn(track: TrackDefinition, mode: string | undefined): string | undefined {
  const usable = modesFor(track).map(({ id }) => id);
  if (usable.includes(mode ?? USUAL_RULES.mode)) return mode;
  if (mode === undefined) return usable[0];
  throw new InputError(`mode is "${mode}"; choose from ${usable.join(', ')}, as this is an arena`);
}

function readSetup(parameters: AddressParameters, content: Content): Partial<RaceSetup> {
  const { series, skill, bots, speedClass } = raceSetupSchema.shape;
  // `mode=cup` is short for a cup of lap races.
  const mode = parameters.idOf('mode', [...allModes(), { id: 'cup' }]);
  const cup = parameters.idOf('cup', content.cups);
  const isCup = mode === 'cup' || (mode === undefined && cup !== undefined);
  const track = parameters.idOf('track', content.tracks);
  const named = mode === 'cup' ? undefined : mode;
  const botCount = parameters.whole('bots', 0, bots.maxValue as number);
  const options = [...allModeOptions()].flatMap(([name, { least, most }]) => {
    const value = parameters.whole(name, least, most);
    return value === undefined ? [] : [[name, value]];
  });
  return given({
    mode: track && !isCup ? modeOn(findTrack(content, track), named) : named,
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
    series: parameters.oneOf('series', series.options) ?? (isCup ? 'cup' : undefined),
    cup,
    track,
    // 12 reads as "a full grid", although one of those places is the player's.
    bots: botCount && Math.min(botCount, MAX_KARTS - 1),
    skill: parameters.oneOf('skill', skill.options),
    items: parameters.isOn('items'),
    drift: parameters.isOn('drift'),
    speedClass: parameters.oneOf('class', speedClass.options),
    mirror: parameters.isOn('mirror'),
    seed: parameters.whole('seed', 0, MOST_SEED),
  });
}

/** Gives the track that an address starts a race on, if it starts one. */
export function firstTrackOf(address: Address, content: Content): TrackDefinition | undefined {
  if (!address.startsDirectly) return undefined;
  return new Series(content, { ...usualChoice(content), ...address.choice }).track;
}

/** Reads `?track=ID&bots=N...`, and refuses a value that it cannot use. */
export function readAddress(search: string, content: Content, voices: readonly string[]): Address {
  const parameters = new AddressParameters(search);
  const setup = readSetup(parameters, content);
  const room = parameters.text('room');
  const ghost = room ? undefined : parameters.text('ghost')?.toLowerCase();
  return {
    choice: given({
      ...setup,
      kart: parameters.idOf('kart', content.karts),
      driver: parameters.idOf('driver', content.drivers),
      voice: parameters.oneOf('voice', voices),
    }),
    settings: given({
      quality: parameters.oneOf('quality', ['auto', ...QUALITY_NAMES]),
      motion: parameters.oneOf('motion', ['full', 'reduced']),
      language: parameters.oneOf('language', LANGUAGES),
      units: parameters.oneOf('units', ['mph', 'kmh']),
      assist: parameters.isOn('assist'),
    }),
    startsDirectly: !room && !ghost && (setup.track ?? setup.cup) !== undefined,
    showsIntro: parameters.isOn('intro') ?? false,
    room,
    ghost,
    isGuided: parameters.isOn('tutorial') ?? true,
    debug: parameters.has('debug'),
    bypassesSync: parameters.oneOf('sync', ['on', 'bypass']) === 'bypass',
    isMuted: parameters.isOn('sound') === false,
  };
}
