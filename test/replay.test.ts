import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distance, dot, length } from '../src/base/math/index.ts';
import { InputError } from '../src/base/text/index.ts';
import { drawRivals } from '../src/game/content/index.ts';
import { readDrawnRace } from '../src/game/play/index.ts';
import {
  activeBoost,
  CLASS_SCALES,
  finishSeconds,
  HANDLING_VERSION,
  hashRace,
  INPUT_BITS,
} from '../src/game/race/index.ts';
import { seal, unseal } from '../src/game/replay/envelope.ts';
import { eventSchema } from '../src/game/replay/events.ts';
import {
  decodeReplay,
  encodeReplay,
  PosePlayer,
  SimulatingPlayer,
  verifyReplay,
} from '../src/game/replay/index.ts';
import { poseAt } from '../src/game/replay/motion.ts';
import { BODY_COLUMNS, mapColumns } from '../src/game/replay/strips.ts';
import { buildTrack, mirrorTrack } from '../src/game/track/index.ts';
import { createPose } from '../src/kit/camera/index.ts';
import { ROOT, scratchFolder, whirlkart } from './support/processes.ts';
import { builtIn, content, driveRace, tamper } from './support/replays.ts';

const folder = scratchFolder();
const { replay, race, track } = driveRace({
  track: builtIn.tracks[0],
  racers: drawRivals(content, 3, 1),
  items: content.items,
  alter: (tick, { tick: now }) => (now % 500 === 0 ? { ...tick, entropy: -7919 * now } : tick),
});
const bytes = encodeReplay(replay);

function preparedReel() {
  const reel = new SimulatingPlayer(decodeReplay(bytes), track);
  while (!reel.prepare());
  return reel;
}

describe('the file', () => {
  test('gives back all that went in', () => {
    const plain = (value) =>
      JSON.parse(
        JSON.stringify(value, (_, part) =>
          ArrayBuffer.isView(part) || part instanceof Map ? [...part] : part,
        ),
      );
    expect(replay.hazards.length).toBeGreaterThan(0);
    expect(plain(decodeReplay(bytes))).toEqual(plain(replay));
    expect(verifyReplay(decodeReplay(bytes), track)).toEqual({ valid: true, hash: hashRace(race) });
  });

  const edited = (at, ...values) => {
    const copy = bytes.slice();
    copy.set(values, at);
    return copy;
  };
  test.each([
    ['empty', new Uint8Array(), 'is empty'],
    ['of another kind', Buffer.from('{"format": "whirlkart-track"}'), 'not a replay'],
    ['sent as text', Buffer.from(Buffer.from(bytes).toString('utf8')), 'as text'],
    ['cut short', bytes.subarray(0, -1), 'checksum'],
    ['changed by one bit', edited(900, bytes[900] ^ 1), 'checksum'],
    ['newer', edited(8, 4), 'version 4 is newer'],
  ])('is refused when %s', (_, file, cause) => {
    expect(() => decodeReplay(file)).toThrow(cause);
  });

  test.each([
    ['bytes', 'the replay is over the limit'],
    ['unpackedBytes', 'unpacks to over the limit'],
    ['ticks', 'lasts over the limit'],
  ])('is refused past the limit on %s', (limit, cause) => {
    const limits = { bytes: 1e7, unpackedBytes: 1e7, ticks: 1e5, [limit]: 1000 };
    expect(() => decodeReplay(bytes, limits)).toThrow(cause);
  });

  test('with a fuzzed body and a good checksum is refused, or is safe to show', () => {
    const { replay: small, track: ring } = driveRace({ items: content.items });
    const { body } = unseal(encodeReplay(small));
    const outcomes = { refused: 0, shown: 0 };
    const edit = fc.tuple(fc.nat(body.length - 1), fc.nat(255));
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
        const fuzzed = body.slice();
        for (const [at, byte] of edits) fuzzed[at] = byte;
        let reel;
        try {
          reel = new PosePlayer(decodeReplay(seal(fuzzed)), ring);
        } catch (error) {
          outcomes.refused++;
          return error instanceof InputError;
        }
        outcomes.shown++;
        for (let tick = 0; tick < small.ticks + 100; tick += 99.5) {
          reel.show(tick);
          const [{ position, velocity, forward, up }] = reel.poses;
          expect(length(position) + length(velocity)).toBeLessThan(Infinity);
          expect(length(forward) * length(up) - dot(forward, up)).toBeCloseTo(1);
        }
        return true;
      }),
      { seed: 6, numRuns: 200, unbiased: true },
    );
    expect(Math.min(outcomes.refused, outcomes.shown)).toBeGreaterThan(10);
  });
});

