import { SNOW_LAND } from '../landscapes/snow.ts';
import type { Theme } from './theme.ts';

/** Blue dusk under an aurora: the last pink light on bright snow, with red trim. */
export const SNOW: Theme = {
  sky: {
    zenith: '#0a1550',
    middle: '#2c55b4',
    horizon: '#93b4ee',
    sunHorizon: '#ffc4c0',
    hazeShare: 0.24,
    sun: { azimuthDegrees: 48, elevationDegrees: 7, radiusDegrees: 2, colour: '#ffe2cf' },
    clouds: { heaps: 7, veil: 0, light: '#ffd3dc', shade: '#5f78c9' },
    starry: true,
    aurora: ['#3dffb0', '#9a5cff'],
    ranges: [
      { colour: '#6782d1', degrees: 14, outline: 'peaks' },
      { colour: '#48609f', degrees: 8.5, outline: 'peaks' },
    ],
  },
  light: {
    key: '#ffe9d6',
    keyStrength: 1.4,
    keyElevationDegrees: 30,
    fromAbove: '#8bafee',
    fromBelow: '#98a8d1',
    fill: '#93939f',
    rim: '#b0f0e6',
  },
  flyers: { kind: 'bird', colour: '#f4f9ff' },
  surfaces: {
    road: '#637db0',
    dirt: '#a08d88',
    ice: '#8fdcf7',
    grass: '#f4f8ff',
    sand: '#dfe7f5',
    water: '#3f9be0',
  },
  road: {
    pavement: { pattern: 'snow', sheen: 0.45, rubber: 0.8, dust: '#dbe6fa' },
    line: '#ffffff',
    kerb: ['#ef3b4f', '#ffffff'],
    barrier: ['#ef3b4f', '#ffffff'],
    ramp: ['#2b3a66', '#ffd21f'],
    slab: '#a9d8f2',
    slabMetres: 1.1,
    accent: '#2a6fe0',
    flags: ['#ef3b4f', '#2a7ff0', '#ffb52e'],
    snowy: true,
    arch: { frame: '#8fdcff', lining: '#7fc4f0', lamp: '#e6ffff' },
  },
  landscape: SNOW_LAND,
};
