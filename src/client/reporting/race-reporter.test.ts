import { expect, test } from 'vitest';
import { readContent } from '../../cli/content.ts';
import { planRace, racerOf, startRace, USUAL_RULES } from '../../game/content/index.ts';
import { LocalRace } from '../../game/play/index.ts';
import { buildTrack } from '../../game/track/index.ts';
import { RaceReporter } from './race-reporter.ts';

const content = readContent();
const track = buildTrack(content.tracks[0]);
const racers = [racerOf(content, 'pippin', 'juniper')];
const plan = planRace(content, USUAL_RULES, { track: content.tracks[0], racers, seed: 1 });

function report() {
  const live = new LocalRace(startRace(plan, track), track);
  const events = [];
  const analytics = { track: (name, properties) => events.push({ name, ...properties }) };
  const facts = { mode: 'race', controls: 'keyboard' };
  const reporter = new RaceReporter({ plan, live }, 0, facts, analytics);
  return { live, events, reporter, frame: () => reporter.note({ events: [] }, 0.02, 'low') };
}

test('a page that comes back from the history goes on reporting the same race', () => {
  const { live, events, reporter, frame } = report();
  reporter.reportSoFar();
  live.finishWithBots();
  frame();
  reporter.close();
  const [{ attempt }] = events;
  expect(events).toMatchObject([
    { name: 'race_start' },
    { name: 'race_quit', reason: 'left', attempt },
    { name: 'race_finish', attempt },
  ]);
  expect(report().events[0].attempt).not.toBe(attempt);
});

test('a player whose race ends before they finish has run out of time', () => {
  const { live, events, reporter, frame } = report();
  live.isOver = true;
  frame();
  reporter.close();
  expect(events).toMatchObject([
    { name: 'race_start' },
    { name: 'race_quit', reason: 'outOfTime' },
  ]);
});
