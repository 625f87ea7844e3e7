import { CITY_LAND } from '../landscapes/city.ts';
import type { Theme } from './theme.ts';

/** A wet night: moonlight on indigo, with cyan and magenta neon smeared down the road. */
export const CITY: Theme = {
  sky: {
    zenith: '#05061f',
    middle: '#1f1660',
    horizon: '#6a2a8f',
    sunHorizon: '#3f6fc4',
    hazeShare: 0.3,
    sun: {
      azimuthDegrees: -48,
      elevationDegrees: 21,
      radiusDegrees: 4.5,
      colour: '#d6e8ff',
      isMoon: true,
    },
    clouds: { heaps: 12, veil: 0.45, light: '#6f6ac2', shade: '#3d1f6b' },
    starry: true,
    ranges: [
      { colour: '#3a2480', degrees: 16, outline: 'towers' },
      { colour: '#1c1450', degrees: 9, outline: 'towers' },
    ],
  },
  light: {
    key: '#e0e8ff',
    keyStrength: 1.15,
    keyElevationDegrees: 42,
    fromAbove: '#9490cc',
    fromBelow: '#b587bd',
    fill: '#aaa2b0',
    rim: '#ff7ad9',
  },
  flyers: { kind: 'taxi', colour: '#ff3fae' },
  surfaces: {
    road: '#494d73',
    dirt: '#8a6a6a',
    ice: '#9fdcff',
    grass: '#2f7f78',
    sand: '#a8946f',
    water: '#3f8fe0',
  },
  road: {
    pavement: {
      pattern: 'asphalt',
      sheen: 0.55,
      rubber: 0.6,
      repairs: 0.6,
      wetness: 1,
      dust: '#33365c',
    },
    line: '#d9fbff',
    kerb: ['#ff3fae', '#ffe3f6'],
    barrier: ['#272456', '#34306e'],
    ramp: ['#272456', '#ffd21f'],
    slab: '#34325e',
    slabMetres: 1.1,
    accent: '#e0259a',
    flags: ['#ff3fae', '#27e6ff', '#ffd23c', '#9d6bff', '#4dffa6'],
    neon: ['#27e6ff', '#ff3fae'],
    arch: { frame: '#c22d45', lining: '#4a3a80', lamp: '#ffc65c' },
  },
  setting: 'city',
  landscape: CITY_LAND,
};
