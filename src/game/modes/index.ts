export { freeRoam } from './free-roam.ts';
export { lapRace } from './lap-race.ts';
export { allModeOptions, resolveOptions } from './options.ts';
export { allModes, findMode, modeOf, modesFor, registerMode } from './registry.ts';
export { timeTrial } from './time-trial.ts';
