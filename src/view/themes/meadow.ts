import { scatter, type Theme } from './theme.ts';

const GREENS = ['#ffffff', '#e4f5c8', '#cfe9d8', '#fff2b0'];

export const MEADOW: Theme = {
  sky: {
    zenith: '#1f72e6',
    middle: '#62b8fa',
    horizon: '#d3efff',
    clouds: 26,
    cloudShade: '#c3ddfa',
    ranges: [
      { colour: '#93bdf0', degrees: 9 },
      { colour: '#86c6cf', degrees: 5.5 },
    ],
  },
  light: {
    towardsSun: [0.62, 0.66, -0.42],
    sun: '#e6d6b4',
    fromAbove: '#aebbdc',
    fromBelow: '#a39d92',
  },
  surfaces: {
    road: '#6d7287',
    dirt: '#d09a5e',
    ice: '#c4ecff',
    grass: '#7dcc48',
    sand: '#f7df9e',
    water: '#49b6ee',
  },
  road: {
    line: '#fffdf4',
    kerb: ['#f2433a', '#fffaf0'],
    barrier: ['#2f86f0', '#fffaf0'],
    ramp: ['#3a3d4d', '#ffd21f'],
    slab: '#cfc6b4',
    slabMetres: 1.1,
    accent: '#f2433a',
    flags: ['#ff4f45', '#ffd02e', '#3aa0ff', '#ff8fcb', '#ffffff'],
  },
  land: {
    lush: '#4fb544',
    dry: '#a5d84e',
    cliff: '#b99a74',
    shore: '#f5e2a6',
    sea: { kind: 'water', colour: '#35b8ee' },
    relief: { form: 'hills', hillMetres: 30, lift: 1, bankSlope: 1.1 },
    scatter: [
      scatter('oak', [70, 3, 13], [6, 42], [0.85, 1.5], GREENS),
      scatter('oak', [30, 5, 22], [45, 150], [1.2, 1.9], GREENS),
      scatter('pine', [36, 7, 20], [16, 150], [0.9, 1.8], GREENS),
      scatter('blossom', [22, 2, 10], [6, 34], [0.8, 1.25], ['#ffffff', '#ffe6f0', '#fff0c8']),
      scatter('bush', [90, 3, 4], [3, 18], [0.7, 1.5], GREENS),
      scatter('rock', [22, 3, 3], [4, 45], [0.5, 1.7]),
      scatter('flowers', [95, 4, 5], [2.6, 15], [0.9, 1.4], ['#ffffff', '#ffe14a', '#ff8ab8']),
      scatter('sheep', [9, 5, 9], [7, 30], [1, 1.3]),
    ],
    landmarks: ['windmill', 'farm', 'balloon', 'windmill', 'balloon', 'farm', 'balloon'],
  },
};
