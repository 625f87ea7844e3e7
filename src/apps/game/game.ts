import { type Action, Keyboard } from '../../input/index.ts';
import { type Content, findTrack } from '../../mods/index.ts';
import { buildTrack, type Track } from '../../track/index.ts';
import { type Actions, type RaceChoice, showMenu, showRace } from '../../ui/index.ts';
import type { RaceView } from '../../view/index.ts';
import type { Address } from './address.ts';
import { FrameMeter } from './frame-meter.ts';
import { Series } from './series.ts';
import { type Opening, Session } from './session.ts';

/** After a longer stall the race loses time, so the player does not lose control. */
const MAX_FRAME_SECONDS = 0.5;

/** Moves between the menu and races, and spells out the order of a frame. */
export class Game implements Actions {
  session: Session;
  readonly view: RaceView;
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
  #reducedMotion: boolean;

  constructor(content: Content, address: Address, view: RaceView, root: HTMLElement) {
    this.view = view;
    this.#content = content;
    this.#root = root;
    this.#seed = address.seed;
    this.#choice = address.choice;
    this.#debug = address.debug;
    this.#reducedMotion =
      address.reducedMotion ?? matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.#series = this.#createSeries();
    this.session = this.#open(address.startsDirectly ? 'direct' : 'backdrop');
    document.addEventListener('visibilitychange', () => document.hidden && this.pause());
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
    this.#meter.restart();
    return this.session;
  }

  #onKey(action: Action): void {
    if (action === 'debug') this.#debug = !this.#debug;
    if (action !== 'pause') return;
    if (this.#screen === 'paused') this.resume();
    else this.pause();
  }

  choose(change: Partial<RaceChoice>): void {
    this.#choice = { ...this.#choice, ...change };
    this.quit();
  }

  setReducedMotion(isReduced: boolean): void {
    this.#reducedMotion = isReduced;
  }

  start(): void {
    this.#series = this.#createSeries();
    this.#open(this.#screen === 'menu' && !this.#reducedMotion ? 'flyBy' : 'direct');
  }

  restart(): void {
    this.#open('direct');
  }

  nextRace(): void {
    this.#series.moveOnFrom(this.session.local.race);
    this.#open(this.#reducedMotion ? 'direct' : 'flyBy');
  }

  pause(): void {
    if (this.#screen === 'race' && !this.session.player.progress.finished) this.#screen = 'paused';
  }

  resume(): void {
    this.#screen = 'race';
  }

  quit(): void {
    this.#series = this.#createSeries();
    this.#open('backdrop');
  }

  frame(nowMilliseconds: number): void {
    const frameSeconds = Math.min(MAX_FRAME_SECONDS, this.#meter.begin(nowMilliseconds));
    const { session } = this;
    this.#keyboard.isDriving = this.#screen === 'race' && !session.player.progress.finished;
    session.camera.chase.reducedMotion = this.#reducedMotion;
    const frame = session.advance(
      this.#screen === 'paused' ? 0 : frameSeconds,
      this.#screen === 'menu' ? undefined : this.#keyboard,
    );
    this.view.draw({ ...frame, debug: this.#debug });
    this.#showInterface();
    this.#meter.end();
  }

  #showInterface(): void {
    const { racers, player, recentEvents, local, isInFlyBy } = this.session;
    const shared = { track: local.track, reducedMotion: this.#reducedMotion, actions: this };
    if (this.#screen === 'menu') {
      showMenu(this.#root, { ...shared, content: this.#content, choice: this.#choice });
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
