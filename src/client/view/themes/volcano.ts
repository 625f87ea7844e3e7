import { VOLCANO_LAND } from '../landscapes/volcano.ts';
import type { Theme } from './theme.ts';

/** An ember storm: a red sun behind ash, cool basalt, and lava that lights things from below. */
export const VOLCANO: Theme = {
  sky: {
    zenith: '#170c24',
    middle: '#4d1a40',
    horizon: '#d1482a',
    sunHorizon: '#ff8f33',
    hazeShare: 0.26,
    sun: { azimuthDegrees: 48, elevationDegrees: 13, radiusDegrees: 3.6, colour: '#ffb85c' },
    clouds: { heaps: 26, veil: 0.8, light: '#f0703a', shade: '#2b1428', isLitFromBelow: true },
    culler: 'volcano',
    ranges: [
      { colour: '#6b2233', degrees: 9, outline: 'peaks' },
      { colour: '#3d1826', degrees: 5, outline: 'peaks' },
    ],
  },
  light: {
    key: '#ffe8d1',
    keyStrength: 1.35,
    keyElevationDegrees: 36,
    fromAbove: '#858cc2',
    fromBelow: '#d98a66',
    fill: '#a39ca3',
    rim: '#ff9447',
  },
  flyers: { kind: 'bird', colour: '#ff9a3c' },
  surfaces: {
    road: '#4c4e66',
    dirt: '#a17a68',
    ice: '#b9c8e0',
    grass: '#5f5a48',
    sand: '#8f8078',
    water: '#3f8fa8',
  },
  road: {
    pavement: { pattern: 'basalt', sheen: 0.4, rubber: 0.6, dust: '#38323f', seams: '#ff6a14' },
    line: '#ffe9c2',
    kerb: ['#ff7a1c', '#fff0d8'],
    barrier: ['#3a3242', '#5a4e60'],
    ramp: ['#2f2935', '#ffd21f'],
    slab: '#6a5158',
    slabMetres: 1.1,
    accent: '#e04a14',
    flags: ['#ff7a1c', '#ffd02e', '#ff3d2e'],
    neon: ['#ffb52e', '#ff7a1c'],
    arch: { frame: '#3a3242', lining: '#5c4450', lamp: '#ff9a2e' },
  },
  landscape: VOLCANO_LAND,
};
