// The menus' pictures. The page loads this folder when the first is asked for, and a worker draws
// them.
import type { Content } from '../../game/content/index.ts';
import { PictureLibrary } from './library.ts';
import type { Catalogue } from './messages.ts';
import workerAddress from './picture-worker.ts?worker&url';

export type { PictureName } from './messages.ts';
export type { PictureLibrary };

export function openLibrary(
  { tracks, karts, drivers, themes, effects }: Content,
  allModes: Catalogue['modes'],
): PictureLibrary {
  // A mode's functions cannot be sent to a worker.
  const modes = allModes.map(({ id, hasRivals, hasRecords = false }) => ({
    id,
    hasRivals,
    hasRecords,
  }));
  return new PictureLibrary(
    { tracks, karts, drivers, themes, effects, modes, host: location.href },
    workerAddress,
  );
}
