export { formatTime } from './format.ts';
export { type Actions, type CupModel, MODES, type RaceChoice, type Settings } from './model.ts';
export type { DoorModel, Entry, RoomModel } from './online/model.ts';
export { fetchBoard, fetchReplay, submitRun } from './records/host.ts';
export type { TrialModel } from './records/model.ts';
export { saveReplay } from './records/save.ts';
export {
  type Playback,
  REPLAY_CAMERAS,
  REPLAY_SPEEDS,
  type ReplayCamera,
  type ViewerActions,
} from './replay/model.ts';
export { showReplay, showReplayDoor } from './replay/overlay.tsx';
export { showMenu, showNotice, showRace } from './show.tsx';