test.each([
  ['inputs', (copy) => copy.inputs[0].fill(0x17f, 600, 630), 'kart 1 part from its inputs'],
  ['entropy', (copy) => copy.entropy.clear(), 'altered'],
  ['poses', (copy) => copy.karts[2].x[100]++, 'kart 3 part from its inputs and tuning 10.0 s'],
  ['times', (copy) => (copy.lapEndSeconds[0][0] -= 0.001), 'lap times'],
  ['tuning', (copy) => copy.plan.racers[1].kart.topSpeedMph++, 'inputs and tuning'],
  ['hazards', (copy) => copy.hazards.pop(), 'items or events'],
  ['events', (copy) => copy.events.pop(), 'items or events'],
  ['names', (copy) => (copy.plan.racers[0].name = 'Me'), 'claims the hash'],
  ['hash', (copy) => (copy.hash = '00000000'), 'claims the hash 00000000'],
  ['finish', (copy) => (copy.finishSeconds[0] -= 0.001), 'finishing times'],
  ['handling', (copy) => copy.handling++, 'watched but not verified'],
  [
    'mode version',
    (copy) => copy.modeVersion++,
    'newer "race" rules (version 2, and this release has 1)',
  ],
])('a replay with tampered %s is not valid', (_, change, reason) => {
  const verdict = verifyReplay(decodeReplay(encodeReplay(tamper(replay, change))), track);
  expect(verdict).toMatchObject({ valid: false, reason: expect.stringContaining(reason) });
});

describe('playing', () => {
  test('a seek arrives where playing does, and plays no events', () => {
    const [played, sought] = [preparedReel(), preparedReel()];
    let tick = 0;
    for (const stop of [0, 0.5, 240, 240.25, 1000.5, replay.ticks]) {
      for (; tick < stop; tick += 7.3) played.show(tick);
      played.show(stop);
      tick = stop;
      sought.show(stop > 500 ? 0 : replay.ticks);
      expect(sought.show(stop)).toEqual([]);
      expect([hashRace(sought.race), sought.poses]).toEqual([hashRace(played.race), played.poses]);
    }
    expect(hashRace(sought.race)).toBe(replay.hash);
  });

  test('the poses alone stay close to the race', () => {
    const [exact, posed] = [preparedReel(), new PosePlayer(decodeReplay(bytes), track)];
    const kinds = (events) => events.map(({ type, kart }) => [type, kart]);
    const hazards = (reel) => reel.race.hazards.filter(({ item }) => item >= 0).length;
    const errors = [];
    for (let tick = 0; tick < replay.ticks; tick += 1.5) {
      expect(kinds(posed.show(tick))).toEqual(kinds(exact.show(tick)));
      for (const [kart, pose] of exact.poses.entries())
        errors.push(distance(pose.position, posed.poses[kart].position));
      if (tick % 60 !== 0) continue;
      expect(posed.race.boxReturnTicks).toEqual(exact.race.boxReturnTicks);
      expect(hazards(posed)).toBe(hazards(exact));
    }
    errors.sort((first, second) => first - second);
    expect(errors[Math.floor(errors.length * 0.99)]).toBeLessThan(0.08);
    posed.show(replay.ticks);
    expect(posed.race.karts.map(finishSeconds)).toEqual(race.karts.map(finishSeconds));
  });
});

