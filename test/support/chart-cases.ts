// Events that a scripted visit cannot readily make, with the rows that the charts must give.
import { randomUUID } from 'node:crypto';
import { eventOf } from './analytics.ts';

const [ann, ben, cleo] = [randomUUID(), randomUUID(), randomUUID()];

function race(visitor, name, properties) {
  const usual = { track: 'dune-drop', mode: 'online', kart: 'gnat', driver: 'pixel' };
  return eventOf(`race_${name}`, { ...usual, controls: 'touch', place: 1, ...properties }, visitor);
}

const step = (visitor, name, position, outcome) =>
  eventOf('tutorial_step', { chapter: 'garage', step: name, position, outcome }, visitor);

const laps = (attempt, more) => ({ rules: 'race', options: 'laps=3', attempt, ...more });

export const CHART_CASES = {
  'each race has one start and one outcome, whichever of its events arrive': {
    events: [
      race(ann, 'finish', laps('a', { seconds: 90 })),
      race(ann, 'quit', laps('a', { seconds: 95 })),
      race(ben, 'quit', laps('a', { seconds: 10 })),
      race(ben, 'quit', laps('a', { seconds: 30 })),
      race(cleo, 'quit', laps('a', { seconds: 5, reason: 'left' })),
      race(cleo, 'quit', laps('a', { seconds: 120, reason: 'outOfTime' })),
      race(ann, 'start', laps('b')),
    ],
    rows: ['Dune Drop 4 1 1 1 1 –', 'Dune Drop: online, laps 3 4 1 1 1 1 90 30'],
  },
  'times in one class or on a mirrored track are kept apart from the others': {
    events: [
      race(ann, 'finish', laps('a', { seconds: 90 })),
      race(ann, 'finish', laps('b', { seconds: 100, class: 'normal', mirror: 'off' })),
      race(ann, 'finish', laps('c', { seconds: 70, class: 'fast', mirror: 'off' })),
      race(ann, 'finish', laps('d', { seconds: 110, class: 'normal', mirror: 'on' })),
    ],
    rows: [
      'Dune Drop 4 4 0 0 0 –',
      'Dune Drop: online, laps 3 2 2 0 0 0 95 –',
      'Dune Drop: online, laps 3, fast class 1 1 0 0 0 70 –',
      'Dune Drop: online, laps 3, mirror 1 1 0 0 0 110 –',
    ],
  },
  'events without an attempt add up too, and their free roam is no race': {
    events: [
      race(ann, 'start'),
      race(ann, 'finish', { track: 'gone', seconds: 50 }),
      race(ann, 'start', { mode: 'roam' }),
      race(ann, 'quit', { mode: 'roam', seconds: 600 }),
    ],
    rows: [
      'Dune Drop 1 0 0 0 1 –',
      'gone 1 1 0 0 0 –',
      'Dune Drop: online 1 0 0 0 1 – –',
      'gone: online 1 1 0 0 0 50 –',
      'Dune Drop 1 600 –',
    ],
  },
  'a free roam is a race only if it has a time limit': {
    events: [
      race(ann, 'finish', { rules: 'roam', options: 'minutes=3', attempt: 'a', seconds: 180 }),
      race(ann, 'quit', { mode: 'split', rules: 'roam', options: '', attempt: 'b', seconds: 40 }),
    ],
    rows: [
      'Dune Drop 1 1 0 0 0 –',
      'Dune Drop: online, roam, minutes 3 1 1 0 0 0 180 –',
      'Dune Drop 1 40 –',
    ],
  },
  'a funnel never widens, even if players were first heard of in its middle': {
    events: [
      step(ann, 'kart', 2, 'shown'),
      step(ben, 'kart', 2, 'released'),
      step(cleo, 'open', 0, 'skipped'),
      step(cleo, 'driver', 1, 'skipped'),
    ],
    rows: ['open 3 3 0 0 0', 'driver 3 2 1 0 0', 'kart 2 0 0 1 1'],
  },
};
