import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { stubLocalStorage } from '../../../../test/support/local-storage.ts';
import { driveRace, tamper } from '../../../../test/support/replays.ts';
import { SPEED_CLASSES } from '../../../game/race/index.ts';
import { encodeReplay } from '../../../game/replay/index.ts';
import { mirrorTrack } from '../../../game/track/index.ts';
import { BestRuns, EARLIER_GHOST_LIMITS } from './best-runs.ts';

const [fast, slow] = [1, 2]
  .map((hand) => driveRace({ hand }).replay)
  .sort((first, second) => first.finishSeconds[0] - second.finishSeconds[0]);

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const keep = (replay, runs = new BestRuns()) => runs.keep(replay, encodeReplay(replay));
const bestSeconds = ({ plan }) => new BestRuns().find(plan)?.finishSeconds[0];
/** What the first release stored of a run. */
function asReleased(run) {
  const file = encodeReplay({ ...run, handling: 1 });
  return { version: 1, replay: Buffer.from(file).toString('base64') };
}
const isListed = ({ plan }) => new BestRuns().findEarlier(plan).length > 0;
const onEdit = (edit) => tamper(fast, ({ plan }) => (plan.track.road.widthMetres = 20 + edit));

test('a run that could not be stored does not hide a better one from another tab', () => {
  stubLocalStorage();
  vi.spyOn(localStorage, 'setItem').mockImplementationOnce(() => {
    throw new Error('full');
  });
  const tab = new BestRuns();
  expect(keep(slow, tab)).toBe(false);
  expect(tab.find(slow.plan)).toBe(slow);
  expect(keep(fast)).toBe(true);
  expect(tab.find(slow.plan).finishSeconds).toEqual(fast.finishSeconds);
});

test('each course, mode and number of laps has its own ghost, whatever the track is called', () => {
  stubLocalStorage();
  keep(slow);
  const others = [
    onEdit(0),
    tamper(fast, ({ plan }) => (plan.options = { laps: 2 })),
    tamper(fast, ({ plan }) => (plan.mode = 'race')),
  ];
  for (const other of others) {
    expect(new BestRuns().findGhost(other.plan)).toBeUndefined();
    keep(other);
  }
  expect(others.map(bestSeconds)).toEqual(others.map(() => fast.finishSeconds[0]));
  const renamed = tamper(slow, ({ plan }) => Object.assign(plan.track, { name: 'New', wind: 0 }));
  expect(bestSeconds(renamed)).toBe(slow.finishSeconds[0]);
});

test.each(['handling', 'modeVersion'])(
  'a ghost of an older %s shows, but is no best',
  (version) => {
    const items = stubLocalStorage();
    keep(tamper(fast, (older) => older[version]--));
    expect(bestSeconds(slow)).toBeUndefined();
    expect(new BestRuns().findGhost(slow.plan).finishSeconds).toEqual(fast.finishSeconds);
    keep(slow);
    expect(new BestRuns().findGhost(slow.plan).finishSeconds).toEqual(slow.finishSeconds);
    expect(items.size).toBe(2);
  },
);

test('each class and mirror has its own ghost, and none makes room for another', () => {
  const items = stubLocalStorage();
  const runs = [true, false].flatMap((mirror) =>
    SPEED_CLASSES.flatMap((speedClass) =>
      [1, 2, 3, 4].map((laps) =>
        tamper(slow, ({ plan }) => {
          const track = mirror ? mirrorTrack(plan.track) : plan.track;
          Object.assign(plan, { track, speedClass, mirror, options: { laps } });
        }),
      ),
    ),
  );
  for (const run of runs) {
    expect(new BestRuns().findGhost(run.plan)).toBeUndefined();
    keep(run);
  }
  expect(items.size).toBe(runs.length);
  for (const { plan } of runs) expect(new BestRuns().find(plan).plan).toEqual(plan);
});

test('a ghost of older handling outlasts a small change to its track, and is listed after a large one', () => {
  stubLocalStorage({ 'whirlkart.ghost.ring.1': JSON.stringify(asReleased(fast)) });
  const moved = (change) =>
    tamper(slow, ({ plan }) => {
      plan.track.points = plan.track.points.map(({ position }) => ({
        position: change(position),
      }));
    }).plan;
  const runs = new BestRuns();
  for (const plan of [onEdit(0).plan, moved(([x, y, z]) => [x + 2, y, z])])
    expect(runs.findGhost(plan).finishSeconds).toEqual(fast.finishSeconds);
  for (const plan of [
    moved(([x, y, z]) => [x < 0 ? x * 3 : x, y, z]),
    moved(([x, y, z]) => [-x, y, -z]),
  ])
    expect([runs.findGhost(plan), runs.findEarlier(plan).length]).toEqual([undefined, 1]);
  for (const other of [{ speedClass: 'fast' }, { mirror: true }])
    expect(runs.findEarlier({ ...slow.plan, ...other })).toEqual([]);
});

