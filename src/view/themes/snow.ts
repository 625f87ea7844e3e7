import { scatter, type Theme } from './theme.ts';

export const SNOW: Theme = {
  sky: {
    zenith: '#2459c9',
    middle: '#7fb9f5',
    horizon: '#e2effc',
    clouds: 14,
    cloudShade: '#c9d6f5',
    ranges: [
      { colour: '#9db4e6', degrees: 17, outline: 'peaks' },
      { colour: '#7c9bd4', degrees: 10, outline: 'peaks' },
    ],
  },
  light: {
    towardsSun: [0.6, 0.52, 0.55],
    sun: '#d6c6a6',
    fromAbove: '#b9c9ee',
    fromBelow: '#b8c6e6',
  },
  surfaces: {
    road: '#7286b0',
    dirt: '#a08d88',
    ice: '#8fdcf7',
    grass: '#f4f8ff',
    sand: '#dfe7f5',
    water: '#3f9be0',
  },
  road: {
    line: '#ffffff',
    kerb: ['#ef3b4f', '#ffffff'],
    barrier: ['#ef3b4f', '#ffffff'],
    ramp: ['#2b3a66', '#ffd21f'],
    slab: '#a9d8f2',
    slabMetres: 1.1,
    accent: '#2a6fe0',
    flags: ['#ef3b4f', '#2a7ff0', '#ffb52e'],
    snowy: true,
    arch: { frame: '#8fdcff', lamp: '#e6ffff' },
  },
  land: {
    lush: '#e6eefc',
    dry: '#ffffff',
    cliff: '#8da3d0',
    shore: '#8fd9f5',
    sea: { kind: 'floes', colour: '#ffffff' },
    relief: { form: 'crags', hillMetres: 52, lift: 1, bankSlope: 1.2 },
    scatter: [
      scatter('snowPine', [85, 4, 12], [6, 40], [0.8, 1.6]),
      scatter('snowPine', [36, 6, 22], [42, 130], [1.2, 1.9]),
      scatter('crystal', [26, 2, 5], [4, 26], [0.7, 1.7], ['#8fe0ff', '#bff0ff']),
      scatter('rock', [30, 3, 3], [4, 35], [0.6, 1.8], ['#dfe8ff', '#9fb0d8']),
      scatter('snowman', [12, 1, 0], [3, 9], [1.1, 1.6]),
    ],
    landmarks: ['lodge', 'peak', 'lodge', 'peak', 'balloon', 'peak'],
  },
};
