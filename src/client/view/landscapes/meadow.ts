import { type Landscape, scatter } from './landscape.ts';

const GREENS = ['#ffffff', '#e4f5c8', '#cfe9d8', '#fff2b0'];

export const MEADOW_LAND: Landscape = {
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
    scatter('poplar', [20, 4, 9], [8, 60], [0.9, 1.4], GREENS),
    scatter('tuft', [260, 4, 2.5], [1.8, 9], [1, 1.7], ['#8fd94a', '#b6e356', '#63bf45']),
    scatter('sunflower', [26, 7, 3.5], [2.4, 8], [0.9, 1.35]),
    scatter('bush', [90, 3, 4], [3, 18], [0.7, 1.5], GREENS),
    scatter('rock', [22, 3, 3], [4, 45], [0.5, 1.7]),
    scatter('flowers', [95, 4, 5], [2.6, 15], [0.9, 1.4], ['#ffffff', '#ffe14a', '#ff8ab8']),
    scatter('sheep', [9, 5, 9], [7, 30], [1, 1.3]),
  ],
  landmarks: ['windmill', 'farm', 'balloon', 'windmill', 'balloon', 'farm', 'balloon'],
};
