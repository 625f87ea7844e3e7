import type { GroundSurface } from '../../../game/world/index.ts';
import type { Landscape } from '../landscapes/landscape.ts';

export interface Range {
  readonly colour: string;
  readonly degrees: number;
  readonly outline?: 'hills' | 'mesas' | 'peaks' | 'towers';
}

export interface Sky {
  readonly zenith: string;
  readonly middle: string;
  /** This is also the colour of the fog. */
  readonly horizon: string;
  /** The horizon and the fog on the side of the sun. */
  readonly sunHorizon: string;
  /** How much of a thing's colour is lost to haze in the middle distance. */
  readonly hazeShare: number;
  /** Its azimuth runs from +Z towards +X, and is that of the key light too. */
  readonly sun: {
    readonly azimuthDegrees: number;
    readonly elevationDegrees: number;
    readonly radiusDegrees: number;
    readonly colour: string;
    readonly isMoon?: boolean;
  };
  /** `heaps` counts cumulus clouds, and `veil` is how much of the sky high cloud covers. */
  readonly clouds?: {
    readonly heaps: number;
    readonly veil: number;
    readonly light: string;
    readonly shade: string;
    readonly isLitFromBelow?: boolean;
  };
  /** Ranges of hills on the skyline, the furthest first. */
  readonly ranges: readonly Range[];
  readonly starry?: boolean;
  /** The colours of the aurora's lower edge and of its top. */
  readonly aurora?: readonly [string, string];
  /** Two colours of gas, which fill the sky below the horizon too. */
  readonly nebula?: readonly [string, string];
  readonly culler?: 'volcano' | 'planet';
}

export interface Light {
  readonly key: string;
  readonly keyStrength: number;
  /** The key light stands higher than a low sun is drawn, or the road would lie in shadow. */
  readonly keyElevationDegrees: number;
  /** The colour of shadows. */
  readonly fromAbove: string;
  readonly fromBelow: string;
  /** The colour of the light that comes from the camera. */
  readonly fill: string;
  /** The colour of the light on the outlines of upright things. */
  readonly rim: string;
}

export interface Pavement {
  readonly pattern: 'asphalt' | 'flagstones' | 'snow' | 'basalt' | 'panels';
  /** These four run from 0 to 1. */
  readonly sheen: number;
  readonly rubber: number;
  readonly repairs?: number;
  readonly wetness?: number;
  /** The colour of the dust along the road's edges. */
  readonly dust: string;
  /** The colour that glows between the pieces of the pavement. */
  readonly seams?: string;
}

export interface Flyers {
  readonly kind: 'bird' | 'taxi' | 'rock';
  readonly colour: string;
}

/** All that differs between one kind of place and another. Colours are CSS colours. */
export interface Theme {
  readonly sky: Sky;
  readonly light: Light;
  readonly flyers: Flyers;
  readonly surfaces: Readonly<Record<GroundSurface, string>>;
  readonly road: {
    readonly pavement: Pavement;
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
    /** The tunnel over a walled side road. */
    readonly arch?: { readonly frame: string; readonly lining: string; readonly lamp: string };
    /** Dirt with a drop on both sides is a bridge of planks in these colours. */
    readonly planks?: readonly [string, string];
  };
  /** What is built round the road, besides what stands on the land. */
  readonly setting?: 'city' | 'orbit';
  /** Without it the road floats in the sky, with no terrain, water, scenery or supports. */
  readonly landscape?: Landscape;
}
