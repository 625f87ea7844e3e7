import { type GameAudio, SILENCE } from '../../audio/index.ts';
import { CutscenePlayer } from '../../cutscene/index.ts';
import { QaPanel } from '../../cutscene/web/index.ts';
import { type Action, Keyboard } from '../../input/index.ts';
import type { Content } from '../../mods/index.ts';
import {
  type Contest,
  LocalRace,
  MOST_FRAME_SECONDS,
  standingsOf,
  type Theatre,
} from '../../play/index.ts';
import type { SoundEvent } from '../../ta/index.ts';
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
import { Online } from './online.ts';
import { type Opening, Series } from './series.ts';
import { Session } from './session.ts';
import { TrackCache } from './track-cache.ts';
import { Trials } from './trial.ts';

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
  readonly #tracks = new TrackCache();
  readonly #online: Online;
  readonly #trials: Trials;
  #choice: RaceChoice;
  #series: Series;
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
    this.#trials = new Trials(content, (change) => {
      this.#choice = { ...this.#choice, ...change };
      this.start();
    });
    this.#series = this.#createSeries();
    this.session = this.#open(address.startsDirectly ? 'direct' : 'backdrop');
    this.#online = new Online({
      choice: () => this.#choice,
      buildTrack: (definition) => this.#tracks.build(definition),
      onContest: (contest) => this.#enter(contest, 'race'),
      onLobby: () => this.#showBackdrop(),
    });
    if (address.room) this.#online.openDoor({ code: address.room });
    if (address.ghost) this.#trials.followLink(address.ghost);
    document.addEventListener('visibilitychange', () => document.hidden && this.#onHidden());
    // On the way down, since a press may take its button off the page.
    root.addEventListener('click', (event) => this.#onClick(event), { capture: true });
  }

  #onClick({ target }: MouseEvent): void {
    const name = (target as Element).closest<HTMLElement>('[data-sound]')?.dataset.sound;
    if (name) this.playSound(name);
  }

  #onHidden(): void {
    if (this.#online.party) this.#online.party.stepAway();
    else this.pause();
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
    const { contest, player } = this.session;
    this.#audio.say(contest.setup.racers[player.index], event);
  }

  #createSeries(): Series {
    return new Series(
      this.#content,
      this.#choice,
      this.#seed ?? Math.floor(Math.random() * 2 ** 32),
    );
  }

  #open(opening: Opening): Session {
    const contest = this.#series.contest(this.#tracks.build(this.#series.track), opening);
    return this.#enter(contest, opening === 'backdrop' ? 'menu' : 'race');
  }

  #enter(contest: Contest, screen: 'menu' | 'race'): Session {
    const isSolo = screen === 'race' && contest.live instanceof LocalRace;
    this.#trials.enter(isSolo && this.#choice.mode === 'trial' ? contest : undefined);
    this.session = new Session(contest, this.#theatre, (race, tick) =>
      this.#trials.beforeTick(race, tick),
    );
    this.#screen = screen;
    this.view.load(contest.live.track, contest.setup.racers);
    this.#listen();
    this.#meter.restart();
    return this.session;
  }

  #listen(): void {
    const { live, contest, player } = this.session;
    const scene = {
      race: live.race,
      track: live.track,
      racers: contest.setup.racers,
      player: player.index,
    };
    this.#audio.enter(this.#screen === 'menu' ? undefined : scene);
  }

  #showBackdrop(): void {
    this.#series = this.#createSeries();
    this.#open('backdrop');
  }

  #onKey(action: Action): void {
    if (action === 'debug') this.#setDebug(!this.#debug);
    if (action === 'mute') {
      this.#isMuted = !this.#isMuted;
      this.#setVolumes();
    }
    if (this.session.contest.kart === undefined && (action === 'left' || action === 'right')) {
      if (this.#screen === 'race') this.session.watchAnother(action === 'left' ? -1 : 1);
      this.#listen();
    }
    if (this.session.programme.scene && SKIPPING_KEYS.includes(action)) this.skipScene();
    else if (action === 'pause' && this.#screen === 'paused') this.resume();
    else if (action === 'pause') this.pause();
  }

  choose(change: Partial<RaceChoice>): void {
    this.#choice = { ...this.#choice, ...change };
    this.#showBackdrop();
    this.#online.party?.tellProfile();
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
    this.#series.moveOnFrom(this.session.live.race);
    this.#open('intro');
  }

  goOnline(): void {
    this.#online.openDoor();
  }

  skipScene(): void {
    this.session.programme.skip();
  }

  pause(): void {
    const { player, programme } = this.session;
    const isDone = programme.isOver || (player.progress.finished && !this.#online.party);
    if (this.#screen !== 'race' || isDone || programme.isInIntro) return;
    this.#screen = 'paused';
    this.playSound('OPTIONS');
  }

  resume(): void {
    this.#screen = 'race';
  }

  quit(): void {
    if (this.#screen === 'paused') this.#say('canceldestruct');
    this.#showBackdrop();
  }

  frame(nowMilliseconds: number): void {
    const frameSeconds = this.#meter.begin(nowMilliseconds);
    const { session } = this;
    const { programme, player } = session;
    const { party } = this.#online;
    const hasWheel = this.#screen === 'race';
    // An online race does not pause. A bot drives in the meantime.
    const isHeld = this.#screen === 'paused' && !party;
    this.#keyboard.isDriving =
      hasWheel && !player.progress.finished && !programme.isInIntro && !programme.isOver;
    session.camera.chase.reducedMotion = this.#settings.reducedMotion;
    const frame = session.advance(isHeld ? 0 : frameSeconds, hasWheel ? this.#keyboard : undefined);
    this.view.draw({ ...frame, debug: this.#debug, ghost: this.#trials.ghostAt(frame) });
    const { scene } = programme;
    const heardSeconds = Math.min(MOST_FRAME_SECONDS, frameSeconds);
    this.#audio.frame(heardSeconds, isHeld ? undefined : frame, scene?.timeline);
    if (!programme.isInIntro) party?.arriveOnGrid();
    this.#showInterface();
    this.#meter.end();
    if (this.#debug) this.#qaPanel.update(scene);
  }

  #showInterface(): void {
    const { contest, player, recentEvents, live, programme } = this.session;
    const { captions, voices } = this.#audio;
    const { door, party } = this.#online;
    const room = party?.model;
    const shared = { track: live.track, settings: this.#settings, captions, actions: this };
    if (this.#screen === 'menu') {
      const menu = {
        ...shared,
        content: this.#content,
        choice: this.#choice,
        voices,
        ghostNews: this.#trials.news,
      };
      showMenu(this.#root, menu, { door, room });
      return;
    }
    const { cup, setup } = contest;
    const round = (cup?.earlierPlaces.length ?? 0) + 1;
    showRace(this.#root, {
      ...shared,
      mode: party ? 'race' : this.#choice.mode,
      cup: cup
        ? { name: cup.name, round, rounds: cup.races, standings: standingsOf(contest) }
        : undefined,
      race: live.race,
      confirmed: live.confirmed,
      isRaceOver: live.isOver,
      room,
      trial: this.#trials.model,
      isSpectator: contest.kart === undefined,
      racers: setup.racers,
      player,
      recentEvents,
      scene: programme.scene,
      isOver: programme.isOver,
      isPaused: this.#screen === 'paused' && !programme.isOver && !programme.scene,
      debug: this.#debug ? { ...this.#meter.figures, ...this.view.stats } : undefined,
    });
  }
}
