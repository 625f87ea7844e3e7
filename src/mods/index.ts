export {
  type Content,
  type ContentFile,
  findCup,
  findTrack,
  loadContent,
  trackIn,
} from './content.ts';
export type { Cup } from './lists.ts';
export {
  drawRivals,
  entrantOf,
  type Racer,
  racerOf,
  specOf,
} from './roster.ts';
