import type { Landscape } from './landscape.ts';

export const CITY_LAND: Landscape = {
  lush: '#22204a',
  dry: '#22204a',
  cliff: '#22204a',
  shore: '#22204a',
  sea: { kind: 'streets', colour: '#ffffff' },
  relief: { form: 'flat', hillMetres: 0, lift: 0, bankSlope: 1 },
  roadsideProp: 'lamp',
  scatter: [],
  landmarks: [],
};
