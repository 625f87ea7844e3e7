import { scatter, type Theme } from './theme.ts';

export const VOLCANO: Theme = {
  sky: {
    zenith: '#1c1024',
    middle: '#6b2230',
    horizon: '#c4482a',
    clouds: 20,
    cloudShade: '#7d2a2c',
    cloudLight: '#26141f',
    sight: 'volcano',
    ranges: [
      { colour: '#7d2c2c', degrees: 8, outline: 'peaks' },
      { colour: '#55222a', degrees: 4.5, outline: 'peaks' },
    ],
  },
  // The lava lights whatever hangs over it.
  light: {
    towardsSun: [0.5, 0.7, 0.45],
    sun: '#c4ab98',
    fromAbove: '#cdc6dd',
    fromBelow: '#ecd6cc',
  },
  surfaces: {
    road: '#7b778a',
    dirt: '#8a5f4e',
    ice: '#b9c8e0',
    grass: '#5f5a48',
    sand: '#8f8078',
    water: '#3f8fa8',
  },
  road: {
    line: '#ffe9c2',
    kerb: ['#ff7a1c', '#fff0d8'],
    barrier: ['#3a3242', '#5a4e60'],
    ramp: ['#2f2935', '#ffd21f'],
    slab: '#6a5158',
    slabMetres: 1.1,
    accent: '#e04a14',
    flags: ['#ff7a1c', '#ffd02e', '#ff3d2e'],
    neon: ['#ffb52e', '#ff7a1c'],
    arch: { frame: '#3a3242', lamp: '#ff9a2e' },
  },
  land: {
    lush: '#3d3446',
    dry: '#5f5058',
    cliff: '#40323c',
    shore: '#ff5a14',
    sea: { kind: 'lava', colour: '#ffffff' },
    relief: {
      form: 'crags',
      hillMetres: 30,
      lift: 0,
      plainMetres: -2.5,
      bankSlope: 2,
      floods: true,
    },
    scatter: [
      scatter('basalt', [55, 2, 9], [6, 70], [0.7, 1.7]),
      scatter('spire', [42, 2, 14], [11, 70], [0.8, 1.9]),
      scatter('snag', [34, 2, 9], [5, 35], [0.8, 1.4]),
      scatter('ember', [40, 2, 5], [3, 28], [0.7, 1.6]),
      scatter('rock', [45, 3, 4], [4, 35], [0.6, 2], ['#6a5c6c', '#85645c']),
    ],
    landmarks: ['vent', 'volcano', 'vent', 'vent', 'volcano'],
  },
};
