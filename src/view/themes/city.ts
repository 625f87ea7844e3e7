import type { Theme } from './theme.ts';

export const CITY: Theme = {
  sky: {
    zenith: '#070826',
    middle: '#261a5e',
    horizon: '#57297f',
    clouds: 0,
    cloudShade: '#3a2670',
    stars: 350,
    ranges: [
      { colour: '#35216b', degrees: 13, outline: 'towers' },
      { colour: '#231852', degrees: 8, outline: 'towers' },
    ],
  },
  // As bright from below as from above, since karts drive upside down. The night is in the paint.
  light: {
    towardsSun: [-0.45, 0.75, 0.4],
    sun: '#8f96b8',
    fromAbove: '#d0cdea',
    fromBelow: '#e2d2ea',
  },
  surfaces: {
    road: '#666ca0',
    dirt: '#8a6a6a',
    ice: '#9fdcff',
    grass: '#2f7f78',
    sand: '#a8946f',
    water: '#3f8fe0',
  },
  road: {
    line: '#d9fbff',
    kerb: ['#ff3fae', '#ffe3f6'],
    barrier: ['#272456', '#34306e'],
    ramp: ['#272456', '#ffd21f'],
    slab: '#34325e',
    slabMetres: 1.1,
    accent: '#e0259a',
    flags: ['#ff3fae', '#27e6ff', '#ffd23c', '#9d6bff', '#4dffa6'],
    neon: ['#27e6ff', '#ff3fae'],
    arch: { frame: '#c22d45', lamp: '#ffc65c' },
  },
  setting: 'city',
  land: {
    lush: '#22204a',
    dry: '#22204a',
    cliff: '#22204a',
    shore: '#22204a',
    sea: { kind: 'streets', colour: '#ffffff' },
    relief: { form: 'flat', hillMetres: 0, lift: 0, bankSlope: 1 },
    roadsideProp: 'lamp',
    scatter: [],
    landmarks: [],
  },
};
