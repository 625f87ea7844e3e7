import { racerOf } from '../../game/content/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import type { RaceActions, RaceModel } from '../ui/index.ts';
import { RaceScreen } from './race-screen.ts';
import { schoolCourse } from './school/course.ts';
import { School } from './school/school.ts';
import type { GameContext } from './screen.ts';

/** The driving school: one kart on its own track, with the lessons between it and the player. */
export class LessonsScreen extends RaceScreen {
  readonly actions: RaceActions;
  readonly #school: School;

  constructor(game: GameContext) {
    super(game);
    const { platform, choices, presenter, tour, go } = game;
    const { content, controls, reporter } = platform;
    const definition = schoolCourse();
    this.#school = new School({
      definition,
      track: presenter.tracks.build(definition),
      items: content.items,
      racer: racerOf(content, choices.current.kart, choices.current.driver),
      playerInput: controls.solo,
      onCut: () => this.session.camera.chase.cut(),
      onStep: (...step) => reporter.onStep('lessons', ...step),
    });
    const quit = (): void => {
      tour.onLessonsEnded(this.#school.leave());
      go.menu('home');
    };
    const restart = (): void => {
      // Someone who takes the lessons once more has finished them, however the next run ends.
      if (this.#school.isOver) tour.onLessonsEnded('done');
      go.lessons();
    };
    this.actions = { ...this.raceActions(quit), restart };
  }

  enter(): void {
    this.game.presenter.open(this.#school.activeRace, { isHeard: true });
  }

  protected override get isDriving(): boolean {
    return super.isDriving && !this.isDone;
  }

  /** The lessons teach steering, so nothing steers for the player. */
  protected override hasAssist(): boolean {
    return false;
  }

  protected advance(seconds: number): RaceFrame {
    const inputs = this.isDriving ? [this.#school] : [];
    return this.game.presenter.advance(this.#school.pace(seconds), inputs);
  }

  protected get details(): Pick<RaceModel, 'school' | 'rewards'> {
    return { school: this.#school.model, rewards: [] };
  }

  protected get isDone(): boolean {
    return this.#school.isOver;
  }
}
