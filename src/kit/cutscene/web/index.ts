export { CutsceneAudio, type CutsceneAudioOptions } from './cutscene-audio.ts';
export { QaPanel, type QaPanelOptions } from './qa-panel.ts';
