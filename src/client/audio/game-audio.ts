import {
  type Cast,
  type Content,
  type Racer,
  type ServedBank,
  voiceOf,
} from '../../game/content/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import { standingOf } from '../../game/race/index.ts';
import type { Timeline, TimelineClip } from '../../kit/cutscene/index.ts';
import { foldCase, type SoundEvent } from '../../kit/ta/index.ts';
import { BankPlayer, type NamedSound } from './bank-player.ts';
import { AudioDevice } from './device.ts';
import { type Caption, DriverVoices, PLAYER, type Speaker } from './driver-voices.ts';
import { chooseMp3s } from './music.ts';
import type { Volumes } from './output.ts';
import { RaceAudio, type RaceScene } from './race-audio.ts';
import { SceneAudio } from './scene-audio.ts';
import { resolveSounds } from './scene-sounds.ts';

const MUSIC_FADE_SECONDS = 0.25;
const PAUSED_DUCK_DECIBELS = 9;
/** This silences the race's music during a cutscene that has music of its own. */
const CUTSCENE_DUCK_DECIBELS = 60;
/** The music plays slightly faster on the last lap. */
const FINAL_LAP_RATE = 1.06;

/**
 * Plays all of the game's sound: effects, voices, music and cutscenes. It finds each in the bank.
 */
export class GameAudio {
  /** The categories that a driver can be given. */
  readonly voices: readonly string[];
  /** The audio engine to give to a `CutscenePlayer`. */
  readonly scenes: SceneAudio;
  readonly #content: Content;
  readonly #modFiles: readonly string[];
  readonly #device: AudioDevice;
  readonly #player: BankPlayer;
  readonly #driverVoices: DriverVoices;
  #race: { scene: RaceScene; speakers: readonly Speaker[]; audio: RaceAudio } | undefined;
  #tune: NamedSound | undefined;
  #mp3s: readonly string[] = [];

  constructor(content: Content, bank: ServedBank) {
    this.voices = bank.data.categories.map(({ name }) => name);
    this.#content = content;
    this.#modFiles = bank.files;
    this.#device = new AudioDevice();
    this.#player = new BankPlayer(bank, content, this.#device);
    this.#driverVoices = new DriverVoices(this.#player, content.voices);
    // Cutscenes load with the music. Among the effects, an intro would wait for every driver's
    // lines.
    this.scenes = new SceneAudio(this.#device, this.#player.tunes);
  }

  /** The node that carries the final mix, for a video recorder to connect to. */
  get master(): AudioNode | undefined {
    return this.#device.output?.master;
  }

  get captions(): readonly Caption[] {
    return this.#driverVoices.captions;
  }

  setVolumes(volumes: Volumes): void {
    this.#device.setVolumes(volumes);
  }

  /** `listener` is called when something else, such as a call, takes the sound away. */
  onInterrupted(listener: () => void): void {
    this.#device.onInterrupted = listener;
  }

  dispose(): void {
    this.#device.dispose();
    this.#player.effects.dispose();
    this.#player.tunes.dispose();
  }

  #speakerOf({ driver, voice }: Racer, id: number): Speaker {
    const { bank } = this.#player;
    const category = (voice ? bank.category(voice) : undefined) ?? voiceOf(bank, driver);
    return { id, name: driver.name, colour: driver.colour, category };
  }

  /** Plays a section of allsound.tdf. */
  play(name: string): void {
    this.#player.play(this.#player.section(name));
  }

  /** Has the player's driver speak, outside a race. */
  say(racer: Racer, event: SoundEvent): void {
    this.#driverVoices.say(this.#speakerOf(racer, PLAYER), event);
  }

  /** Switches to a race, or to the menu if there is none, and starts to load its sounds. */
  enter(scene: RaceScene | undefined): void {
    const { bank, effects, tunes } = this.#player;
    const speakers = (scene?.racers ?? []).map((racer, index) =>
      this.#speakerOf(racer, index === scene?.player ? PLAYER : index),
    );
    this.#race = scene && {
      scene,
      speakers,
      audio: new RaceAudio(scene, speakers, this.#player, this.#driverVoices),
    };

    const names = scene ? this.#player.namesOf(scene.track) : ['menu'];
    const { tracks, themes } = this.#content;
    const known = [
      'menu',
      ...tracks.flatMap(({ id, theme }) => [id, theme]),
      ...themes.map(({ id }) => id),
    ];
    this.#mp3s = chooseMp3s(this.#modFiles, names, known, scene !== undefined);
    this.#tune = this.#player.section(...names.map((name) => `BGM_${name}`), 'BGM');
    tunes.keepOnly([this.#tune?.stem ?? '']);

    // Tunes, ambience and scenes' music are long, so they wait until they are asked for.
    const sections = bank.data.interfaceSounds.filter(
      ({ name }) => !/^(bgm|ambience|intro|podium|scene_)/.test(foldCase(name)),
    );
    const stems = [
      ...sections.map(({ sound }) => sound.stem),
      ...(this.#race?.audio.stems() ?? []),
    ];
    for (const stem of stems) if (stem) effects.load(stem);
  }

  /** Returns the timeline with its sounds chosen for the current race, and starts to load them. */
  prepareCutscene(timeline: Timeline, cast: Cast): Timeline {
    if (!this.#race) return timeline;
    const { volumes } = this.#device;
    const resolved = resolveSounds(timeline, this.#player, { ...this.#race, cast, volumes });
    this.scenes.load(resolved);
    return resolved;
  }

  /** Loads the sound that one clip of a cutscene would play, so that an editor can draw it. */
  async soundOf(
    timeline: Timeline,
    clip: TimelineClip,
    cast: Cast,
  ): Promise<AudioBuffer | undefined> {
    if (!this.#race) return undefined;
    const voices = { ...this.#race, cast, volumes: this.#device.volumes };
    const [found] = resolveSounds({ ...timeline, clips: [clip] }, this.#player, voices).clips;
    return found && (await this.#player.tunes.load(found.sound))?.buffer;
  }

  /** Call this once a frame. In a pause or a cutscene the race is silent, except for its music. */
  frame(seconds: number, heard: RaceFrame | undefined, scene?: Timeline): void {
    this.#device.watchClock();
    this.scenes.open();
    this.#driverVoices.advance(seconds);
    const hasOwnMusic = scene?.clips.some(({ stretched }) => !stretched);
    const duckDecibels = hasOwnMusic ? CUTSCENE_DUCK_DECIBELS : PAUSED_DUCK_DECIBELS;
    if (heard && !scene) this.#race?.audio.frame(heard);
    else this.#device.mixer?.output.duck(duckDecibels, MUSIC_FADE_SECONDS);
    this.#holdMusic();
    this.#device.mixer?.endFrame();
  }

  #holdMusic(): void {
    if (this.#device.keepPlayingMp3s(this.#mp3s)) return;
    const scene = this.#race?.scene;
    const standing = scene && standingOf(scene.race, scene.race.karts[scene.player], scene.track);
    // The countdown is heard alone, so that the tune starts with the race.
    const isWaiting = scene?.race.phase === 'countdown';
    if (isWaiting && this.#tune?.stem) this.#player.tunes.load(this.#tune.stem);
    if (isWaiting) return;
    const rate = standing?.isInFinalStretch ? FINAL_LAP_RATE : 1;
    this.#player.hold('music', this.#tune, {
      bus: 'music',
      rate,
      glideSeconds: MUSIC_FADE_SECONDS,
    });
  }
}
