// Imports a circuit away from the page, which a long log would hold up for seconds.
import { InputError } from '../../../base/text/index.ts';
import { IMPORT_LIMITS, importTrack, LayoutError } from '../../../game/track/import/index.ts';
import { readDropped } from '../workspace/bytes.ts';
import type { ImportOutcome, ImportRequest } from './circuit-import.ts';

async function outcomeOf({ file, options }: ImportRequest): Promise<ImportOutcome> {
  try {
    const track = importTrack(await readDropped(file, IMPORT_LIMITS.bytes), options);
    return { track, layouts: track.layouts };
  } catch (error) {
    return {
      refusal: error instanceof InputError ? error.describe() : (error as Error).message,
      layouts: error instanceof LayoutError ? error.layouts : [],
    };
  }
}

addEventListener('message', async ({ data }: MessageEvent<ImportRequest>) =>
  postMessage(await outcomeOf(data)),
);