describe('the moves', () => {
  const itemsOf = (kind) => content.items.filter(({ effect }) => effect.kind === kind);
  /** A person asks for a trick all the time, holds each item behind, and lets it go while braking. */
  function showOff({ inputs: [own, ...others] }, { tick, karts: [{ gear, mode }] }) {
    const holds = gear.item >= 0 && gear.rollTicks === 0 && tick % 90 > 0;
    const item = holds ? INPUT_BITS.item : gear.isTrailing ? INPUT_BITS.brake : 0;
    const drift = mode === 'air' && tick % 2 ? INPUT_BITS.drift : 0;
    return { inputs: [own | item | drift, ...others] };
  }
  const races = ['trap', 'seeker'].map((kind) =>
    driveRace({
      track: mirrorTrack(builtIn.tracks[0]),
      racers: drawRivals(content, 6, 1),
      items: itemsOf(kind),
      speedClass: 'fast',
      mirror: true,
      alter: showOff,
    }),
  );

  test('keep their class, their mirror and their events in the file, which verifies', () => {
    const kinds = new Set();
    for (const raced of races) {
      const stored = decodeReplay(encodeReplay(raced.replay));
      expect(stored.plan).toMatchObject({ speedClass: 'fast', mirror: true });
      expect(verifyReplay(stored, buildTrack(stored.plan.track)).valid).toBe(true);
      for (const { type, kind } of stored.events) kinds.add(kind ? `${type} ${kind}` : type);
    }
    expect([...kinds]).toEqual(
      expect.arrayContaining(['trick', 'boost trick', 'boost slipstream', 'trail', 'targeted']),
    );
  });

  test('are shown from the poses alone', () => {
    const movesIn = ({ race: { karts, hazards } }) => ({
      boosts: karts.map((kart) => activeBoost(kart)?.kind ?? 0),
      tricks: karts.map(({ trick }) => trick.ticks),
      leaders: karts.map(({ slipstream }) => slipstream.leader + 1),
      shares: karts.map(({ slipstream }) => Math.round(slipstream.share * 50)),
      trails: karts.map(({ gear }) => gear.isTrailing),
      targets: hazards.flatMap(({ item, target }) => (item < 0 ? [] : target + 1)).sort(),
      throws: hazards.flatMap(({ item, airTicks }) => (item < 0 ? [] : airTicks)).sort(),
    });
    const seen = new Set();
    for (const raced of races) {
      const stored = decodeReplay(encodeReplay(raced.replay));
      const exact = new SimulatingPlayer(stored, raced.track);
      while (!exact.prepare());
      const posed = new PosePlayer({ ...stored, inputs: [] }, raced.track);
      for (let tick = 0; tick < stored.ticks; tick += 6) {
        for (const reel of [exact, posed]) reel.show(tick);
        const moves = movesIn(posed);
        expect(moves).toEqual(movesIn(exact));
        for (const name in moves) if (moves[name].some(Boolean)) seen.add(name);
      }
    }
    expect(seen.size).toBe(7);
  });

  test('are drawn from the poses as they were in the race, stunt for stunt', () => {
    const [{ replay: recorded, track: itsTrack }] = races;
    const stored = decodeReplay(encodeReplay(recorded));
    const exact = new SimulatingPlayer(stored, itsTrack);
    while (!exact.prepare());
    const [inRace, fromPoses] = [exact, new PosePlayer(stored, itsTrack)].map((reel) => {
      const drawn = [];
      for (let tick = 0; tick < stored.ticks; tick += 6) {
        reel.show(tick);
        const { karts } = readDrawnRace({
          ...reel,
          race: reel.race,
          track: itsTrack,
          tickShare: 1,
        });
        for (const [index, { stunt, trailed }] of karts.entries())
          if (stunt || trailed) drawn.push([tick, index, stunt, trailed?.id].join());
      }
      return drawn;
    });
    expect(fromPoses).toEqual(inRace);
    expect(inRace.join()).toMatch(/roll|flip|spin/);
  });

  test('every kind of event that the simulation counts can be stored', () => {
    const stored = eventSchema.options.map(({ shape }) => shape.type.value);
    expect(stored.sort()).toEqual(Object.keys(race.karts[0].eventCounts).sort());
  });

  test('the fastest shot that a mod can have, in the fastest class, is not taken for a rescue', () => {
    const metresPerTick = (100 * CLASS_SCALES.fast.speed) / 60;
    const columns = mapColumns(BODY_COLUMNS, () => [0, 0]);
    columns.x[1] = metresPerTick * 6 * 100;
    const pose = poseAt(createPose(), { columns, firstSample: 0, lastTick: 6 }, 3);
    expect(pose.position.x).toBeCloseTo(metresPerTick * 3);
  });
});

