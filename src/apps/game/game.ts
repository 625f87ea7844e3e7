import type { GameAudio } from '../../audio/index.ts';
import { CutscenePlayer } from '../../cutscene/index.ts';
import { QaPanel } from '../../cutscene/web/index.ts';
import { type Action, type ControlSettings, Controls } from '../../input/index.ts';
import { type Content, findTrack, racerOf, SCENE_LOAD_WAIT_SECONDS } from '../../mods/index.ts';
import {
  type Contest,
  LocalRace,
  MOST_FRAME_SECONDS,
  type RaceFrame,
  type Theatre,
} from '../../play/index.ts';
import type { Profile } from '../../profile/index.ts';
import type { SoundEvent } from '../../ta/index.ts';
import {
  type Actions,
  couchDevices,
  MODES,
  type Page,
  type Preferences,
  type RaceChoice,
  type ScreenModel,
  showMenu,
  showRace,
} from '../../ui/index.ts';
import type { ModelShelf, RaceView } from '../../view/index.ts';
import type { Address } from './address.ts';
import { Career, usualChoice } from './career.ts';
import { profileStore } from './memory.ts';
import { Online } from './online.ts';
import { Picture } from './picture.ts';
import { modelOf } from './race-model.ts';
import { logbook } from './reporting/log.ts';
import type { Reporter } from './reporting/reporter.ts';
import { schoolCourse } from './school/course.ts';
import { School } from './school/school.ts';
import { type Opening, Series } from './series.ts';
import { Session } from './session.ts';
import { PARKED, Showroom } from './showroom.ts';
import { Switchboard } from './switchboard.ts';
import { Tour } from './tour.ts';
import { TrackCache } from './track-cache.ts';
import { Trials } from './trial.ts';

const SKIPPING_KEYS: readonly Action[] = ['skip', 'pause', 'accelerate', 'drift'];

/** Where the game is seen and heard. */
export interface Outlets {
  readonly view: RaceView;
  readonly models: ModelShelf;
  readonly audio: GameAudio;
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly reporter: Reporter;
}

