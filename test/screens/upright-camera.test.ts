// @module-tag slow
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { readContent } from '../../src/cli/content.ts';
import { Session } from '../../src/client/screens/session.ts';
import { findMarkers } from '../../src/client/ui/hud/rivals.ts';
import { LocalRace } from '../../src/game/play/index.ts';
import { BOT_INPUT, createRace } from '../../src/game/race/index.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { createFrame, frameAt, stationAt } from '../../src/game/world/index.ts';
import { CameraDirector, createPose } from '../../src/kit/camera/index.ts';
import { CutscenePlayer } from '../../src/kit/cutscene/index.ts';
import { onScreen } from '../support/projection.ts';

const PHONES = [390 / 844, 320 / 568];
const NO_SCENES = { cutscenes: [], player: new CutscenePlayer(), isEnabled: () => false };
const { cutscenes, tracks: definitions } = readContent();
const tracks = definitions.map((definition) => buildTrack(definition));

const above = ({ position, up }, metres) =>
  new Vector3().copy(position).addScaledVector(up, metres);
const shareOf = (flags) => flags.filter(Boolean).length / flags.length;

/** Its nose, its tail and the top of its driver are all on the screen. */
const isWhole = (camera, aspect, pose) =>
  [
    above(pose, 1.8),
    ...[-1.1, 1.1].map((metres) => above(pose, 0.3).addScaledVector(pose.forward, metres)),
  ].every((point) => onScreen(camera, aspect, point).isShown);

function sessionOn(
  track,
  aspect,
  { karts = 1, kart = 0, otherPlayers = [], scenes = NO_SCENES } = {},
) {
  const race = createRace(track, { laps: 1, entrants: Array(karts).fill({ skill: 'hard' }) });
  const live = new LocalRace(race, track, kart, otherPlayers);
  live.skipCountdown(BOT_INPUT);
  return Object.assign(new Session({ plan: {}, live, kart, otherPlayers }, scenes), { aspect });
}

