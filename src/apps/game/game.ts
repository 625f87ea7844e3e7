import { type GameAudio, SILENCE } from '../../audio/index.ts';
import { type Action, Keyboard } from '../../input/index.ts';
import { type Content, findTrack } from '../../mods/index.ts';
import type { SoundEvent } from '../../ta/index.ts';
import { buildTrack, type Track } from '../../track/index.ts';
import {
  type Actions,
  type RaceChoice,
  type Settings,
  showMenu,
  showRace,
} from '../../ui/index.ts';
import type { RaceView } from '../../view/index.ts';
import type { Address } from './address.ts';
import { FrameMeter } from './frame-meter.ts';
import { Series } from './series.ts';
import { type Opening, Session } from './session.ts';

/** After a longer stall the race loses time, so the player does not lose control. */
const MAX_FRAME_SECONDS = 0.5;

const USUAL_SETTINGS = { music: 0.6, effects: 0.9, voices: 0.9, captions: true };

/** Where the game is seen and heard. */
export interface Outlets {
  readonly view: RaceView;
  readonly audio: GameAudio;
  readonly root: HTMLElement;
}

/** Moves between the menu and races, and spells out the order of a frame. */
export class Game implements Actions {
  session: Session;
  readonly view: RaceView;
  readonly #audio: GameAudio;
  readonly #content: Content;
  readonly #root: HTMLElement;
  readonly #seed: number | undefined;
  readonly #keyboard = new Keyboard(window, (action) => this.#onKey(action));
  readonly #meter = new FrameMeter();
  #choice: RaceChoice;
  #series: Series;
  #track: Track | undefined;
  #screen: 'menu' | 'race' | 'paused' = 'menu';
  #debug: boolean;
  #settings: Settings;
  #isMuted: boolean;

  constructor(content: Content, address: Address, { view, audio, root }: Outlets) {
    this.view = view;
    this.#audio = audio;
    this.#content = content;
    this.#root = root;
    this.#seed = address.seed;
    this.#choice = address.choice;
    this.#debug = address.debug;
    const reducedMotion =
      address.reducedMotion ?? matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.#settings = { ...USUAL_SETTINGS, reducedMotion };
    this.#isMuted = address.isMuted;
    this.#setVolumes();
    this.#series = this.#createSeries();
    this.session = this.#open(address.startsDirectly ? 'direct' : 'backdrop');
    document.addEventListener('visibilitychange', () => document.hidden && this.pause());
    // On the way down, since a press may take its button off the page.
    root.addEventListener('click', (event) => this.#onClick(event), { capture: true });
  }

  #onClick({ target }: MouseEvent): void {
    const name = (target as Element).closest<HTMLElement>('[data-sound]')?.dataset.sound;
    if (name) this.playSound(name);
  }

  #setVolumes(): void {
    this.#audio.setVolumes(this.#isMuted ? SILENCE : this.#settings);
  }

  #say(event: SoundEvent): void {
    this.#audio.say(this.session.racers[this.session.player.index], event);
  }

  #createSeries(): Series {
    return new Series(
      this.#content,
      this.#choice,
      this.#seed ?? Math.floor(Math.random() * 2 ** 32),
    );
  }

  #open(opening: Opening): Session {
    const { track: id, seed } = this.#series;
    if (this.#track?.id !== id) this.#track = buildTrack(findTrack(this.#content, id));
    this.session = new Session(this.#content, this.#track, this.#choice, seed, opening);
    this.view.load(this.#track, this.session.racers);
    this.#screen = opening === 'backdrop' ? 'menu' : 'race';
    const {
      local: { race, track },
      racers,
      player,
    } = this.session;
    this.#audio.enter(
      opening === 'backdrop' ? undefined : { race, track, racers, player: player.index },
    );
    this.#meter.restart();
    return this.session;
  }

  #onKey(action: Action): void {
    if (action === 'debug') this.#debug = !this.#debug;
    if (action === 'mute') {
      this.#isMuted = !this.#isMuted;
      this.#setVolumes();
    }
    if (action !== 'pause') return;
    if (this.#screen === 'paused') this.resume();
    else this.pause();
  }

  choose(change: Partial<RaceChoice>): void {
    this.#choice = { ...this.#choice, ...change };
    this.quit();
    if ('driver' in change || 'voice' in change) this.#say('select');
  }

  changeSettings(change: Partial<Settings>): void {
    this.#settings = { ...this.#settings, ...change };
    // Someone who reaches for a volume expects to hear it.
    if ((change.music ?? change.effects ?? change.voices) !== undefined) this.#isMuted = false;
    this.#setVolumes();
    if ('voices' in change) this.#say('select');
  }

  playSound(name: string): void {
    this.#audio.play(name);
  }

  start(): void {
    this.#series = this.#createSeries();
    this.#open(this.#screen === 'menu' && !this.#settings.reducedMotion ? 'flyBy' : 'direct');
  }

  restart(): void {
    this.#open('direct');
  }

  nextRace(): void {
    this.#series.moveOnFrom(this.session.local.race);
    this.#open(this.#settings.reducedMotion ? 'direct' : 'flyBy');
  }

  pause(): void {
    if (this.#screen !== 'race' || this.session.player.progress.finished) return;
    this.#screen = 'paused';
    this.playSound('OPTIONS');
  }

  resume(): void {
    this.#screen = 'race';
  }

  quit(): void {
    if (this.#screen === 'paused') this.#say('canceldestruct');
    this.#series = this.#createSeries();
    this.#open('backdrop');
  }

  frame(nowMilliseconds: number): void {
    const frameSeconds = Math.min(MAX_FRAME_SECONDS, this.#meter.begin(nowMilliseconds));
    const { session } = this;
    this.#keyboard.isDriving = this.#screen === 'race' && !session.player.progress.finished;
    session.camera.chase.reducedMotion = this.#settings.reducedMotion;
    const frame = session.advance(
      this.#screen === 'paused' ? 0 : frameSeconds,
      this.#screen === 'menu' ? undefined : this.#keyboard,
    );
    this.view.draw({ ...frame, debug: this.#debug });
    this.#audio.frame(frameSeconds, this.#screen === 'paused' ? undefined : frame);
    this.#showInterface();
    this.#meter.end();
  }

  #showInterface(): void {
    const { racers, player, recentEvents, local, isInFlyBy } = this.session;
    const { captions, voices } = this.#audio;
    const shared = { track: local.track, settings: this.#settings, captions, actions: this };
    if (this.#screen === 'menu') {
      showMenu(this.#root, { ...shared, content: this.#content, choice: this.#choice, voices });
      return;
    }
    showRace(this.#root, {
      ...shared,
      mode: this.#choice.mode,
      cup: this.#series.cupModel(local.race),
      race: local.race,
      racers,
      player,
      recentEvents,
      isInFlyBy,
      isPaused: this.#screen === 'paused',
      debug: this.#debug ? { ...this.#meter.figures, ...this.view.stats } : undefined,
    });
  }
}
