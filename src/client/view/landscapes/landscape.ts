import type { LandmarkName } from '../scenery/landmarks.ts';
import type { PropName } from '../scenery/props/index.ts';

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
  /** How far above the sea the land lies between its hills, when `lift` is 0. */
  readonly plainMetres?: number;
  /** The slope of the sides of a chasm, as rise over run. */
  readonly bankSlope: number;
  /** The sea runs in under flights, loops and tubes. */
  readonly floods?: boolean;
}

export interface Landscape {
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
  /** The prop that stands round the outside of each area. */
  readonly areaProp?: PropName;
  /** The landmark that stands beside each area. */
  readonly areaLandmark?: LandmarkName;
  /** The prop that lines the road in place of flags. */
  readonly roadsideProp?: PropName;
  readonly scatter: readonly Scatter[];
  /** These landmarks are repeated in this order round the lap. */
  readonly landmarks: readonly LandmarkName[];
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
