import type { Theme } from './theme.ts';

/** Deep space: a white star and a ringed giant in magenta and blue gas, over violet panels. */
export const SPACE: Theme = {
  sky: {
    zenith: '#08072a',
    middle: '#08072a',
    horizon: '#100c38',
    sunHorizon: '#2a2f80',
    hazeShare: 0.08,
    sun: { azimuthDegrees: 48, elevationDegrees: 24, radiusDegrees: 1.3, colour: '#cfe6ff' },
    ranges: [],
    starry: true,
    nebula: ['#e03cc0', '#1c9cf0'],
    culler: 'planet',
  },
  light: {
    key: '#fff3e0',
    keyStrength: 1.35,
    keyElevationDegrees: 40,
    fromAbove: '#9494d1',
    fromBelow: '#a88cc4',
    fill: '#9c9caa',
    rim: '#7ae6ff',
  },
  flyers: { kind: 'rock', colour: '#a79fd0' },
  surfaces: {
    road: '#474a85',
    dirt: '#9a86a0',
    ice: '#aeeaff',
    grass: '#3fa5a0',
    sand: '#cfc4b0',
    water: '#4f7fe8',
  },
  road: {
    pavement: { pattern: 'panels', sheen: 0.6, rubber: 0.45, dust: '#322e73', seams: '#2fc4f0' },
    line: '#f2fbff',
    kerb: ['#ffcf3d', '#fffbe8'],
    barrier: ['#2b2870', '#3c3892'],
    ramp: ['#2b2870', '#ffd21f'],
    slab: '#8f8fd8',
    slabMetres: 0.8,
    accent: '#6b45e8',
    flags: ['#5df2ff', '#ffcf3d', '#ff7ad9'],
    neon: ['#5df2ff', '#ff7ad9'],
    arch: { frame: '#7f74e0', lining: '#3c3892', lamp: '#5df2ff' },
  },
  setting: 'orbit',
};
