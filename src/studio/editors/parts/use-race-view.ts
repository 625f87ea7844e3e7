import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { loadSignFont, ModelCache, RaceView } from '../../../client/view/index.ts';
import {
  type Content,
  drawRivals,
  type Racer,
  type RaceSetup,
} from '../../../game/content/index.ts';
import type { TrackDefinition } from '../../../game/track/index.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';

export interface LoadedRaceView {
  readonly view: RaceView;
  readonly models: ModelCache;
}

/** Puts the game's own view on a canvas. Returns it once the server has the mod's latest models. */
export function useRaceView(
  canvas: RefObject<HTMLCanvasElement | null>,
  content: Content,
  viewMetres?: number,
): LoadedRaceView | undefined {
  const workspace = useWorkspace();
  const [raceView, setRaceView] = useState<LoadedRaceView>();
  useEffect(() => {
    const models = new ModelCache(content, new URL('/', location.href));
    const view = new RaceView(
      canvas.current as HTMLCanvasElement,
      'medium',
      { effects: content.effects, models },
      viewMetres,
    );
    void Promise.allSettled([workspace.sync(), loadSignFont()]).then(() =>
      setRaceView({ view, models }),
    );
    return () => view.dispose();
  }, []);
  return raceView;
}

/** A race of bots with no items. `first` takes the place of the first of them. */
export function botRace(
  content: Content,
  track: TrackDefinition,
  count: number,
  laps: number,
  first?: Racer,
): RaceSetup {
  const racers = first
    ? [first, ...drawRivals(content, count - 1, 1, first)]
    : drawRivals(content, count, 1);
  return { track, racers, skill: 'hard', laps, items: [], seed: 1 };
}
