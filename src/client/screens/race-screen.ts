import { cupStandingsOf, type RaceFrame, racersOf } from '../../game/play/index.ts';
import type { Action, Device, PlayerInput } from '../input/index.ts';
import type { RaceActions, RaceModel } from '../ui/index.ts';
import type { GameContext, Screen } from './screen.ts';
import type { Session } from './session.ts';
import { commonActions, screenModel } from './shared-model.ts';

const SKIPPING_KEYS: readonly Action[] = ['skip', 'pause', 'accelerate', 'drift'];

/** What a local race, a room's race and the lessons share: driving, pausing, cutscenes and the HUD. */
export abstract class RaceScreen implements Screen {
  abstract readonly actions: RaceActions;
  protected readonly game: GameContext;
  /** One for each player at this screen. */
  protected inputs: readonly PlayerInput[];
  protected isPaused = false;
  /** A room's race goes on behind the pause menu, and a bot drives in the meantime. */
  protected readonly stopsWhenPaused: boolean = true;
  /** An intro cannot be paused, so an interruption during one pauses the race that follows it. */
  #isPauseDue = false;

  constructor(game: GameContext) {
    this.game = game;
    this.inputs = [game.platform.controls.solo];
  }

  abstract enter(): void;

  /** Moves the race on, and does whatever else this kind of race needs in each frame. */
  protected abstract advance(seconds: number): RaceFrame;

  /** What this kind of race adds to the interface. */
  protected abstract get details(): Pick<
    RaceModel,
    'room' | 'school' | 'trial' | 'rewards' | 'offer'
  >;

  /** There is nothing left to pause. */
  protected abstract get isDone(): boolean;

  protected get session(): Session {
    return this.game.presenter.session;
  }

  /** Whether the players' keys drive their karts, and not the interface. */
  protected get isDriving(): boolean {
    const { haveAllFinished, scenes } = this.session;
    return !this.isPaused && !haveAllFinished && !scenes.isInIntro && !scenes.isOver;
  }

  /** Whether this seat's player has the steering assist. */
  protected hasAssist(_seat: number): boolean {
    return this.game.platform.settings.settings.assist;
  }

  protected setAssist(_seat: number, assist: boolean): void {
    this.game.platform.settings.change({ assist });
  }

  protected raceActions(quit: () => void): RaceActions {
    return {
      ...commonActions(this.game),
      skipScene: () => this.session.scenes.skip(),
      setAssist: (seat, isOn) => this.setAssist(seat, isOn),
      pause: () => this.#pause(),
      resume: () => {
        this.isPaused = false;
      },
      quit: () => {
        if (this.isPaused) this.game.presenter.say('canceldestruct');
        quit();
      },
    };
  }

  /** Shows the coach how the player drives. On a split screen, the profile is no one player's. */
  protected watchMoves({ events }: RaceFrame): void {
    const { live, seats, player, activeRace } = this.session;
    if (this.isDriving && seats.length === 1 && activeRace.kart !== undefined)
      this.game.coach.watch(live.race, player, events);
  }

  frame(seconds: number): void {
    const { platform, presenter } = this.game;
    if (this.#isPauseDue || platform.controls.padsToSetUp.size > 0) this.#pause();
    const isHeldStill = this.isPaused && this.stopsWhenPaused;
    platform.controls.isDriving = this.isDriving;
    for (const [seat, input] of this.inputs.entries()) input.hasAssist = this.hasAssist(seat);
    const frame = this.advance(isHeldStill ? 0 : seconds);
    presenter.present(frame, seconds, isHeldStill);
    platform.show({ name: 'race', model: this.#modelOf(frame) });
  }

  leave(): void {
    this.game.platform.controls.isDriving = false;
  }

  onPress(action: Action): void {
    if (this.session.scenes.scene && SKIPPING_KEYS.includes(action)) this.actions.skipScene();
    else if (action === 'pause' && this.isPaused) this.actions.resume();
    else if (action === 'pause') this.#pause();
  }

  onUnplugged(unplugged: Device): void {
    if (this.inputs.some(({ device }) => device === unplugged)) this.#pause();
  }

  onHidden(): void {
    this.#pause();
  }

  onInterrupted(): void {
    this.#isPauseDue = this.stopsWhenPaused && !this.isPaused;
  }

  #pause(): void {
    const { scenes } = this.session;
    if (this.isPaused || this.isDone || scenes.isOver || scenes.isInIntro) return;
    this.isPaused = true;
    this.#isPauseDue = false;
    this.actions.playSound('OPTIONS');
  }

  #modelOf(frame: RaceFrame): RaceModel {
    const { activeRace, live, scenes } = this.session;
    const { renderer } = this.game.platform;
    const { cup, plan } = activeRace;
    const seats = this.session.seats.map(({ kart, recentEvents }, seat) => ({
      player: kart,
      recentEvents,
      device: this.inputs[seat].device,
      hasAssist: this.inputs[seat].hasAssist && activeRace.kart !== undefined,
    }));
    return {
      ...screenModel(this.game),
      ...this.details,
      ...seats[0],
      seats,
      frame,
      race: live.race,
      confirmed: live.confirmed,
      classChoice: plan,
      racers: racersOf(activeRace),
      cup: cup
        ? {
            name: cup.name,
            round: cup.earlierPlaces.length + 1,
            rounds: cup.races,
            standings: cupStandingsOf(activeRace),
            names: activeRace.entrants?.()?.names ?? plan.racers.map(({ name }) => name),
          }
        : undefined,
      isRaceOver: live.isOver,
      isSpectator: activeRace.kart === undefined,
      scene: scenes.scene,
      isOver: scenes.isOver,
      isPaused: this.isPaused && !scenes.isOver && !scenes.scene,
      debug: renderer.isDebugging ? renderer.figures : undefined,
      actions: this.actions,
    };
  }
}
