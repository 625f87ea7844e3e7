import type { GroundSurface } from '../../track/index.ts';
import type { LandmarkName } from '../world/landmarks.ts';
import type { PropName } from '../world/props.ts';

/** How one kind of prop is strewn beside the road. */
export interface Scatter {
  readonly prop: PropName;
  readonly clumpsPerKilometre: number;
  readonly perClump: number;
  readonly clumpRadiusMetres: number;
  /** The least and the most distance from the edge of any road. */
  readonly asideMetres: readonly [number, number];
  readonly scale: readonly [number, number];
  /** Each copy is multiplied by one of these. */
  readonly tints: readonly string[];
}

/** The shape of the ground. */
export interface Relief {
  /** `flat` is one level floor, which does not rise to meet the road. */
  readonly form: 'hills' | 'mesas' | 'crags' | 'flat';
  readonly hillMetres: number;
  /** The share of a road's height that the land keeps, away from that road. */
  readonly lift: number;
  /** With no lift, how far above the sea the land lies between its hills. */
  readonly plainMetres?: number;
  /** Rise over run, of the sides of a chasm. */
  readonly bankSlope: number;
  /** The sea runs in under flights, loops and tubes. */
  readonly floods?: boolean;
}

export interface Land {
  readonly lush: string;
  readonly dry: string;
  readonly cliff: string;
  readonly shore: string;
  /** What fills the lowest places and reaches to the horizon. */
  readonly sea: {
    readonly kind: 'water' | 'floes' | 'lava' | 'sand' | 'streets';
    readonly colour: string;
  };
  readonly relief: Relief;
  /** Stands round the outside of each area. */
  readonly areaProp?: PropName;
  /** Stands beside each area. */
  readonly areaLandmark?: LandmarkName;
  /** Lines the road in place of flags. */
  readonly roadsideProp?: PropName;
  readonly scatter: readonly Scatter[];
  /** Repeated in this order round the lap. */
  readonly landmarks: readonly LandmarkName[];
}

export interface Range {
  readonly colour: string;
  readonly degrees: number;
  readonly outline?: 'hills' | 'mesas' | 'peaks' | 'towers';
}

/** All that differs between one kind of place and another. Colours are CSS colours. */
export interface Theme {
  readonly sky: {
    readonly zenith: string;
    readonly middle: string;
    /** Also the colour of the fog. */
    readonly horizon: string;
    readonly clouds: number;
    readonly cloudShade: string;
    /** Ranges of hills on the skyline, the furthest first. */
    readonly ranges: readonly Range[];
    readonly cloudLight?: string;
    readonly stars?: number;
    /** Two colours of gas, which fill the sky below the horizon too. */
    readonly nebula?: readonly [string, string];
    readonly sight?: 'volcano' | 'planet';
  };
  readonly light: {
    readonly towardsSun: readonly [number, number, number];
    readonly sun: string;
    readonly fromAbove: string;
    readonly fromBelow: string;
  };
  readonly surfaces: Readonly<Record<GroundSurface, string>>;
  readonly road: {
    readonly line: string;
    readonly kerb: readonly [string, string];
    readonly barrier: readonly [string, string];
    readonly ramp: readonly [string, string];
    readonly slab: string;
    readonly slabMetres: number;
    readonly accent: string;
    readonly flags: readonly string[];
    /** Lights the tops of barriers in these colours, and makes painted lines glow. */
    readonly neon?: readonly [string, string];
    /** Grass is drawn as drifts, and is not mown. */
    readonly snowy?: boolean;
    /** The frames over a walled side road. */
    readonly arch?: { readonly frame: string; readonly lamp: string };
    /** Dirt with a drop on both sides is a bridge of planks in these colours. */
    readonly planks?: readonly [string, string];
  };
  /** What is built round the road, besides what stands on the land. */
  readonly setting?: 'city' | 'orbit';
  /** Without it the road floats in the sky, with no terrain, water, scenery or supports. */
  readonly land?: Land;
}

export function scatter(
  prop: PropName,
  [clumpsPerKilometre, perClump, clumpRadiusMetres]: readonly [number, number, number],
  asideMetres: Scatter['asideMetres'],
  scale: Scatter['scale'],
  tints: Scatter['tints'] = ['#ffffff'],
): Scatter {
  return { prop, clumpsPerKilometre, perClump, clumpRadiusMetres, asideMetres, scale, tints };
}
