import { DESERT_LAND } from '../landscapes/desert.ts';
import type { Theme } from './theme.ts';

/** Sunset: a huge low sun, amber rock and violet shadows, with turquoise trim to cool it. */
export const DESERT: Theme = {
  sky: {
    zenith: '#223c9e',
    middle: '#c474b0',
    horizon: '#ffb88c',
    sunHorizon: '#ffdd7a',
    hazeShare: 0.26,
    sun: { azimuthDegrees: -40, elevationDegrees: 11, radiusDegrees: 4.6, colour: '#ffc95e' },
    clouds: { heaps: 21, veil: 0.7, light: '#ffcf94', shade: '#b0629e', isLitFromBelow: true },
    ranges: [
      { colour: '#a85c96', degrees: 7.5, outline: 'mesas' },
      { colour: '#b8586a', degrees: 4.5, outline: 'mesas' },
    ],
  },
  light: {
    key: '#ffd9a8',
    keyStrength: 1.7,
    keyElevationDegrees: 27,
    fromAbove: '#8c92d4',
    fromBelow: '#ad8270',
    fill: '#a1938f',
    rim: '#ffc182',
  },
  flyers: { kind: 'bird', colour: '#4a3040' },
  surfaces: {
    road: '#66667d',
    dirt: '#b9774a',
    ice: '#c4ecff',
    grass: '#b4b556',
    sand: '#f5cd8a',
    water: '#3fc0d8',
  },
  road: {
    pavement: { pattern: 'flagstones', sheen: 0.3, rubber: 0.85, dust: '#c9a576' },
    line: '#fff6df',
    kerb: ['#14aaa6', '#fff6df'],
    barrier: ['#14aaa6', '#fff1d6'],
    ramp: ['#4a3440', '#ffd21f'],
    slab: '#b9603c',
    slabMetres: 1.1,
    accent: '#0f9492',
    flags: ['#14c2bc', '#ffd02e', '#ff5a3c', '#ffffff'],
    arch: { frame: '#7d4e2d', lining: '#c2703f', lamp: '#ffd86b' },
    planks: ['#c8935a', '#9c6a3c'],
  },
  landscape: DESERT_LAND,
};
