import { racerOf } from '../../game/content/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import { withCourse } from '../../game/track/index.ts';
import type { Move } from '../profile/index.ts';
import type { RaceActions, RaceModel } from '../ui/index.ts';
import { RaceScreen } from './race-screen.ts';
import { schoolCourse } from './school/course.ts';
import { School } from './school/school.ts';
import type { GameContext } from './screen.ts';

/** The driving school: a track of its own, with the lessons between the player and their kart. */
export class LessonsScreen extends RaceScreen {
  readonly actions: RaceActions;
  readonly #school: School;

  /** Without a move, these are the first lessons. */
  constructor(game: GameContext, move?: Move) {
    super(game);
    const { platform, choices, presenter, tour, coach, go } = game;
    const { content, controls, reporter } = platform;
    const syllabus = move ?? 'lessons';
    const definition = schoolCourse(syllabus);
    this.#school = new School({
      syllabus,
      definition,
      track: withCourse(presenter.tracks.build(definition)),
      content,
      racer: racerOf(content, choices.current.kart, choices.current.driver),
      playerInput: controls.solo,
      onCut: () => this.session.seats[0].follow(this.session.player),
      onStep: (...step) => {
        reporter.onStep(syllabus, ...step);
        if (move) coach.note(move, this.#school.isPassed ? 'passed' : 'offered');
      },
    });
    const quit = (): void => {
      const outcome = this.#school.leave();
      if (!move) tour.onLessonsEnded(outcome);
      go.menu(game.page === 'school' ? 'school' : 'home');
    };
    const restart = (): void => {
      // Someone who takes the lessons once more has finished them, however the next run ends.
      if (!move && this.#school.isOver) tour.onLessonsEnded('done');
      go.lessons(move);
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
    const inputs = this.isDriving ? this.#school.inputs : [];
    return this.game.presenter.advance(this.#school.pace(seconds), inputs);
  }

  protected get details(): Pick<RaceModel, 'school' | 'rewards'> {
    return { school: this.#school.model, rewards: [] };
  }

  protected get isDone(): boolean {
    return this.#school.isOver;
  }
}
