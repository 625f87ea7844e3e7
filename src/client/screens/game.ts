import {
  type Content,
  findTrack,
  racerOf,
  SCENE_LOAD_WAIT_SECONDS,
} from '../../game/content/index.ts';
import { allModes } from '../../game/modes/index.ts';
import {
  type ActiveRace,
  LocalRace,
  MOST_FRAME_SECONDS,
  type RaceFrame,
  type SceneContext,
} from '../../game/play/index.ts';
import { CutscenePlayer } from '../../kit/cutscene/index.ts';
import { QaPanel } from '../../kit/cutscene/web/index.ts';
import type { SoundEvent } from '../../kit/ta/index.ts';
import type { GameAudio } from '../audio/index.ts';
import { type Action, type ControlSettings, Controls } from '../input/index.ts';
import type { Profile, RaceChoice } from '../profile/index.ts';
import { profileStore, usualChoice } from '../profile/index.ts';
import type { Reporter } from '../reporting/index.ts';
import { logbook } from '../reporting/index.ts';
import {
  type Actions,
  type Page,
  type Preferences,
  type ScreenModel,
  showMenu,
  showRace,
  splitDevices,
} from '../ui/index.ts';
import type { ModelCache, RaceView } from '../view/index.ts';
import type { Address } from './address.ts';
import { Career } from './career.ts';
import { Online } from './online.ts';
import { Picture } from './picture.ts';
import { modelOf } from './race-model.ts';
import { schoolCourse } from './school/course.ts';
import { School } from './school/school.ts';
import { type Opening, Series } from './series.ts';
import { Session } from './session.ts';
import { SettingsController } from './settings-controller.ts';
import { PARKED, Showroom } from './showroom.ts';
import { Tour } from './tour.ts';
import { TrackCache } from './track-cache.ts';
import { Trials } from './trial.ts';

const SKIPPING_KEYS: readonly Action[] = ['skip', 'pause', 'accelerate', 'drift'];

/** Where the game is seen and heard. */
export interface Outlets {
  readonly view: RaceView;
  readonly models: ModelCache;
  readonly audio: GameAudio;
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly reporter: Reporter;
}

