import { describe, expect, test } from 'vitest';
import { onlineRace } from '../../../test/support/network.ts';
import { distance } from '../../base/math/index.ts';
import { BOT_INPUT, hashRace } from '../race/index.ts';
import { MOST_PREDICTED_TICKS } from './index.ts';

const line = (roundTripMs, extra) => ({ roundTripMs, jitterMs: roundTripMs / 5, ...extra });
const median = (values) => values.toSorted((first, second) => first - second)[values.length >> 1];

/** Ends the race, and checks that every client has the server's last tick to the bit. */
function expectAgreement(net) {
  net.end();
  net.run(0.5);
  for (const { player } of net.clients) {
    expect(player.prediction.isOver).toBe(true);
    expect(hashRace(player.prediction.confirmed)).toBe(hashRace(net.authority.race));
  }
}

/** The inputs that the server settles for a kart from now on. */
function watchInputs({ authority }, kart) {
  const inputs = [];
  const step = authority.step.bind(authority);
  authority.step = (isLast) => inputs.push(step(isLast).inputs[kart]);
  return inputs;
}

describe('a whole race on lines of 20, 150 and 400 ms', () => {
  const net = onlineRace([line(20), line(150, { frameRate: 144 }), line(400, { frameRate: 20 })], {
    bots: 3,
    laps: 1,
  });
  const wrongItems = [];
  const earlyFinishes = [];
  const rolled = new Map();
  net.run(60, () => {
    for (const { index, gear } of net.authority.race.karts)
      if (gear.rollTicks > 0) rolled.set(index, gear.item);
    for (const [kart, { player }] of net.clients.entries()) {
      const { race, confirmed } = player.prediction;
      const { item, rollTicks } = race.karts[kart].gear;
      if (item >= 0 && rollTicks === 0 && item !== rolled.get(kart)) wrongItems.push(item);
      const last = player.events.at(-1);
      if (last?.type === 'finish' && !confirmed.karts[last.kart].progress.finished)
        earlyFinishes.push(last);
    }
  });

  test('each client leads by as much as its line needs, and its inputs come in time', () => {
    const leads = net.clients.map(({ player }) => median(player.leadTicks));
    for (const [index, ticks] of [20 * 0.06, 150 * 0.06, 400 * 0.06].entries()) {
      expect(leads[index]).toBeGreaterThan(ticks);
      expect(leads[index]).toBeLessThan(ticks + 10);
    }
    for (const { player } of net.clients)
      expect(player.inputs.missed / player.inputs.made).toBeLessThan(0.02);
  });

  test('no event comes twice, and a finish only once it is confirmed', () => {
    for (const { player } of net.clients) {
      const repeats = player.events.filter(({ id, tick }, at, all) =>
        all.slice(0, at).some((earlier) => earlier.id === id && Math.abs(earlier.tick - tick) < 60),
      );
      expect(repeats).toEqual([]);
      expect(player.events.filter(({ type }) => type === 'finish')).toHaveLength(6);
    }
    expect(earlyFinishes).toEqual([]);
  });

  test('a roulette never stops on a guess', () => {
    expect(rolled.size).toBeGreaterThan(2);
    expect(wrongItems).toEqual([]);
  });

  test('all agree with the server, with no snapshot', () => {
    expectAgreement(net);
    expect(net.clients.map(({ snapshots }) => snapshots)).toEqual([0, 0, 0]);
  });
});

test.each([0, 300])('at %i ms, an input moves the kart on the very next tick', (roundTripMs) => {
  const net = onlineRace([line(roundTripMs)]);
  net.run(6);
  const { prediction } = net.clients[0].player;
  const { tick } = prediction.race;
  while (prediction.race.tick === tick) prediction.advance(0.001, () => 0x7f);
  expect(prediction.race.karts[0].input).toMatchObject({ steer: 1, throttle: 0 });
});

test("item rolls take the server's entropy, which is sent only for their ticks", () => {
  const net = onlineRace([line(100)], { bots: 7 });
  const entropies = [];
  const step = net.authority.step.bind(net.authority);
  net.authority.step = () => entropies.push(step().entropy);
  net.run(25);
  const rolls = entropies.filter((entropy) => entropy !== undefined);
  expect(rolls.length).toBeGreaterThan(3);
  expect(rolls.length).toBeLessThan(25);
  expect(net.clients[0].player.prediction.figures.desyncs).toBe(0);
});

