import type { Theme } from './theme.ts';

export const SPACE: Theme = {
  sky: {
    zenith: '#0b0a2b',
    middle: '#0b0a2b',
    horizon: '#0b0a2b',
    clouds: 0,
    cloudShade: '#0b0a2b',
    ranges: [],
    stars: 1100,
    nebula: ['#a52fa8', '#1678c2'],
    sight: 'planet',
  },
  // There is no up here, so every side gets the same light.
  light: {
    towardsSun: [0.6, 0.55, 0.55],
    sun: '#b0a896',
    fromAbove: '#cfcfe6',
    fromBelow: '#cfcfe6',
  },
  surfaces: {
    road: '#5f5cab',
    dirt: '#9a86a0',
    ice: '#aeeaff',
    grass: '#3fa5a0',
    sand: '#cfc4b0',
    water: '#4f7fe8',
  },
  road: {
    line: '#f2fbff',
    kerb: ['#ffcf3d', '#fffbe8'],
    barrier: ['#2b2870', '#3c3892'],
    ramp: ['#2b2870', '#ffd21f'],
    slab: '#8f8fd8',
    slabMetres: 0.8,
    accent: '#6b45e8',
    flags: ['#5df2ff', '#ffcf3d', '#ff7ad9'],
    neon: ['#5df2ff', '#ff7ad9'],
    arch: { frame: '#7f74e0', lamp: '#5df2ff' },
  },
  setting: 'orbit',
};