test('a maker who keeps editing keeps the latest ghosts, and those of the release and other tracks', () => {
  vi.useFakeTimers();
  const items = stubLocalStorage({ 'whirlkart.ghost.ring.1': JSON.stringify(asReleased(slow)) });
  const elsewhere = tamper(slow, ({ plan }) => (plan.track.id = 'ring-2'));
  keep(elsewhere);
  const edits = Array.from({ length: EARLIER_GHOST_LIMITS.count + 3 }, (_, edit) => onEdit(edit));
  for (const edit of edits) {
    vi.advanceTimersByTime(1000);
    keep(edit);
  }
  expect(edits.map((edit) => !!bestSeconds(edit))).toEqual(edits.map((_, index) => index >= 2));
  expect([isListed(slow), bestSeconds(elsewhere)]).toEqual([true, slow.finishSeconds[0]]);

  const latest = [...items.keys()].at(-1);
  items.set(latest, items.get(latest).padEnd(EARLIER_GHOST_LIMITS.characters));
  keep(onEdit(50));
  expect(edits.filter(bestSeconds)).toEqual([edits.at(-1)]);
});

test('a damaged ghost is replaced, and one from a newer release is left alone', () => {
  const items = stubLocalStorage();
  keep(slow);
  const [key] = items.keys();
  const newerFile = Buffer.from(encodeReplay(slow)).fill(99, 8, 9);
  const newerTrack = Buffer.from(
    encodeReplay(tamper(slow, ({ plan }) => (plan.track.version = 99))),
  );
  for (const newer of [
    { version: 99 },
    ...[newerFile, newerTrack].map((file) => ({ version: 1, replay: file.toString('base64') })),
  ]) {
    items.set(key, JSON.stringify(newer));
    expect(keep(fast)).toBe(false);
    expect(JSON.parse(items.get(key))).toEqual(newer);
  }
  items.set(key, '{"vers');
  expect(keep(fast)).toBe(true);
});

function exportOf(...replays) {
  stubLocalStorage();
  for (const replay of replays) keep(replay);
  return new BestRuns().exportAll();
}

test('an import keeps the faster of two runs, and adds those on other courses', () => {
  const [fastFile, slowFile] = [exportOf(fast, onEdit(0)), exportOf(slow)];
  expect(new BestRuns().importAll(fastFile)).toEqual(['added', 'added']);
  expect(new BestRuns().importAll(slowFile)).toEqual(['slower']);
  expect(new BestRuns().importAll(fastFile)).toEqual(['slower', 'slower']);
  expect(new BestRuns().exportAll()).toEqual(fastFile);
});

test('the ghosts of the first release travel whole, and displace no run on another course', () => {
  const released = JSON.parse(readFileSync('test/fixtures/release-1/local-storage.json', 'utf8'));
  stubLocalStorage(released);
  const file = new BestRuns().exportAll();
  const items = stubLocalStorage();
  expect(new BestRuns().importAll(file)).toEqual(['added', 'added']);
  expect([...items]).toEqual(Object.entries(released).filter(([key]) => key.includes('.ghost.')));

  const [edited, plain] = [onEdit(0), slow].map(asReleased);
  stubLocalStorage({ 'whirlkart.ghost.ring.1': JSON.stringify(plain) });
  expect(new BestRuns().importAll({ 'ring.1': edited })).toEqual(['added']);
  expect(new BestRuns().findEarlier(slow.plan).map((run) => run.finishSeconds)).toEqual(
    [fast, slow].map((run) => run.finishSeconds),
  );
});

test('a file cannot choose a key, or store what is not a finished run', () => {
  const [[name, ghost]] = Object.entries(exportOf(slow));
  const unfinished = tamper(slow, (run) => (run.finishSeconds = [null]));
  const replay = Buffer.from(encodeReplay(unfinished)).toString('base64');
  const items = stubLocalStorage({ 'whirlkart.profile': 'mine' });
  const file = {
    '../whirlkart.profile': ghost,
    a: null,
    b: { version: 99 },
    c: { ...ghost, replay },
  };
  expect(new BestRuns().importAll(file)).toEqual(['added', ...Array(3).fill('unreadable')]);
  expect([...items.keys()]).toEqual(['whirlkart.profile', `whirlkart.ghost.${name}`]);
});

test('with no room, an imported ghost can be raced and exported, and the stored one stays', () => {
  const file = exportOf(fast);
  exportOf(slow);
  const full = vi.spyOn(localStorage, 'setItem').mockImplementation(() => {
    throw new Error('full');
  });
  const tab = new BestRuns();
  expect(tab.importAll(file)).toEqual(['unstored']);
  expect([tab.find(fast.plan).finishSeconds, tab.exportAll()]).toEqual([fast.finishSeconds, file]);
  expect(bestSeconds(slow)).toBe(slow.finishSeconds[0]);
  full.mockRestore();
  expect(tab.importAll(file)).toEqual(['added']);
  expect(bestSeconds(slow)).toBe(fast.finishSeconds[0]);
});