/** Moves between the menu and races, and spells out the order of a frame. */
export class Game implements Actions {
  session: Session;
  readonly view: RaceView;
  readonly models: ModelShelf;
  readonly #audio: GameAudio;
  readonly #content: Content;
  readonly #root: HTMLElement;
  readonly #seed: number | undefined;
  readonly #store = profileStore();
  readonly #switchboard: Switchboard;
  readonly #career: Career;
  readonly #controls = new Controls(this.#store.profile.controls, {
    onPress: (action) => this.#onPress(action),
    onUnplugged: (pad) => this.#pilots.some(({ device }) => device === pad) && this.pause(),
  });
  readonly #picture: Picture;
  readonly #showroom = new Showroom();
  readonly #theatre: Theatre;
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
    this.#switchboard = new Switchboard(
      preferences,
      audio,
      outlets.reporter.analytics,
      address.isMuted,
    );
    this.#content = content;
    this.#root = root;
    this.#seed = address.seed;
    this.#career = new Career(this.#store, content);
    // A link to a race gives the same race to everyone.
    const { startsDirectly, choice, room, ghost } = address;
    const base = startsDirectly ? usualChoice(content) : this.#career.savedChoice(audio.voices);
    this.#choice = { ...base, ...choice };
    this.#page = choice.mode ?? (startsDirectly ? 'race' : room || ghost ? 'home' : 'title');
    const player = new CutscenePlayer({
      audio: audio.scenes,
      loadWaitSeconds: SCENE_LOAD_WAIT_SECONDS,
    });
    player.bypass = address.bypassesSync;
    this.#theatre = {
      cutscenes: content.cutscenes,
      player,
      score: (timeline, cast) => audio.score(timeline, cast),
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
      onContest: (contest) => this.#enter(contest, 'race'),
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
    this.#switchboard.apply();
    if (JSON.stringify(guide) !== JSON.stringify(before.guide)) this.#tour.reload();
  }

  #onClick({ target }: MouseEvent): void {
    const name = (target as Element).closest<HTMLElement>('[data-sound]')?.dataset.sound;
    if (name) this.playSound(name);
  }

  #onHidden(): void {
    if (this.#online.party) this.#online.party.stepAway();
    else this.pause();
  }

  #say(event: SoundEvent): void {
    const { contest, player } = this.session;
    this.#audio.say(contest.setup.racers[player.index], event);
  }

  #createSeries(): Series {
    const seed = this.#seed ?? Math.floor(Math.random() * 2 ** 32);
    return new Series(this.#content, this.#choice, seed);
  }

  #open(opening: Opening): Session {
    const contest = this.#series.contest(this.#tracks.build(this.#series.track), opening);
    return this.#enter(contest, opening === 'direct' || opening === 'intro' ? 'race' : 'menu');
  }

  #enter(contest: Contest, screen: 'menu' | 'race', school?: School): Session {
    this.#school = school;
    const isSolo = screen === 'race' && contest.live instanceof LocalRace;
    this.#trials.enter(isSolo && this.#choice.mode === 'trial' ? contest : undefined);
    this.session = new Session(contest, this.#theatre, (race, tick) => {
      this.#trials.beforeTick(race, tick);
      this.#reporter.beforeTick(race, tick);
    });
    this.#screen = screen;
    const devices = couchDevices(this.#controls);
    this.#pilots = contest.guests?.length
      ? this.#choice.couch.map(({ device }) => this.#controls.pilotWith(devices[device]))
      : [this.#controls.solo];
    const mode = contest.live instanceof LocalRace ? this.#choice.mode : 'online';
    const facts = { mode, controls: this.#pilots[0].device.kind };
    this.#reporter.enter(contest, screen === 'race' && !school ? facts : undefined);
    this.view.load(contest.live.track, contest.setup.racers);
    this.#listen();
    this.#picture.meter.restart();
    return this.session;
  }

  #listen(): void {
    const { live, contest, player } = this.session;
    const { race, track } = live;
    const scene = { race, track, racers: contest.setup.racers, player: player.index };
    this.#audio.enter(this.#screen === 'menu' ? undefined : scene);
  }

  #showBackdrop(): void {
    this.#series = this.#createSeries();
    this.#open(this.#page === 'garage' ? 'garage' : 'backdrop');
  }

  #onPress(action: Action): void {
    if (action === 'debug') this.#picture.toggleDebugging();
    if (action === 'mute') this.#switchboard.toggleMute();
    if (this.session.contest.kart === undefined && (action === 'left' || action === 'right')) {
      if (this.#screen === 'race') this.session.watchAnother(action === 'left' ? -1 : 1);
      this.#listen();
    }
    if (this.session.programme.scene && SKIPPING_KEYS.includes(action)) this.skipScene();
    else if (action === 'pause' && this.#screen === 'paused') this.resume();
    else if (action === 'pause') this.pause();
  }

  goTo(page: Page): void {
    const [wasGarage, oldMode] = [this.#page === 'garage', this.#choice.mode];
    const mode = MODES.find((name) => name === page) ?? oldMode;
    if (wasGarage) this.#choice = this.#career.putBack(this.#choice, ['kart', 'driver']);
    if (this.#page === 'cup') this.#choice = this.#career.putBack(this.#choice, ['cup']);
    this.#choice = { ...this.#choice, mode };
    this.#page = page;
    if (wasGarage || page === 'garage' || mode !== oldMode) this.#showBackdrop();
  }

  choose(change: Partial<RaceChoice>): void {
    this.#choice = { ...this.#choice, ...change };
    this.#career.remember(change);
    this.#showBackdrop();
    this.#online.party?.tellProfile();
    if ('driver' in change || 'voice' in change) this.#say('select');
  }

  changeSettings(change: Partial<Profile['settings']>): void {
    this.#switchboard.change(change);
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
    return this.#trials.bestSecondsOn({ track, laps: track.laps });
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
    this.#enter(school.contest, 'race', school);
  }

  replayChapter(id: string): void {
    this.#tour.replay(id);
  }

  saveBugReport(): void {
    this.#reporter.saveBugReport({
      settings: this.#switchboard.settings,
      ...this.#picture.figures,
    });
  }

  goOnline(): void {
    this.#online.openDoor();
  }

  skipScene(): void {
    this.session.programme.skip();
  }

  pause(): void {
    const { haveAllFinished, programme } = this.session;
    const isDone =
      this.#school?.isOver || programme.isOver || (haveAllFinished && !this.#online.party);
    if (this.#screen !== 'race' || isDone || programme.isInIntro) return;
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
    const { settings } = this.#switchboard;
    const { party } = this.#online;
    // An online race does not pause. A bot drives in the meantime.
    const isHeld = this.#screen === 'paused' && !party;
    const frame = this.#advance(isHeld ? 0 : frameSeconds, settings.reducedMotion);
    this.#picture.draw(frame, this.#trials.ghostAt(frame), frameSeconds, settings);
    this.#reporter.onFrame(frame, isHeld ? 0 : frameSeconds, this.view.quality);
    const { scene, isInIntro } = this.session.programme;
    const heardSeconds = Math.min(MOST_FRAME_SECONDS, frameSeconds);
    this.#audio.frame(heardSeconds, isHeld ? undefined : frame, scene?.timeline);
    if (!isInIntro) party?.arriveOnGrid();
    this.#showInterface(frame);
    const isOnPage = this.#screen === 'menu' && !party && !this.#online.door;
    this.#tour.update(isOnPage && !this.#asksConsent ? this.#page : undefined);
    this.#picture.endFrame(scene);
  }

  #advance(seconds: number, reducedMotion: boolean): RaceFrame {
    const { session } = this;
    const { programme } = session;
    const school = this.#school;
    const hasWheel = this.#screen === 'race' && !school?.isOver;
    this.#controls.isDriving =
      hasWheel && !session.haveAllFinished && !programme.isInIntro && !programme.isOver;
    session.reducedMotion = reducedMotion;
    if (this.#screen === 'menu' && this.#page === 'garage') {
      const aspect = innerWidth / innerHeight;
      return this.#showroom.present(session.advance(seconds, PARKED), aspect, reducedMotion);
    }
    if (school) return session.advance(school.pace(seconds), hasWheel ? school : undefined);
    const frame = session.advance(seconds, ...(hasWheel ? this.#pilots : []));
    const isSoloCup = this.#choice.mode === 'cup' && !this.#online.party;
    if (this.#screen !== 'menu')
      this.#career.watch(session, frame.events, isSoloCup ? this.#choice.cup : undefined);
    return frame;
  }

  get #asksConsent(): boolean {
    return this.#switchboard.needsConsent && this.#page === 'home';
  }

  #showInterface(frame: RaceFrame): void {
    const { live, programme } = this.session;
    const { door, party } = this.#online;
    const room = party?.model;
    const shared: ScreenModel = {
      content: this.#content,
      track: live.track,
      settings: this.#switchboard.settings,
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
      mode: party ? 'race' : this.#school ? 'roam' : this.#choice.mode,
      school: this.#school?.model,
      room,
      trial: this.#trials.model,
      rewards: this.#career.rewards,
      isPaused: this.#screen === 'paused' && !programme.isOver && !programme.scene,
      debug: this.#picture.isDebugging ? this.#picture.figures : undefined,
    });
  }
}
