import type { Chapter } from '../../kit/tutorial/index.ts';
import type { Page } from './model.ts';

export interface TourStep {
  readonly id: string;
  readonly page: Page;
  /** The `data-guide` attribute of the element that the step highlights. */
  readonly target?: string;
  /** The step ends with its Next button, and not with a press on its target. */
  readonly hasNext?: boolean;
}

const opening = (page: string): TourStep => ({ id: 'open', page: 'home', target: page });

/** A chapter of the kind `open` has the id of a page, and starts once that page is unlocked. */
export const CHAPTERS: readonly Chapter<TourStep>[] = [
  {
    id: 'school',
    kind: 'forced',
    steps: [{ id: 'welcome', page: 'home', hasNext: true }, opening('school')],
  },
  {
    id: 'garage',
    kind: 'forced',
    steps: [
      opening('garage'),
      { id: 'driver', page: 'garage', target: 'drivers', hasNext: true },
      { id: 'kart', page: 'garage', target: 'karts', hasNext: true },
      { id: 'back', page: 'garage', target: 'back' },
    ],
  },
  {
    id: 'first-cup',
    kind: 'forced',
    steps: [opening('cup'), { id: 'start', page: 'cup', target: 'start' }],
  },
  {
    id: 'trial',
    kind: 'open',
    steps: [opening('trial'), { id: 'tracks', page: 'trial', target: 'tracks', hasNext: true }],
  },
  {
    id: 'records',
    kind: 'open',
    steps: [opening('records'), { id: 'board', page: 'records', target: 'board', hasNext: true }],
  },
  {
    id: 'roam',
    kind: 'open',
    steps: [opening('roam'), { id: 'tracks', page: 'roam', target: 'tracks', hasNext: true }],
  },
];
