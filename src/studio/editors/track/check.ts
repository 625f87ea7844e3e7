import { useEffect, useState } from 'preact/hooks';
import type { Vector } from '../../../base/math/index.ts';
import type { Meshes, Problem, TrackDefinition } from '../../../game/track/index.ts';

export type Trace = (Vector & { readonly mph: number })[];

export interface CheckRequest {
  readonly definition: TrackDefinition;
  readonly meshes: Meshes;
}

export interface CheckResult {
  readonly ok: boolean;
  readonly problems: readonly Problem[];
  /** The path of one bot of each skill. */
  readonly traces: readonly Trace[];
  readonly rescues: Trace;
  readonly lapSeconds: readonly number[];
}

export interface CheckProgress {
  readonly share: number;
  readonly result?: CheckResult;
  readonly fault?: string;
}

/** Returns a check's progress, and a function that starts one. A change to the track cancels it. */
export function useCheck(
  track: TrackDefinition | undefined,
  meshes: Meshes,
): [CheckProgress | undefined, () => void] {
  const [asked, ask] = useState<TrackDefinition>();
  const [progress, setProgress] = useState<CheckProgress>();
  const isCurrent = asked !== undefined && asked === track;
  useEffect(() => {
    if (!isCurrent) return;
    const worker = new Worker(new URL('./check-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<CheckProgress>): void => setProgress(data);
    worker.onerror = ({ message }): void =>
      setProgress({ share: 1, fault: message || 'the studio does not answer' });
    worker.postMessage({ definition: asked, meshes } satisfies CheckRequest);
    return () => {
      worker.terminate();
      setProgress(undefined);
    };
  }, [asked, isCurrent, meshes]);
  return [isCurrent ? (progress ?? { share: 0 }) : undefined, () => ask(track)];
}