/** Moves between the menu and races, and spells out the order of a frame. */
export class Game implements Actions {
  session: Session;
  readonly view: RaceView;
  readonly models: ModelCache;
  readonly #audio: GameAudio;
  readonly #content: Content;
  readonly #root: HTMLElement;
  readonly #seed: number | undefined;
  readonly #store = profileStore();
  readonly #settingsController: SettingsController;
  readonly #career: Career;
  readonly #controls = new Controls(this.#store.profile.controls, {
    onPress: (action) => this.#onPress(action),
    onUnplugged: (pad) => this.#pilots.some(({ device }) => device === pad) && this.pause(),
  });
  readonly #picture: Picture;
  readonly #showroom = new Showroom();
  readonly #sceneContext: SceneContext;
  readonly #tracks = new TrackCache();
  readonly #online: Online;
  readonly #trials: Trials;
  readonly #tour: Tour;
  readonly #reporter: Reporter;
  #choice: RaceChoice;
  #series: Series;
  #screen: 'menu' | 'race' | 'paused' = 'menu';
  #page: Page;
  #school: School | undefined;
  /** One for each seat of the session. */
  #pilots = [this.#controls.solo];

  constructor(content: Content, address: Address, preferences: Preferences, outlets: Outlets) {
    const { view, models, audio, root, canvas } = outlets;
    this.view = view;
    this.models = models;
    this.#audio = audio;
    this.#reporter = outlets.reporter;
    this.#settingsController = new SettingsController(
      preferences,
      audio,
      outlets.reporter.analytics,
      address.isMuted,
    );
    this.#content = content;
    this.#root = root;
    this.#seed = address.choice.seed;
    this.#career = new Career(this.#store, content);
    // A link to a race gives the same race to everyone.
    const { startsDirectly, choice, room, ghost } = address;
    const base = startsDirectly ? usualChoice(content) : this.#career.savedChoice(audio.voices);
    this.#choice = { ...base, ...choice };
    this.#page =
      (choice.series === 'cup' ? 'cup' : choice.mode) ??
      (startsDirectly ? 'race' : room || ghost ? 'home' : 'title');
    const player = new CutscenePlayer({
      audio: audio.scenes,
      loadWaitSeconds: SCENE_LOAD_WAIT_SECONDS,
    });
    player.bypass = address.bypassesSync;
    this.#sceneContext = {
      cutscenes: content.cutscenes,
      player,
      score: (timeline, cast) => audio.prepareCutscene(timeline, cast),
      isOpen: () => !preferences.settings.reducedMotion,
    };
    this.#picture = new Picture(
      view,
      root,
      new QaPanel({ player, canvas, sound: () => audio.master }),
    );
    if (address.debug) this.#picture.toggleDebugging();
    this.#trials = new Trials(content, (change) => {
      this.#choice = { ...this.#choice, ...change };
      this.start();
    });
    this.#series = this.#createSeries();
    const opening = address.showsIntro ? 'intro' : 'direct';
    this.session = this.#open(startsDirectly ? opening : 'backdrop');
    this.#online = new Online({
      choice: () => this.#choice,
      buildTrack: (definition) => this.#tracks.build(definition),
      onRaceStart: (activeRace) => this.#enter(activeRace, 'race'),
      onLobby: () => this.#showBackdrop(),
    });
    // Someone who came by a link came for what it leads to.
    const isGuided = address.isGuided && this.#page === 'title';
    this.#tour = new Tour(this.#store, isGuided, {
      goTo: (page) => this.goTo(page),
      onStep: (...step) => this.#reporter.onStep(...step),
    });
    this.#store.onOutsideChange((before) => this.#followProfile(before));
    if (!startsDirectly) void models.fetchAll();
    if (room) this.#online.openDoor({ code: room });
    if (ghost) this.#trials.followLink(ghost);
    document.addEventListener('visibilitychange', () => document.hidden && this.#onHidden());
    // On the way down, since a press may take its button off the page.
    root.addEventListener('click', (event) => this.#onClick(event), { capture: true });
  }

  /** After another tab has changed the profile. Each tab keeps its own choice of kart and race. */
  #followProfile(before: Profile): void {
    const { controls, guide } = this.#store.profile;
    this.#controls.configure(controls);
    this.#settingsController.apply();
    if (JSON.stringify(guide) !== JSON.stringify(before.guide)) this.#tour.reload();
  }

  #onClick({ target }: MouseEvent): void {
    const name = (target as Element).closest<HTMLElement>('[data-sound]')?.dataset.sound;
    if (name) this.playSound(name);
  }

  #onHidden(): void {
    if (this.#online.roomClient) this.#online.roomClient.stepAway();
    else this.pause();
  }

  #say(event: SoundEvent): void {
    const { activeRace, player } = this.session;
    this.#audio.say(activeRace.plan.racers[player.index], event);
  }

  #createSeries(): Series {
    const seed = this.#seed ?? Math.floor(Math.random() * 2 ** 32);
    return new Series(this.#content, this.#choice, seed);
  }

  #open(opening: Opening): Session {
    const activeRace = this.#series.activeRace(this.#tracks.build(this.#series.track), opening);
    return this.#enter(activeRace, opening === 'direct' || opening === 'intro' ? 'race' : 'menu');
  }

  #enter(activeRace: ActiveRace, screen: 'menu' | 'race', school?: School): Session {
    this.#school = school;
    const isSolo = screen === 'race' && activeRace.live instanceof LocalRace;
    this.#trials.enter(
      isSolo && this.#choice.mode === 'trial' && this.#choice.seating === 'solo'
        ? activeRace
        : undefined,
    );
    this.session = new Session(activeRace, this.#sceneContext, (race, tick) => {
      this.#trials.beforeTick(race, tick);
      this.#reporter.beforeTick(race, tick);
    });
    this.#screen = screen;
    const devices = splitDevices(this.#controls);
    this.#pilots = activeRace.guests?.length
      ? this.#choice.splitPlayers.map(({ device }) => this.#controls.inputFrom(devices[device]))
      : [this.#controls.solo];
    const mode =
      activeRace.live instanceof LocalRace
        ? this.#choice.seating === 'split'
          ? 'split'
          : this.#choice.series === 'cup'
            ? 'cup'
            : this.#choice.mode
        : 'online';
    const facts = { mode, controls: this.#pilots[0].device.kind };
    this.#reporter.enter(activeRace, screen === 'race' && !school ? facts : undefined);
    this.view.load(activeRace.live.track, activeRace.plan.racers);
    this.#listen();
    this.#picture.meter.restart();
    return this.session;
  }

  #listen(): void {
    const { live, activeRace, player } = this.session;
    const { race, track } = live;
    const scene = { race, track, racers: activeRace.plan.racers, player: player.index };
    this.#audio.enter(this.#screen === 'menu' ? undefined : scene);
  }

  #showBackdrop(): void {
    this.#series = this.#createSeries();
    this.#open(this.#page === 'garage' ? 'garage' : 'backdrop');
  }

  #onPress(action: Action): void {
    if (action === 'debug') this.#picture.toggleDebugging();
    if (action === 'mute') this.#settingsController.toggleMute();
    if (this.session.activeRace.kart === undefined && (action === 'left' || action === 'right')) {
      if (this.#screen === 'race') this.session.watchAnother(action === 'left' ? -1 : 1);
      this.#listen();
    }
    if (this.session.scenes.scene && SKIPPING_KEYS.includes(action)) this.skipScene();
    else if (action === 'pause' && this.#screen === 'paused') this.resume();
    else if (action === 'pause') this.pause();
  }

  goTo(page: Page): void {
    const wasGarage = this.#page === 'garage';
    const isMode = allModes().some(({ id }) => id === page);
    const isSetUp = isMode || page === 'cup' || page === 'split';
    if (wasGarage) this.#choice = this.#career.putBack(this.#choice, ['kart', 'driver']);
    if (this.#page === 'cup') this.#choice = this.#career.putBack(this.#choice, ['cup']);
    if (isSetUp)
      this.#choice = {
        ...this.#choice,
        mode: isMode ? page : 'race',
        series: page === 'cup' ? 'cup' : 'single',
        seating: page === 'split' ? 'split' : 'solo',
      };
    this.#page = page;
    if (wasGarage || page === 'garage' || isSetUp) this.#showBackdrop();
  }

  choose(change: Partial<RaceChoice>): void {
    this.#choice = { ...this.#choice, ...change };
    this.#career.remember(change);
    this.#showBackdrop();
    this.#online.roomClient?.tellProfile();
    if ('driver' in change || 'voice' in change) this.#say('select');
  }

  changeSettings(change: Partial<Profile['settings']>): void {
    this.#settingsController.change(change);
    if ('voices' in change) this.#say('select');
  }

  changeControls(change: Partial<ControlSettings>): void {
    this.#store.change(({ controls }) => Object.assign(controls, change));
    this.#controls.configure(this.#store.profile.controls);
  }

  replaceProfile(profile: Profile): void {
    this.#store.replace(profile);
    this.#tour.reload();
    this.changeControls({});
    this.changeSettings({ language: profile.settings.language });
    if (this.#screen === 'menu') this.choose(this.#career.savedChoice(this.#audio.voices));
  }

  bestSecondsOn(id: string): number | undefined {
    const track = findTrack(this.#content, id);
    return this.#trials.bestSecondsOn({ track, options: { laps: track.laps } });
  }

  raceGhost(id: string): void {
    this.#trials.followLink(id);
  }

  playSound(name: string): void {
    this.#audio.play(name);
  }

  start(): void {
    this.#series = this.#createSeries();
    this.#open(this.#screen === 'menu' ? 'intro' : 'direct');
  }

  restart(): void {
    if (this.#school) this.startLessons();
    else this.#open('direct');
  }

  nextRace(): void {
    this.#series.moveOnFrom(this.session.live.race);
    this.#open('intro');
  }

  startLessons(): void {
    const definition = schoolCourse();
    const school = new School({
      definition,
      track: this.#tracks.build(definition),
      items: this.#content.items,
      racer: racerOf(this.#content, this.#choice.kart, this.#choice.driver),
      pilot: this.#controls.solo,
      onCut: () => this.session.camera.chase.cut(),
      onStep: (...step) => this.#reporter.onStep('lessons', ...step),
    });
    this.#choice = { ...this.#choice, mode: 'race' };
    this.#page = 'home';
    this.#enter(school.activeRace, 'race', school);
  }

  replayChapter(id: string): void {
    this.#tour.replay(id);
  }

  saveBugReport(): void {
    this.#reporter.saveBugReport({
      settings: this.#settingsController.settings,
      ...this.#picture.figures,
    });
  }

  goOnline(): void {
    this.#online.openDoor();
  }

  skipScene(): void {
    this.session.scenes.skip();
  }

  pause(): void {
    const { haveAllFinished, scenes } = this.session;
    const isDone =
      this.#school?.isOver || scenes.isOver || (haveAllFinished && !this.#online.roomClient);
    if (this.#screen !== 'race' || isDone || scenes.isInIntro) return;
    this.#screen = 'paused';
    this.playSound('OPTIONS');
  }

  resume(): void {
    this.#screen = 'race';
  }

  quit(): void {
    this.#school?.leave();
    if (this.#school) this.#tour.onLessonsEnded();
    if (this.#screen === 'paused') this.#say('canceldestruct');
    // What a cup has unlocked is on the home page.
    if (this.#career.rewards.length > 0) this.#page = 'home';
    this.#showBackdrop();
  }

  frame(nowMilliseconds: number): void {
    const frameSeconds = this.#picture.meter.begin(nowMilliseconds);
    this.#controls.poll(nowMilliseconds);
    const { settings } = this.#settingsController;
    const { roomClient } = this.#online;
    // An online race does not pause. A bot drives in the meantime.
    const isHeld = this.#screen === 'paused' && !roomClient;
    const frame = this.#advance(isHeld ? 0 : frameSeconds, settings.reducedMotion);
    this.#picture.draw(frame, this.#trials.ghostAt(frame), frameSeconds, settings);
    this.#reporter.onFrame(frame, isHeld ? 0 : frameSeconds, this.view.quality);
    const { scene, isInIntro } = this.session.scenes;
    const heardSeconds = Math.min(MOST_FRAME_SECONDS, frameSeconds);
    this.#audio.frame(heardSeconds, isHeld ? undefined : frame, scene?.timeline);
    if (!isInIntro) roomClient?.arriveOnGrid();
    this.#showInterface(frame);
    const isOnPage = this.#screen === 'menu' && !roomClient && !this.#online.door;
    this.#tour.update(isOnPage && !this.#asksConsent ? this.#page : undefined);
    this.#picture.endFrame(scene);
  }

  #advance(seconds: number, reducedMotion: boolean): RaceFrame {
    const { session } = this;
    const { scenes } = session;
    const school = this.#school;
    const hasWheel = this.#screen === 'race' && !school?.isOver;
    this.#controls.isDriving =
      hasWheel && !session.haveAllFinished && !scenes.isInIntro && !scenes.isOver;
    session.reducedMotion = reducedMotion;
    if (this.#screen === 'menu' && this.#page === 'garage') {
      const aspect = innerWidth / innerHeight;
      return this.#showroom.present(session.advance(seconds, PARKED), aspect, reducedMotion);
    }
    if (school) return session.advance(school.pace(seconds), hasWheel ? school : undefined);
    const frame = session.advance(seconds, ...(hasWheel ? this.#pilots : []));
    const isSoloCup = this.#choice.series === 'cup' && !this.#online.roomClient;
    if (this.#screen !== 'menu')
      this.#career.watch(session, frame.events, isSoloCup ? this.#choice.cup : undefined);
    return frame;
  }

  get #asksConsent(): boolean {
    return this.#settingsController.needsConsent && this.#page === 'home';
  }

  #showInterface(frame: RaceFrame): void {
    const { live, scenes } = this.session;
    const { door, roomClient } = this.#online;
    const room = roomClient?.model;
    const shared: ScreenModel = {
      content: this.#content,
      track: live.track,
      settings: this.#settingsController.settings,
      profile: this.#store.profile,
      storageTrouble: this.#store.trouble,
      controls: this.#controls,
      captions: this.#audio.captions,
      offersAnalytics: this.#reporter.analytics.isOffered,
      logbook: this.#picture.isDebugging ? logbook : undefined,
      actions: this,
    };
    if (this.#screen === 'menu') {
      const menu = {
        page: this.#page,
        choice: this.#choice,
        voices: this.#audio.voices,
        asksConsent: this.#asksConsent,
      };
      showMenu(this.#root, { ...shared, ...menu, ghostNews: this.#trials.news }, { door, room });
      return;
    }
    showRace(this.#root, {
      ...shared,
      ...modelOf(this.session, frame, this.#pilots),
      school: this.#school?.model,
      room,
      trial: this.#trials.model,
      rewards: this.#career.rewards,
      isPaused: this.#screen === 'paused' && !scenes.isOver && !scenes.scene,
      debug: this.#picture.isDebugging ? this.#picture.figures : undefined,
    });
  }
}
