import type { Item } from '../../../game/race/index.ts';
import type { Lesson } from '../../../kit/tutorial/index.ts';
import type { DrivingAction } from '../../input/index.ts';
import type { Move } from '../../profile/index.ts';

export type ItemKind = Item['effect']['kind'];

export interface SchoolLesson extends Lesson<DrivingAction> {
  readonly id: string;
  /**
   * Where the lesson begins on its track. Without this, it follows the previous
   * lesson at once.
   */
  readonly atMetres?: number;
  /**
   * The lesson works only at speed and on the road, so the school holds the throttle and puts the
   * kart back if need be.
   */
  readonly needsRunUp?: boolean;
  /** The inputs are to be let go, while `keeps` stays held. */
  readonly isRelease?: boolean;
  readonly keeps?: DrivingAction;
  /** The game does not stop and wait for the inputs. */
  readonly isUnaided?: boolean;
  /** The player is handed an item of this kind. */
  readonly gives?: ItemKind;
  /** The tutor sends a seeker after the player, this long into the lesson. */
  readonly seekerAtSeconds?: number;
  /** The move must come off within this much game time, or the lesson is taken again. */
  readonly proof?: { readonly move: Move; readonly withinSeconds: number };
}

/** The first lessons, or those of one move. */
export type SyllabusId = 'lessons' | Move;

/** A second kart keeps this far ahead of the player's, and this far left of the road's middle. */
export interface TutorPlace {
  readonly aheadMetres: number;
  /** Without this, it keeps in line with the player. */
  readonly leftMetres?: number;
}

/** Lessons that are taken in one run. */
export interface Syllabus {
  readonly lessons: readonly SchoolLesson[];
  /** Without this, the run ends with the praise for its last lesson. */
  readonly endMetres?: number;
  /** The school holds the throttle throughout, and starts a spoilt lesson again. */
  readonly holdsThrottle?: boolean;
  readonly tutor?: TutorPlace;
  readonly rampsAtMetres?: readonly number[];
}

const FIRST_LESSONS: readonly SchoolLesson[] = [
  { id: 'throttle', inputs: ['accelerate'], holdSeconds: 2.5 },
  { id: 'left', atMetres: 172, inputs: ['left'], holdSeconds: 0.7, needsRunUp: true },
  { id: 'right', atMetres: 373, inputs: ['right'], holdSeconds: 0.7, needsRunUp: true },
  { id: 'drift', atMetres: 613, inputs: ['left', 'drift'], holdSeconds: 0.9, needsRunUp: true },
  { id: 'nitro', inputs: ['drift'], isRelease: true },
  { id: 'item', atMetres: 889, inputs: ['item'], gives: 'boost' },
  { id: 'wall', atMetres: 1009, inputs: ['accelerate'], holdSeconds: 4 },
  { id: 'flight', atMetres: 1449, inputs: ['right'], holdSeconds: 0.6, needsRunUp: true },
];

const TRICK = { inputs: ['drift'], needsRunUp: true } as const;
const SHIELD = { inputs: ['item'], needsRunUp: true, gives: 'trap' } as const;

export const SYLLABUSES: Readonly<Record<SyllabusId, Syllabus>> = {
  lessons: { lessons: FIRST_LESSONS, endMetres: 1699 },
  trick: {
    holdsThrottle: true,
    rampsAtMetres: [90, 300],
    lessons: [
      // The game comes to a stop just past the ramp's lip.
      { ...TRICK, id: 'trick', atMetres: 85, proof: { move: 'trick', withinSeconds: 2.5 } },
      {
        ...TRICK,
        id: 'trickAlone',
        atMetres: 210,
        isUnaided: true,
        proof: { move: 'trick', withinSeconds: 6 },
      },
    ],
  },
  slipstream: {
    holdsThrottle: true,
    tutor: { aheadMetres: 11, leftMetres: -4.5 },
    lessons: [
      {
        id: 'slipstream',
        atMetres: 50,
        inputs: ['left', 'right'],
        needsRunUp: true,
        isUnaided: true,
        proof: { move: 'slipstream', withinSeconds: 16 },
      },
    ],
  },
  shield: {
    holdsThrottle: true,
    tutor: { aheadMetres: -40 },
    lessons: [
      {
        ...SHIELD,
        id: 'shield',
        atMetres: 80,
        seekerAtSeconds: 0,
        proof: { move: 'shield', withinSeconds: 6 },
      },
      {
        ...SHIELD,
        id: 'shieldAlone',
        atMetres: 230,
        isUnaided: true,
        seekerAtSeconds: 2.5,
        proof: { move: 'shield', withinSeconds: 9 },
      },
    ],
  },
  throw: {
    holdsThrottle: true,
    // Any nearer, and its slipstream would boost the player.
    tutor: { aheadMetres: 20 },
    lessons: [
      {
        id: 'aim',
        atMetres: 80,
        inputs: ['item', 'brake'],
        holdSeconds: 0.1,
        needsRunUp: true,
        gives: 'trap',
      },
      {
        id: 'throw',
        inputs: ['item'],
        isRelease: true,
        keeps: 'brake',
        proof: { move: 'throw', withinSeconds: 1 },
      },
    ],
  },
};
