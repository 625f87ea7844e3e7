import { length } from '../../../base/math/index.ts';
import { type Content, type Racer, racerOf } from '../../../game/content/index.ts';
import type { LocalRace } from '../../../game/play/index.ts';
import {
  createInput,
  type KartInput,
  packInput,
  type Race,
  TICK_SECONDS,
} from '../../../game/race/index.ts';
import type { SplineTrack } from '../../../game/track/index.ts';
import type { InputSource } from '../../input/index.ts';
import type { TutorPlace } from './lessons.ts';
import { handItem } from './plan.ts';
import { steerToLane } from './run-ups.ts';

const CATCH_UP_SECONDS = 1;
/** The tutor brakes when it is this much too fast, and otherwise coasts. */
const BRAKING_METRES_PER_SECOND = 2;
const HEAD_START_SECONDS = 1.8;

/** The tutor has the player's kart, so that each can keep up with the other. */
export function tutorFor({ kart, driver }: Racer, content: Content): Racer {
  const other = content.drivers.find(({ id }) => id !== driver.id) ?? driver;
  return racerOf(content, kart.id, other.id);
}

/** Drives the second kart of a lesson, which keeps its place ahead of the player's or behind it. */
export class Tutor implements InputSource {
  readonly #race: Race;
  readonly #track: SplineTrack;
  readonly #place: TutorPlace;
  #secondsToSeeker: number | undefined;

  constructor(live: LocalRace, track: SplineTrack, place: TutorPlace) {
    this.#race = live.race;
    this.#track = track;
    this.#place = place;
    const tick = (): { inputs: number[] } => ({ inputs: [packInput({}), packInput(this.read())] });
    if (place.aheadMetres > 0) live.run(HEAD_START_SECONDS, tick);
  }

  /** Without a time, it sends none. */
  sendSeekerIn(seconds: number | undefined): void {
    this.#secondsToSeeker = seconds;
  }

  driveIn({ karts: [pupil, tutor] }: Race): KartInput {
    const { aheadMetres, leftMetres = pupil.location.leftMetres } = this.#place;
    const lagMetres = pupil.progress.metres + aheadMetres - tutor.progress.metres;
    const wantedSpeed = length(pupil.velocity) + lagMetres / CATCH_UP_SECONDS;
    const spareSpeed = length(tutor.velocity) - Math.max(0, wantedSpeed);
    const throttle = spareSpeed > BRAKING_METRES_PER_SECOND ? -1 : Number(spareSpeed < 0);
    return { ...createInput(), throttle, steer: steerToLane(tutor, this.#track, leftMetres) };
  }

  read(): KartInput {
    const input = this.driveIn(this.#race);
    if (this.#secondsToSeeker === undefined) return input;
    this.#secondsToSeeker -= TICK_SECONDS;
    if (this.#secondsToSeeker > 0) return input;
    this.#secondsToSeeker = undefined;
    // The button is down for one tick, and the seeker goes as it comes up.
    handItem(this.#race.karts[1], 'seeker');
    return { ...input, item: true };
  }

  isHeld(): boolean {
    return false;
  }

  onKartEvent(): void {
    // The tutor has no device to rumble.
  }
}
