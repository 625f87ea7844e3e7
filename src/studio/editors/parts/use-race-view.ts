import type { RefObject } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { loadSignFont, ModelCache, RaceView } from '../../../client/view/index.ts';
import {
  type Content,
  drawRivals,
  planRace,
  type RacePlan,
  type Racer,
  USUAL_RULES,
} from '../../../game/content/index.ts';
import { freeRoam, lapRace } from '../../../game/modes/index.ts';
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
      { themes: content.themes, effects: content.effects, models },
      viewMetres,
    );
    void Promise.allSettled([workspace.sync(), loadSignFont()]).then(() =>
      setRaceView({ view, models }),
    );
    return () => view.dispose();
  }, []);
  // Every edit makes new content, and only a change to a theme is worth building the scenery again.
  const themes = useMemo(() => content.themes, [JSON.stringify(content.themes)]);
  // A new object tells a caller that draws only on change to draw again.
  return useMemo(() => {
    raceView?.view.setThemes(themes);
    return raceView && { ...raceView };
  }, [raceView, themes]);
}

/** A race of bots with no items. With 0 laps they roam. `first` takes the place of the first of them. */
export function botRace(
  content: Content,
  track: TrackDefinition,
  count: number,
  laps: number,
  first?: Racer,
): RacePlan {
  const racers = first
    ? [first, ...drawRivals(content, count - 1, 1, first)]
    : drawRivals(content, count, 1);
  const mode = laps > 0 ? lapRace : freeRoam;
  const setup = {
    ...USUAL_RULES,
    mode: mode.id,
    options: { laps },
    skill: 'hard',
    items: false,
  } as const;
  return planRace(content, setup, { track, racers, seed: 1 });
}
