import type { Finding, Target } from '../../../kit/ta/index.ts';
import { perProject, useStudio } from '../shell/project.ts';
import { fetchJson, type LoadState, useLoaded } from '../shell/requests.ts';

export interface Report {
  /** The game that the bank was checked for. */
  readonly target: Target;
  readonly problems: readonly Finding[];
}

const fetchReport = perProject(() => fetchJson<Report>('/api/studio/problems'));

export function useReport(isWanted = true): LoadState<Report> {
  const { project } = useStudio();
  return useLoaded(isWanted ? project : undefined, fetchReport);
}
