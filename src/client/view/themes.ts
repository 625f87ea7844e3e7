// The parts of a theme, by the names that the view knows them by.
import type { Theme } from '../../game/content/index.ts';

export type { Theme };
export type Sky = Theme['sky'];
export type Range = Sky['ranges'][number];
export type Pavement = Theme['road']['pavement'];
export type Flyers = NonNullable<Theme['flyers']>;
export type Landscape = NonNullable<Theme['landscape']>;
export type Relief = Landscape['relief'];
export type Scatter = Landscape['scatter'][number];

/** The parts of a theme that light a thing. */
export interface Lighting {
  readonly light: Theme['light'];
  readonly sky: Pick<Sky, 'zenith' | 'middle' | 'horizon' | 'sunHorizon' | 'hazeShare'> & {
    readonly sun: Pick<Sky['sun'], 'azimuthDegrees' | 'elevationDegrees'>;
  };
}

/** A kart or a driver by itself is shown in daylight, whatever mods do to the themes. */
export const SHOWROOM: Lighting = {
  sky: {
    zenith: '#1560dc',
    middle: '#4fb0fa',
    horizon: '#d6edf5',
    sunHorizon: '#ffe6a8',
    hazeShare: 0.2,
    sun: { azimuthDegrees: 124, elevationDegrees: 17 },
  },
  light: {
    key: '#ffe7bd',
    keyStrength: 1.45,
    keyElevationDegrees: 34,
    fromAbove: '#92a9d6',
    fromBelow: '#8f9478',
    fill: '#9c968e',
    rim: '#e6d9b8',
  },
};
