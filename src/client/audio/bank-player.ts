import {
  type Content,
  PLAIN_MIX,
  type ServedBank,
  type SoundMix,
  writtenStem,
} from '../../game/content/index.ts';
import type { Track } from '../../game/track/index.ts';
import { foldCase, SoundBank } from '../../kit/ta/index.ts';
import type { AudioDevice } from './device.ts';
import { SoundLibrary } from './library.ts';
import type { Playback, Voice } from './mixer.ts';

/** A sound that has to be fetched first is still played if it is no later than this. */
const LATE_MILLISECONDS = 400;

/** A sound file's stem. `by` is the section, weapon or category that names the file. */
export interface NamedSound {
  readonly stem: string;
  readonly by: string;
}

export type Placement = Partial<Omit<Playback, 'mix'>>;

/** Plays a bank's sounds, with the mix table's levels. A sound that is missing is silent. */
export class BankPlayer {
  readonly bank: SoundBank;
  readonly effects: SoundLibrary;
  /** Music has its own library and worker, so that synthesising a tune does not delay an effect. */
  readonly tunes: SoundLibrary;
  readonly #device: AudioDevice;
  readonly #mixes: ReadonlyMap<string, SoundMix>;
  readonly #themes: Content['themes'];

  constructor({ data, files }: ServedBank, { sounds, themes }: Content, device: AudioDevice) {
    this.bank = new SoundBank(data);
    this.effects = new SoundLibrary(files);
    this.tunes = new SoundLibrary(files);
    this.#device = device;
    this.#themes = themes;
    this.#mixes = new Map(sounds.map((mix) => [mix.id, mix]));
  }

  /** Returns the sound of the first of these sections that allsound.tdf has. */
  section(...names: readonly string[]): NamedSound | undefined {
    for (const name of names) {
      const found = this.bank.interfaceSound(name);
      if (found) return { stem: found.sound.stem, by: name };
    }
    return undefined;
  }

  /** The names that a track's own sounds go by: its id, its theme, and the themes that that extends. */
  namesOf({ id, look }: Track): string[] {
    const ancestors = this.#themes.find((theme) => theme.id === look.theme)?.ancestors ?? [];
    return [id, look.theme, ...ancestors];
  }

  /** Returns the track's variant of a section, such as `AMBIENCE_SNOW` for `AMBIENCE`. */
  variant(section: string, track: Track): NamedSound | undefined {
    return this.section(...this.namesOf(track).map((name) => `${section}_${name}`));
  }

  mixOf({ stem, by }: NamedSound): SoundMix {
    return this.#mixes.get(writtenStem(stem)) ?? this.#mixes.get(foldCase(by)) ?? PLAIN_MIX;
  }

  #playback(named: NamedSound, placement: Placement): Playback {
    const mix = this.mixOf(named);
    return { bus: 'effects', gain: 1, rate: 1, pan: undefined, ...placement, mix };
  }

  async play(named: NamedSound | undefined, placement: Placement = {}): Promise<Voice | undefined> {
    if (!named?.stem) return undefined;
    const askedMilliseconds = performance.now();
    const clip = this.effects.get(named.stem) ?? (await this.effects.load(named.stem));
    if (!clip || performance.now() - askedMilliseconds > LATE_MILLISECONDS) return undefined;
    return this.#device.mixer?.play(clip, this.#playback(named, placement));
  }

  /** Plays a continuous sound, such as an engine. Call it in every frame, or the sound stops. */
  hold(key: string, named: NamedSound | undefined, placement: Placement = {}): void {
    if (!named?.stem) return;
    const clip = (placement.bus === 'music' ? this.tunes : this.effects).get(named.stem);
    if (clip) this.#device.mixer?.hold(key, clip, this.#playback(named, placement));
  }
}
