import { type Landscape, scatter } from './landscape.ts';

export const SNOW_LAND: Landscape = {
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
    scatter('tuft', [80, 3, 2], [1.8, 9], [0.8, 1.3], ['#cfe6ff', '#a9c4ee']),
    scatter('snowman', [12, 1, 0], [3, 9], [1.1, 1.6]),
  ],
  landmarks: ['lodge', 'peak', 'lodge', 'peak', 'balloon', 'peak'],
};
