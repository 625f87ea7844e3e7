export { CHAPTERS, type TourStep } from './chapters.ts';
export { formatTime } from './format.ts';
export { ignoreSecondTaps } from './leftover-presses.ts';
export type {
  Actions,
  ChoiceActions,
  ChoiceModel,
  CupModel,
  DebugFigures,
  Display,
  GhostOutcome,
  MenuActions,
  MenuModel,
  Page,
  PictureKind,
  RaceActions,
  RaceModel,
  ScreenModel,
  Settings,
} from './model.ts';
export type { JoinMethod, JoinRoomModel, RoomModel } from './online/model.ts';
export { Preferences } from './preferences.ts';
export type { OwnRun, OwnRunsChange, RunSummary, TrialModel } from './records/model.ts';
export { fetchLeaderboard, fetchRaceReplay, fetchReplay, submitRun } from './records/requests.ts';
export { formatMarks } from './records/run-marks.tsx';
export { saveReplay } from './records/save.ts';
export { faultText } from './records/sentence.ts';
export {
  type Playback,
  REPLAY_CAMERAS,
  REPLAY_SPEEDS,
  type ReplayCamera,
  type ViewerActions,
} from './replay/model.ts';
export { showOpenReplayPage, showReplay } from './replay/overlay.tsx';
export type { SchoolModel } from './school/model.ts';
export {
  Interface,
  showInterface,
  showLoading,
  showNotice,
  showRaceResults,
  showTrackLoading,
} from './show.tsx';
export { splitDevices } from './split/devices.ts';
export { setLanguage } from './translations.ts';
export { phrase, t } from './words.ts';
