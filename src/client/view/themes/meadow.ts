import { MEADOW_LAND } from '../landscapes/meadow.ts';
import type { Theme } from './theme.ts';

/** A golden afternoon: honey light and blue shadows on fresh green, with red and white kerbs. */
export const MEADOW: Theme = {
  sky: {
    zenith: '#1560dc',
    middle: '#4fb0fa',
    horizon: '#d6edf5',
    sunHorizon: '#ffe6a8',
    hazeShare: 0.2,
    sun: { azimuthDegrees: 124, elevationDegrees: 17, radiusDegrees: 2.2, colour: '#fff2c4' },
    clouds: { heaps: 26, veil: 0.35, light: '#fff6e3', shade: '#9fbdec' },
    ranges: [
      { colour: '#7fa6e6', degrees: 9.5, outline: 'peaks' },
      { colour: '#62a9c4', degrees: 5.5 },
      { colour: '#62b596', degrees: 3.2 },
    ],
  },
  light: {
    key: '#ffe7bd',
    keyStrength: 1.45,
    keyElevationDegrees: 34,
    fromAbove: '#92a9d6',
    fromBelow: '#8f9478',
    fill: '#9c968e',
    rim: '#e6d9b8',
  },
  flyers: { kind: 'bird', colour: '#ffffff' },
  surfaces: {
    road: '#65697f',
    dirt: '#d09a5e',
    ice: '#c4ecff',
    grass: '#7dcc48',
    sand: '#f7df9e',
    water: '#49b6ee',
  },
  road: {
    pavement: { pattern: 'asphalt', sheen: 0.36, rubber: 1, repairs: 1, dust: '#8d8a80' },
    line: '#fffdf4',
    kerb: ['#f2433a', '#fffaf0'],
    barrier: ['#2f86f0', '#fffaf0'],
    ramp: ['#3a3d4d', '#ffd21f'],
    slab: '#cfc6b4',
    slabMetres: 1.1,
    accent: '#f2433a',
    flags: ['#ff4f45', '#ffd02e', '#3aa0ff', '#ff8fcb', '#ffffff'],
  },
  landscape: MEADOW_LAND,
};
