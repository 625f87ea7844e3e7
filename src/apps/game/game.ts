import { type GameAudio, SILENCE } from '../../audio/index.ts';
import { CutscenePlayer } from '../../cutscene/index.ts';
import { QaPanel } from '../../cutscene/web/index.ts';
import { type Action, Keyboard } from '../../input/index.ts';
import { type Content, findTrack } from '../../mods/index.ts';
import { MOST_FRAME_SECONDS, type Theatre } from '../../play/index.ts';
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

const SKIPPING_KEYS: readonly Action[] = ['skip', 'pause', 'accelerate', 'drift'];

const USUAL_SETTINGS = { music: 0.6, effects: 0.9, voices: 0.9, captions: true };

/** Where the game is seen and heard. */
export interface Outlets {
  readonly view: RaceView;
  readonly audio: GameAudio;
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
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
  readonly #theatre: Theatre;
  readonly #qaPanel: QaPanel;
  #choice: RaceChoice;
  #series: Series;
  #track: Track | undefined;
  #screen: 'menu' | 'race' | 'paused' = 'menu';
  #debug = false;
  #settings: Settings;
  #isMuted: boolean;

  constructor(content: Content, address: Address, { view, audio, root, canvas }: Outlets) {
    this.view = view;
    this.#audio = audio;
    this.#content = content;
    this.#root = root;
    this.#seed = address.seed;
    this.#choice = address.choice;
    const reducedMotion =
      address.reducedMotion ?? matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.#settings = { ...USUAL_SETTINGS, reducedMotion };
    this.#isMuted = address.isMuted;
    this.#setVolumes();
    const player = new CutscenePlayer({ audio: audio.scenes });
    player.bypass = address.bypassesSync;
    this.#theatre = {
      cutscenes: content.cutscenes,
      player,
      score: (timeline, cast) => audio.score(timeline, cast),
      isOpen: () => !this.#settings.reducedMotion,
    };
    this.#qaPanel = new QaPanel({ player, canvas, sound: () => audio.master });
    this.#setDebug(address.debug);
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

  #setDebug(isOn: boolean): void {
    this.#debug = isOn;
    if (isOn) this.#root.after(this.#qaPanel.element);
    else this.#qaPanel.element.remove();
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
    const id = this.#series.track;
    if (this.#track?.id !== id) this.#track = buildTrack(findTrack(this.#content, id));
    this.session = new Session({
      content: this.#content,
      track: this.#track,
      choice: this.#choice,
      series: this.#series,
      opening,
      theatre: this.#theatre,
    });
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
    if (action === 'debug') this.#setDebug(!this.#debug);
    if (action === 'mute') {
      this.#isMuted = !this.#isMuted;
      this.#setVolumes();
    }
    if (this.session.programme.scene && SKIPPING_KEYS.includes(action)) this.skipScene();
    else if (action === 'pause' && this.#screen === 'paused') this.resume();
    else if (action === 'pause') this.pause();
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
    this.#open(this.#screen === 'menu' ? 'intro' : 'direct');
  }

  restart(): void {
    this.#open('direct');
  }

  nextRace(): void {
    this.#series.moveOnFrom(this.session.local.race);
    this.#open('intro');
  }

  skipScene(): void {
    this.session.programme.skip();
  }

  pause(): void {
    const { player, programme } = this.session;
    if (this.#screen !== 'race' || player.progress.finished || programme.isInIntro) return;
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
    const frameSeconds = Math.min(MOST_FRAME_SECONDS, this.#meter.begin(nowMilliseconds));
    const { session } = this;
    this.#keyboard.isDriving =
      this.#screen === 'race' && !session.player.progress.finished && !session.programme.isInIntro;
    session.camera.chase.reducedMotion = this.#settings.reducedMotion;
    const frame = session.advance(
      this.#screen === 'paused' ? 0 : frameSeconds,
      this.#screen === 'menu' ? undefined : this.#keyboard,
    );
    this.view.draw({ ...frame, debug: this.#debug });
    const { scene } = session.programme;
    this.#audio.frame(frameSeconds, this.#screen === 'paused' ? undefined : frame, scene?.timeline);
    this.#showInterface();
    this.#meter.end();
    if (this.#debug) this.#qaPanel.update(scene);
  }

  #showInterface(): void {
    const { racers, player, recentEvents, local, programme } = this.session;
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
      scene: programme.scene,
      isOver: programme.isOver,
      isPaused: this.#screen === 'paused',
      debug: this.#debug ? { ...this.#meter.figures, ...this.view.stats } : undefined,
    });
  }
}
