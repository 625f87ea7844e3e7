import type { Skill } from '../state.ts';

/** How a racing line is drawn. */
export interface LineStyle {
  readonly edgeMarginMetres: number;
  /** How far inside the edge of a pad it stays. A kart is wide enough to clip one from outside. */
  readonly padMarginMetres: number;
  /**
   * 0 seeks the gentlest curve and 1 the shortest. Karts have grip to spare, so a shorter line is
   * faster.
   */
  readonly shortness: number;
}

export const SAFE_LINE: LineStyle = { edgeMarginMetres: 2.4, padMarginMetres: 1, shortness: 0.12 };
const RISKY_LINE: LineStyle = { edgeMarginMetres: 1.2, padMarginMetres: -0.4, shortness: 0.17 };

/** A corner where the line needs this turn, this far ahead. */
export interface CornerAhead {
  readonly seconds: number;
  readonly turn: number;
}

/**
 * When a bot drifts. Each turn is a share of the standard kart's turning limit, so that a
 * bot drifts at the same corners in any kart.
 */
export interface DriftStyle {
  /** A drift starts when the bot wants this turn now, and the line needs these further on. */
  readonly startTurn: number;
  readonly turnsAhead: readonly CornerAhead[];
  /** It ends when the bot wants less than this. A drift with no tier yet is held for longer. */
  readonly releaseTurn: { readonly charged: number; readonly uncharged: number };
  /** In a corner as long as this, it fires each nitro as the last one ends, and starts another drift. */
  readonly chainsIn?: CornerAhead;
}

const ONE_DRIFT_A_CORNER: DriftStyle = {
  startTurn: 0.26,
  turnsAhead: [
    { seconds: 0.3, turn: 0.26 },
    { seconds: 0.75, turn: 0.21 },
  ],
  releaseTurn: { charged: 0.02, uncharged: -0.25 },
};

const CHAINED_DRIFTS: DriftStyle = {
  startTurn: 0.04,
  turnsAhead: [{ seconds: 0.38, turn: 0.02 }],
  releaseTurn: { charged: 0, uncharged: -0.49 },
  chainsIn: { seconds: 0.73, turn: 0.14 },
};

/** Bots have the same karts and controls as players. Skill is only how well they use them. */
export interface SkillProfile {
  /** The bot lifts off the throttle above this share of the speed that the kart could do. */
  readonly pace: number;
  /**
   * The share of the kart's turning that the bot counts on when it picks its speed for a corner.
   * Above 1, it counts on a drift that it has not yet begun.
   */
  readonly cornering: number;
  readonly line: LineStyle;
  /** How far it strays from the racing line. */
  readonly wanderMetres: number;
  readonly drifting: DriftStyle;
  /** The chances that it drifts round a corner, does a trick, and takes a shorter branch. */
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
    drifting: ONE_DRIFT_A_CORNER,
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
    drifting: ONE_DRIFT_A_CORNER,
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
    drifting: ONE_DRIFT_A_CORNER,
    driftChance: 1,
    trickChance: 0.5,
    shortCutChance: 0.7,
    alertness: 0.95,
    plansItems: false,
  },
  expert: {
    pace: 2,
    cornering: 2.45,
    line: RISKY_LINE,
    wanderMetres: 0,
    drifting: CHAINED_DRIFTS,
    driftChance: 1,
    trickChance: 1,
    shortCutChance: 1,
    alertness: 1,
    plansItems: true,
  },
};
