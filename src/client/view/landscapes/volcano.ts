import { type Landscape, scatter } from './landscape.ts';

export const VOLCANO_LAND: Landscape = {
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
};
