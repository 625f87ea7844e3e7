import { type Landscape, scatter } from './landscape.ts';

const REDS = ['#e2794a', '#cf5f3c', '#eb9a62'];

export const DESERT_LAND: Landscape = {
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
    scatter('tuft', [170, 3, 2.5], [1.8, 14], [0.9, 1.6], ['#e8c56a', '#b9b257', '#d9a552']),
    scatter('pear', [70, 3, 4], [3, 16], [0.8, 1.4]),
    scatter('rock', [55, 3, 4], [4, 40], [0.6, 2.2], REDS),
  ],
  landmarks: ['stoneArch', 'windpump', 'butte', 'balloon', 'butte', 'stoneArch', 'windpump'],
};