test('the replay of version 2 is in the normal class, and is shown with none of the later moves', () => {
  const stored = decodeReplay(readFileSync(join(ROOT, 'test/fixtures/replay-2.wkreplay')));
  expect(stored.plan).toMatchObject({ mode: 'race', speedClass: 'normal', mirror: false });
  expect(decodeReplay(encodeReplay(stored))).toEqual(stored);
  const reel = new PosePlayer(stored, buildTrack(stored.plan.track));
  const seen = new Set();
  for (let tick = 0; tick < stored.ticks + 30; tick += 30) {
    reel.show(tick);
    for (const { trick, slipstream, gear } of reel.race.karts)
      seen.add(`kart ${[trick.ticks, slipstream.leader, slipstream.share, gear.isTrailing]}`);
    for (const { item, target, airTicks } of reel.race.hazards)
      if (item >= 0) seen.add(`hazard ${[target, airTicks]}`);
  }
  expect([...seen]).toEqual(['kart 0,-1,0,false', 'hazard -1,0']);
  const times = reel.race.karts.map((kart) => finishSeconds(kart).toFixed(4));
  expect(times).toEqual(['41.9239', '40.8562', '39.1892']);
});

describe('the replay of version 1', () => {
  const stored = decodeReplay(readFileSync(join(ROOT, 'test/fixtures/replay-1.wkreplay')));
  const itsTrack = buildTrack(stored.plan.track);

  test('is shown from its poses alone', () => {
    const reel = new PosePlayer({ ...stored, inputs: [], entropy: new Map() }, itsTrack);
    const round = ({ x, y, z }) => [x, y, z].map((metres) => Math.round(metres * 10) / 10);
    const events = [];
    let mostHazards = 0;
    for (let tick = 0; tick < stored.ticks + 30; tick += 30) {
      events.push(...reel.show(tick));
      mostHazards = Math.max(mostHazards, reel.race.hazards.filter(({ item }) => item >= 0).length);
    }
    const results = reel.race.karts.map((kart) => [
      kart.name,
      kart.progress.place,
      finishSeconds(kart).toFixed(3),
    ]);
    reel.show(1503);
    expect([results, round(reel.poses[1].position), events.length, mostHazards]).toEqual([
      [
        ['Cinder', 3, '47.283'],
        ['Vesper', 2, '47.178'],
        ['Puddle', 1, '45.798'],
      ],
      [-410.4, 4.6, 103.3],
      163,
      1,
    ]);
  });

  test('is not verified, since its handling has gone', () => {
    expect(verifyReplay(stored, itsTrack)).toEqual({
      valid: false,
      hash: null,
      reason: `the replay was raced under older handling (version 1, and this release has ${HANDLING_VERSION}), so it can be watched but not verified`,
    });
  });
});

describe('the commands', () => {
  const file = join(folder, 'race.wkreplay');
  const flags = ['--bots', '2', '--laps', '1', '--no-drift', '--json'];

  test('verify gives the hash of the recorded race', () => {
    const trackFile = join(ROOT, 'test/fixtures/track-1.json');
    const raced = whirlkart('race', '--track', trackFile, ...flags, '--record', file);
    const { status, stdout } = whirlkart('replay', 'verify', file, '--json');
    const { hash } = JSON.parse(raced.stdout);
    expect([status, JSON.parse(stdout)]).toEqual([0, { valid: true, hash }]);
  });

  test('verify refuses a tampered replay with its reason', () => {
    writeFileSync(file, encodeReplay({ ...replay, hash: '12345678' }));
    const { status, stdout, stderr } = whirlkart('replay', 'verify', file, '--json');
    const verdict = JSON.parse(stdout);
    expect([status, verdict.valid, verdict.hash]).toEqual([1, false, replay.hash]);
    expect(stderr).toBe(`whirlkart: ${file}: ${verdict.reason}\n`);
  });
});