describe.each(PHONES)('at an aspect of %f', (aspect) => {
  test.each(tracks)('a lap of $id shows the kart, the road and the corner ahead', (track) => {
    const session = sessionOn(track, aspect);
    const [downs, acrosses, edges, corners] = [[], [], [], []];
    while (session.player.progress.metres < track.course.lengthMetres) {
      const { camera, poses } = session.advance(1 / 30);
      const kart = onScreen(camera, aspect, above(poses[0], 0.7));
      downs.push(kart.down);
      acrosses.push(kart.across);
      const { route, metres } = session.player.location;
      const road = track.course.routes[route];
      const isShown = (aheadMetres, leftMetres) =>
        onScreen(
          camera,
          aspect,
          frameAt(createFrame(), road, metres + aheadMetres, leftMetres).position,
        ).isShown;
      const { halfWidthMetres } = stationAt(road, metres + 20);
      edges.push(isShown(20, halfWidthMetres), isShown(20, -halfWidthMetres));
      corners.push(isShown(30, 0));
    }
    expect(shareOf(downs.map((down) => down > 0.6 && down < 0.655))).toBeGreaterThan(0.93);
    expect(Math.min(...downs)).toBeGreaterThan(0.58);
    expect(Math.max(...downs)).toBeLessThan(0.7);
    expect(Math.max(...acrosses.map((across) => Math.abs(across - 0.5)))).toBeLessThan(0.08);
    // The rest is the inside edge of a hairpin, or the road beyond a crest or up a loop.
    expect(shareOf(edges)).toBeGreaterThan(0.75);
    expect(shareOf(corners)).toBeGreaterThan(0.93);
  });

  test.each([
    ['looking back', { lookBack: true }, undefined],
    ['with a wall close behind', {}, (_origin, _direction, most) => Math.min(most, 4)],
  ])('the kart keeps its place %s', (_name, hints, raycast) => {
    const pose = createPose();
    const view = new CameraDirector({ raycast }).update(pose, 0, { ...hints, aspect });
    const { down } = onScreen(view, aspect, above(pose, 0.7));
    expect(down).toBeGreaterThan(0.6);
    expect(down).toBeLessThan(0.68);
  });

  test.each(['orbit', 'trackside'])('the %s shot holds the whole kart', (shot) => {
    const session = sessionOn(tracks[0], aspect);
    session.camera.play(shot, 0);
    for (let frame = 0; frame < 400; frame++) {
      const { camera, poses } = session.advance(1 / 30);
      expect(isWhole(camera, aspect, poses[0]), `frame ${frame}`).toBe(true);
    }
  });

  test('the finish holds the whole kart throughout, and the podium ends on all three', () => {
    const player = new CutscenePlayer();
    const scenes = { cutscenes, player, prepare: (timeline) => timeline, isEnabled: () => true };
    const session = sessionOn(tracks[0], aspect, { karts: 3, scenes });
    const wholes = { finish: [], podium: [] };
    while (!session.scenes.isOver) {
      const { camera, poses } = session.advance(0.1);
      const kind = session.scenes.scene?.kind;
      const shown = kind === 'podium' ? poses : [poses[0]];
      wholes[kind]?.push(shown.every((pose) => isWhole(camera, aspect, pose)));
    }
    expect(shareOf(wholes.finish)).toBe(1);
    expect(shareOf(wholes.podium.slice(-10))).toBe(1);
  });

  test("rivals' markers stand over their karts, and none is off the screen", () => {
    const session = sessionOn(tracks[0], aspect, { karts: 8, kart: 4 });
    const counts = { inView: 0, behind: 0 };
    for (let frame = 0; frame < 300; frame++) {
      const { race, poses, camera } = session.advance(0.1);
      const { inView, behind } = findMarkers(race, session.player, poses, camera);
      for (const { right } of [...inView, ...behind]) expect(Math.abs(right)).toBeLessThan(aspect);
      for (const { kart, right, up } of inView) {
        const { across, down } = onScreen(camera, aspect, above(poses[kart.index], 2.15));
        expect([right / aspect, up]).toEqual([
          expect.closeTo(across * 2 - 1),
          expect.closeTo(1 - down * 2),
        ]);
      }
      counts.inView += inView.length;
      counts.behind += behind.length;
    }
    expect(Math.min(counts.inView, counts.behind)).toBeGreaterThan(0);
  });
});

test('a square or wider picture has the camera that is given no aspect', () => {
  const { live } = sessionOn(tracks[0], 1);
  const aspects = [undefined, 1, 844 / 390];
  const directors = aspects.map(() => new CameraDirector());
  for (let frame = 0; frame < 300; frame++) {
    live.advance(1 / 30, () => BOT_INPUT);
    const [plain, ...others] = directors.map((director, index) => {
      if (frame % 60 === 59) director.play(['orbit', 'trackside', 'grid'][(frame % 7) % 3]);
      return { ...director.update(live.poses[0], 1 / 30, { aspect: aspects[index] }), aspect: 0 };
    });
    expect(others).toEqual([plain, plain]);
  }
});

test('the framing changes smoothly with the aspect', () => {
  const pose = createPose();
  const figuresAt = (aspect) => {
    const view = new CameraDirector().update(pose, 0, { aspect });
    return [
      onScreen(view, aspect, above(pose, 0.7)).down,
      view.fieldOfViewDegrees / 100,
      view.position.y / 10,
    ];
  };
  for (let aspect = 0.3; aspect < 1.2; aspect += 0.01) {
    const next = figuresAt(aspect + 0.01);
    for (const [index, figure] of figuresAt(aspect).entries())
      expect(Math.abs(figure - next[index])).toBeLessThan(0.008);
  }
});

test.each([
  [16 / 9, [1], 8 / 9],
  [0.46, [1], 0.92],
  [0.46, [1, 2], 0.46],
])('at %f, with other players %j, each pane is framed for %f', (aspect, otherPlayers, ofPane) => {
  const { panes } = sessionOn(tracks[0], aspect, { karts: 3, otherPlayers }).advance(0.1);
  for (const { camera } of panes) expect(camera.aspect).toBeCloseTo(ofPane);
});
