import type { Action } from '../input/index.ts';
import type { Profile, RaceChoice } from '../profile/index.ts';
import type { Page } from '../ui/index.ts';
import type { Address } from './address.ts';
import { Backdrop } from './backdrop.ts';
import { Choices } from './choices.ts';
import { JoinScreen } from './join-screen.ts';
import { LessonsScreen } from './lessons-screen.ts';
import { LoadingScreen } from './loading-screen.ts';
import { LobbyScreen } from './lobby-screen.ts';
import { LocalRaceScreen } from './local-race-screen.ts';
import { MenuScreen } from './menu-screen.ts';
import { OnlineRaceScreen } from './online-race-screen.ts';
import type { Platform } from './platform.ts';
import { RacePresenter } from './race-presenter.ts';
import { Coach } from './school/coach.ts';
import type { GameContext, Routes, Screen } from './screen.ts';
import { Series } from './series.ts';
import { Tour } from './tour.ts';
import { Trials } from './trial.ts';

function firstPageOf({ choice, startsDirectly, room, ghost }: Address): Page {
  if (choice.series === 'cup') return 'cup';
  if (choice.mode) return choice.mode;
  if (startsDirectly) return 'race';
  return room || ghost ? 'home' : 'title';
}

/** Holds the current screen, and what the screens share. */
export class Game implements GameContext {
  /** The constructor opens the first. */
  screen!: Screen;
  page: Page;
  readonly platform: Platform;
  readonly choices: Choices;
  readonly presenter: RacePresenter;
  readonly backdrop: Backdrop;
  readonly trials: Trials;
  readonly tour: Tour;
  readonly coach: Coach;
  /** The table of screens. */
  readonly go: Routes = {
    menu: (page = this.page) => {
      this.page = page;
      this.#open(new MenuScreen(this));
    },
    localRace: (series, hasIntro) => this.#openLocalRace(series, hasIntro),
    lessons: (move) => this.#open(new LessonsScreen(this, move)),
    join: (options) => this.#open(new JoinScreen(this, options)),
    loading: (request) => this.#open(new LoadingScreen(this, request)),
    lobby: (room) => this.#open(new LobbyScreen(this, room)),
    onlineRace: (room, race) => this.#open(new OnlineRaceScreen(this, room, race)),
  };

  constructor(platform: Platform, address: Address) {
    this.platform = platform;
    this.page = firstPageOf(address);
    this.choices = new Choices(platform, address);
    this.trials = new Trials(platform, (change) => this.#startTrial(change));
    this.presenter = new RacePresenter(platform, this.trials);
    this.backdrop = new Backdrop(platform, this.choices, this.presenter);
    // Someone who came by a link came for what it leads to, and not for the tutorial.
    this.tour = new Tour(platform, address.isGuided && this.page === 'title');
    this.coach = new Coach(platform.store, address.isGuided);
    platform.store.onOutsideChange((before) => this.#followProfile(before));

    if (address.startsDirectly) this.startRace({}, address.showsIntro);
    else if (address.room) this.go.join({ code: address.room });
    else this.go.menu();
    if (address.ghost) this.trials.followLink(address.ghost);
  }

  onPress(action: Action): void {
    if (action === 'debug') this.platform.renderer.toggleDebugging();
    if (action === 'mute') this.platform.settings.toggleMute();
    // A pad's set-up covers the screen, which must not be resumed or skipped behind it.
    if (this.platform.controls.padsToSetUp.size === 0) this.screen.onPress?.(action);
  }

  /** Starts a local race, with these changes to what has been chosen. */
  startRace(change: Partial<RaceChoice>, hasIntro: boolean): void {
    this.choices.set(change);
    this.go.localRace(new Series(this.platform.content, this.choices.current), hasIntro);
  }

  #open(screen: Screen): void {
    this.screen?.leave();
    this.screen = screen;
    screen.enter();
  }

  #openLocalRace(series: Series, hasIntro: boolean): void {
    const { track } = series;
    const onLoaded = (): void => this.#open(new LocalRaceScreen(this, series, hasIntro));
    if (this.presenter.tracks.isLoaded(track)) onLoaded();
    else this.go.loading({ track, onLoaded, onCancelled: () => this.go.menu() });
  }

  /** A ghost may arrive late, and must not pull the player out of a room. */
  #startTrial(change: Partial<RaceChoice>): void {
    const isInMenu = this.screen instanceof MenuScreen;
    if (isInMenu || this.screen instanceof LocalRaceScreen) this.startRace(change, isInMenu);
  }

  /** Runs after another tab has changed the profile. */
  #followProfile(before: Profile): void {
    const { store, controls, settings } = this.platform;
    controls.configure(store.profile.controls);
    settings.apply();
    if (JSON.stringify(store.profile.guide) !== JSON.stringify(before.guide)) this.tour.reload();
  }
}
