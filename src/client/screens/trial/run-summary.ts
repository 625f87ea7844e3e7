import { courseOf, isAssisted, judgeRules, type Replay } from '../../../game/replay/index.ts';
import type { TrackDefinition } from '../../../game/track/index.ts';
import { type RunSummary, t } from '../../ui/index.ts';

/** `track` is today's track, as it is raced. Without a `name`, the run is the player's own. */
export function summarize(run: Replay, track: TrackDefinition, name?: string): RunSummary {
  const isEarlier = judgeRules(run) !== undefined;
  const marks = [
    isEarlier && ('earlierHandling' as const),
    courseOf(run.plan.track) !== courseOf(track) && ('earlierTrack' as const),
    isAssisted(run) && ('assisted' as const),
  ];
  return {
    name: name ?? (isEarlier ? t('records:oldBest') : t('records:yourBest')),
    seconds: run.finishSeconds[0] ?? 0,
    marks: marks.filter((mark) => mark !== false),
  };
}

/** It is never revoked, so that the viewer's tab can be reloaded. A run is some 15 kB. */
export function watchLinkTo(file: Uint8Array<ArrayBuffer>): string {
  return `replay/?${new URLSearchParams({ run: URL.createObjectURL(new Blob([file])) })}`;
}