test('a frozen line holds up nobody else; its client waits at the cap, and then catches up', () => {
  const net = onlineRace([line(100), line(100)]);
  const [frozen, other] = net.clients.map(({ player }) => player.prediction);
  net.run(6);
  const inputs = watchInputs(net, 0);
  const before = other.race.tick;
  net.clients[0].line.isFrozen = true;
  net.run(1);
  expect(new Set(inputs.slice(10)).size).toBe(1);
  expect(inputs.at(-1)).not.toBe(BOT_INPUT);
  expect(other.race.tick - before).toBeCloseTo(60, -1);
  expect(frozen.figures).toMatchObject({ leadTicks: MOST_PREDICTED_TICKS, isWaiting: true });
  net.clients[0].line.isFrozen = false;
  net.run(0.5);
  expect(Math.abs(frozen.race.tick - other.race.tick)).toBeLessThan(6);
  expectAgreement(net);
});

test('a client follows its line when that gets slower, and when it gets faster again', () => {
  const net = onlineRace([line(40)]);
  const [{ player, line: changing }] = net.clients;
  const missedOver = (seconds) => {
    const { missed } = player.inputs;
    net.run(seconds);
    return player.inputs.missed - missed;
  };
  net.run(5);
  changing.roundTripMs = 300;
  expect(missedOver(4)).toBeGreaterThan(0);
  expect(missedOver(2)).toBe(0);
  changing.roundTripMs = 40;
  net.run(9);
  expect(player.leadTicks.at(-1)).toBeLessThan(10);
});

test.each([
  ['says so', true, 0.5],
  ['goes silent', false, 2],
])('a bot drives for a hidden page that %s, and hands the kart back', (_, saysSo, seconds) => {
  const net = onlineRace([line(80)]);
  const [client] = net.clients;
  net.run(5);
  const inputs = watchInputs(net, 0);
  client.line.isHidden = true;
  if (saysSo) client.player.prediction.handOverToBot();
  net.run(seconds);
  expect(inputs.at(-1)).toBe(BOT_INPUT);
  net.run(10);
  const heard = client.player.events.length;
  client.line.isHidden = false;
  net.run(0.4);
  expect(inputs.at(-1)).not.toBe(BOT_INPUT);
  // What happened while it was hidden is not played all at once.
  for (const { tick } of client.player.events.slice(heard))
    expect(tick).toBeGreaterThan(net.authority.race.tick - 60);
  expectAgreement(net);
});

test.each([8, 8.017])('a client that reloads at %f s takes its kart back from a snapshot', (at) => {
  const net = onlineRace([line(120), line(60)], { bots: 2 });
  net.run(at);
  net.reconnect(0);
  net.run(3);
  const { player, snapshots } = net.clients[0];
  expect([snapshots, player.prediction.figures.desyncs]).toEqual([1, 0]);
  expect(player.inputs.missed).toBeLessThan(40);
  expectAgreement(net);
});

test('a client that has gone astray notices, and is put right by one snapshot', () => {
  const net = onlineRace([line(100)], { bots: 1 });
  const [client] = net.clients;
  net.run(5);
  client.player.prediction.confirmed.karts[1].position.x += 0.001;
  net.run(3);
  expect([client.snapshots, client.player.prediction.figures.desyncs]).toEqual([1, 1]);
  expectAgreement(net);
});

test('a wrong guess fades out, and the kart never jumps', () => {
  const net = onlineRace([line(300), line(300), line(300)]);
  const { prediction } = net.clients[0].player;
  net.run(4);
  let [last, longestMetres, correctedMetres] = [{ ...prediction.poses[1].position }, 0, 0];
  net.run(15, () => {
    longestMetres = Math.max(longestMetres, distance(last, prediction.poses[1].position));
    correctedMetres = Math.max(correctedMetres, prediction.figures.correctedMetres[1]);
    last = { ...prediction.poses[1].position };
  });
  expect(correctedMetres).toBeGreaterThan(0.05);
  // A frame of top speed with a boost, and the most that a correction adds.
  expect(longestMetres).toBeLessThan(45 / 60 + 0.25);
});
