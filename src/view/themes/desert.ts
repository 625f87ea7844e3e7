import { scatter, type Theme } from './theme.ts';

const REDS = ['#e2794a', '#cf5f3c', '#eb9a62'];

export const DESERT: Theme = {
  sky: {
    zenith: '#3f6fcf',
    middle: '#f3b795',
    horizon: '#ffdca4',
    clouds: 12,
    cloudShade: '#f29a86',
    cloudLight: '#fff0d2',
    ranges: [
      { colour: '#d99590', degrees: 7.5, outline: 'mesas' },
      { colour: '#dc8462', degrees: 4.5, outline: 'mesas' },
    ],
  },
  light: {
    towardsSun: [-0.72, 0.42, 0.5],
    sun: '#ffd9a0',
    fromAbove: '#c4b7cf',
    fromBelow: '#bf9c8a',
  },
  surfaces: {
    road: '#7d6c75',
    dirt: '#b9774a',
    ice: '#c4ecff',
    grass: '#b4b556',
    sand: '#f5cd8a',
    water: '#3fc0d8',
  },
  road: {
    line: '#fff6df',
    kerb: ['#14aaa6', '#fff6df'],
    barrier: ['#14aaa6', '#fff1d6'],
    ramp: ['#4a3440', '#ffd21f'],
    slab: '#b9603c',
    slabMetres: 1.1,
    accent: '#0f9492',
    flags: ['#14c2bc', '#ffd02e', '#ff5a3c', '#ffffff'],
    arch: { frame: '#7d4e2d', lamp: '#ffd86b' },
    planks: ['#c8935a', '#9c6a3c'],
  },
  land: {
    lush: '#e9a662',
    dry: '#f5c884',
    cliff: '#cc5d38',
    shore: '#f0bd7c',
    sea: { kind: 'sand', colour: '#f0bd7c' },
    relief: { form: 'mesas', hillMetres: 42, lift: 0, plainMetres: 2.5, bankSlope: 6 },
    areaProp: 'palm',
    areaLandmark: 'oasis',
    scatter: [
      scatter('cactus', [80, 2, 9], [4, 30], [0.8, 1.5]),
      scatter('cactus', [30, 3, 18], [35, 120], [1.2, 1.9]),
      scatter('hoodoo', [22, 2, 13], [12, 90], [0.7, 1.5]),
      scatter('pear', [70, 3, 4], [3, 16], [0.8, 1.4]),
      scatter('rock', [55, 3, 4], [4, 40], [0.6, 2.2], REDS),
    ],
    landmarks: ['stoneArch', 'windpump', 'butte', 'balloon', 'butte', 'stoneArch', 'windpump'],
  },
};
