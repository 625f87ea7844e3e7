export { type CategoryChoice, firingSeconds, firstByName, pickVariant, SoundBank } from './bank.ts';
export { EVENT_RULES, SOUND_EVENTS, type SoundEvent } from './events.ts';
export {
  ALLSOUND_TDF,
  type BankDocument,
  type LayerBank,
  type LoadedBank,
  layerBanks,
  loadBank,
  readDocument,
  readEntries,
  SOUND_TDF,
  TABLE_OF_ROLE,
  type TableRole,
  tablePath,
} from './load.ts';
export * from './records.ts';
export { KEPT_CHARACTERS, soundPath, stemOf } from './sections.ts';
