import type { Skill } from '../state.ts';

/** Bots have the same karts and controls as players. Skill is only how well they use them. */
export interface SkillProfile {
  /** The bot lifts off the throttle above this share of the speed that the kart could do. */
  readonly pace: number;
  /**
   * The share of the kart's turning that the bot counts on when it picks its speed for a corner.
   */
  readonly cornering: number;
  /** How far it strays from the racing line. */
  readonly wanderMetres: number;
  /** The chances that it drifts round a corner, and that it takes a branch that saves distance. */
  readonly driftChance: number;
  readonly shortCutChance: number;
  /** The chance that it times a start well, and the share of time that it watches for hazards. */
  readonly alertness: number;
}

export const SKILL_PROFILES: Readonly<Record<Skill, SkillProfile>> = {
  easy: {
    pace: 0.86,
    cornering: 0.8,
    wanderMetres: 3.5,
    driftChance: 0.2,
    shortCutChance: 0.05,
    alertness: 0.3,
  },
  normal: {
    pace: 0.95,
    cornering: 0.88,
    wanderMetres: 2.2,
    driftChance: 0.6,
    shortCutChance: 0.3,
    alertness: 0.6,
  },
  hard: {
    pace: 2,
    cornering: 0.95,
    wanderMetres: 0.8,
    driftChance: 1,
    shortCutChance: 0.7,
    alertness: 0.95,
  },
  expert: {
    pace: 2,
    cornering: 1,
    wanderMetres: 0,
    driftChance: 1,
    shortCutChance: 1,
    alertness: 1,
  },
};
