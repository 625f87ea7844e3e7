import type { Skill } from '../state.ts';

/** How a racing line is drawn. */
export interface LineStyle {
  readonly edgeMarginMetres: number;
  /**
   * 0 seeks the gentlest curve and 1 the shortest. Karts have grip to spare, so a shorter line is
   * faster.
   */
  readonly shortness: number;
}

const SAFE_LINE: LineStyle = { edgeMarginMetres: 2.4, shortness: 0.12 };
const RISKY_LINE: LineStyle = { edgeMarginMetres: 1.2, shortness: 0.5 };

/** Bots have the same karts and controls as players. Skill is only how well they use them. */
export interface SkillProfile {
  /** The bot lifts off the throttle above this share of the speed that the kart could do. */
  readonly pace: number;
  /**
   * The share of the kart's turning that the bot counts on when it picks its speed for a corner.
   */
  readonly cornering: number;
  readonly line: LineStyle;
  /** How far it strays from the racing line. */
  readonly wanderMetres: number;
  /** It drifts round a corner that needs this share of the kart's turning. */
  readonly driftWorthyTurn: number;
  /** The chances that it drifts round such a corner, does a trick, and takes a quicker branch. */
  readonly driftChance: number;
  readonly trickChance: number;
  readonly shortCutChance: number;
  /** The chance that it times a start well, and the share of time that it watches for hazards. */
  readonly alertness: number;
  /** It steers for boxes, keeps an item as a shield until the next one, and aims it both ways. */
  readonly plansItems: boolean;
}

export const SKILL_PROFILES: Readonly<Record<Skill, SkillProfile>> = {
  easy: {
    pace: 0.86,
    cornering: 0.8,
    line: SAFE_LINE,
    wanderMetres: 3.5,
    driftWorthyTurn: 0.26,
    driftChance: 0.2,
    trickChance: 0.05,
    shortCutChance: 0.05,
    alertness: 0.3,
    plansItems: false,
  },
  normal: {
    pace: 0.95,
    cornering: 0.88,
    line: SAFE_LINE,
    wanderMetres: 2.2,
    driftWorthyTurn: 0.26,
    driftChance: 0.6,
    trickChance: 0.25,
    shortCutChance: 0.3,
    alertness: 0.6,
    plansItems: false,
  },
  hard: {
    pace: 2,
    cornering: 0.95,
    line: SAFE_LINE,
    wanderMetres: 0.8,
    driftWorthyTurn: 0.26,
    driftChance: 1,
    trickChance: 0.5,
    shortCutChance: 0.7,
    alertness: 0.95,
    plansItems: false,
  },
  expert: {
    pace: 2,
    cornering: 1,
    line: RISKY_LINE,
    wanderMetres: 0,
    driftWorthyTurn: 0.2,
    driftChance: 1,
    trickChance: 1,
    shortCutChance: 1,
    alertness: 1,
    plansItems: true,
  },
};
