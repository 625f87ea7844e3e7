// Finds a level's course away from the page, which a large level would hold up for seconds.
import { InputError } from '../../../../base/text/index.ts';
import { importLevel } from '../../../../game/level/index.ts';
import type { LevelOutcome, LevelRequest } from './level-import.ts';

function outcomeOf({ level, attempts, earlier }: LevelRequest): LevelOutcome {
  let refusal: string | undefined;
  for (const options of attempts) {
    try {
      return { imported: importLevel(level, options, earlier), refusal };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal = error.message;
    }
  }
  return { refusal };
}

addEventListener('message', ({ data }: MessageEvent<LevelRequest>) => postMessage(outcomeOf(data)));
