import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cameraAt, parseTimeline, propertyAt, subtitlesAt } from './index.ts';

const HEAD = { format: 'whirlkart-cutscene', version: 1, id: 'scene', frames: 120 };
const timelineOf = (fields) => parseTimeline({ ...HEAD, ...fields });

describe('the format', () => {
  test('a file of version 1 opens whole, and opens again as an object', () => {
    const bytes = readFileSync(new URL('../../../test/fixtures/cutscene-1.json', import.meta.url));
    const timeline = parseTimeline(bytes);
    expect(timeline).toEqual(JSON.parse(bytes.toString()));
    expect(parseTimeline(timeline)).toEqual(timeline);
  });

  test("what `fetch` gives as an ArrayBuffer is a file's bytes", () => {
    const { buffer } = new TextEncoder().encode(JSON.stringify(HEAD));
    expect(parseTimeline(buffer).id).toBe('scene');
  });

  test('fills in defaults and sorts tracks, leaving what it was given alone', () => {
    const clips = [9, 3].map((frame) => ({ frame, sound: 'hit' }));
    const timeline = timelineOf({ clips });
    expect(timeline).toMatchObject({ framesPerSecond: 60, cues: [], dilation: [] });
    expect(timeline.clips[0]).toMatchObject({ frame: 3, speed: 1, loop: false, stretched: true });
    expect(clips[0]).toEqual({ frame: 9, sound: 'hit' });
  });

  test.each([
    ['"cues": [{ "frame": 121, "name": "a" }]', 'cues[0].frame is 121: the cutscene ends at frame'],
    ['"cues": [{ "frame": "1", "name": "a" }]', 'give a number, without quotes'],
    ['"cues": [{ "frame": 1 }]', 'cues[0].name is missing'],
    ['"cue": []', 'unknown key "cue"'],
    ['"dilation": [{ "frame": 1, "value": 0.1 }]', 'give at least 0.25'],
    ['"properties": [{ "frame": 1, "name": "TimelineTimeDilation", "value": 2 }]', '"dilation"'],
    ['"clips": [{ "frame": 1 "sound": "a" }]', 'not valid JSON'],
    [`"ambience": [${'{ "sound": "a" },'.repeat(257)}]`, 'at most 256 entries'],
  ])('refuses fault %# with its line', (line, message) => {
    const text = `${JSON.stringify(HEAD).slice(0, -1)},\n// A remark\n${line}\n}`;
    expect(() => parseTimeline(text)).toThrow(
      expect.objectContaining({ line: 3, message: expect.stringContaining(message) }),
    );
  });

  test('names a newer version and another kind of file', () => {
    expect(() => parseTimeline(JSON.stringify({ ...HEAD, version: 2 }))).toThrow('update');
    expect(() => parseTimeline('RIFF')).toThrow('this is not a cutscene');
  });
});

describe('sampling', () => {
  test.each([
    ['linear', 2.5],
    ['smooth', 1.5625],
    ['hold', 0],
  ])('a %s property a quarter of the way is %s, and holds outside its keys', (ease, value) => {
    const timeline = timelineOf({
      properties: [
        { frame: 30, name: 'fade', value: 0, ease },
        { frame: 40, name: 'other', value: 99 },
        { frame: 90, name: 'fade', value: 10 },
      ],
    });
    const values = [0, 0.75, 1.5, 2].map((seconds) => propertyAt(timeline, 'fade', seconds));
    expect(values).toEqual([0, expect.closeTo(value), 10, 10]);
    expect(propertyAt(timeline, 'absent', 1)).toBeUndefined();
  });

  test('a subtitle shows on exactly its frames, whatever the rounding', () => {
    const subtitles = Array.from({ length: 120 }, (_, frame) => ({ frame, frames: 1, text: '' }));
    const timeline = timelineOf({ framesPerSecond: 29.97, subtitles });
    expect(subtitles.flatMap(({ frame }) => subtitlesAt(timeline, frame / 29.97))).toEqual(
      subtitles,
    );
  });

  const framing = (x, fieldOfViewDegrees = 50) => ({
    position: [x, 0, 0],
    target: [x, 0, 1],
    fieldOfViewDegrees,
  });

  test('a shot moves until the next, which cuts or blends', () => {
    const timeline = timelineOf({
      shots: [
        { frame: 20, from: framing(0, 40), to: framing(10, 60) },
        { frame: 40, from: framing(100) },
        { frame: 60, from: framing(200), blendFrames: 30 },
      ],
    });
    const at = (frame) => cameraAt(timeline, frame / 60);
    expect([19, 30, 40, 60, 75, 90].map((frame) => at(frame)?.position.x)).toEqual([
      undefined,
      ...[5, 100, 100, 150, 200].map((x) => expect.closeTo(x)),
    ]);
    expect(at(30).fieldOfViewDegrees).toBeCloseTo(50);
  });

  test('a shot straight down has ahead at its top', () => {
    const from = { position: [0, 50, 0], target: [0, 0, 0] };
    expect(cameraAt(timelineOf({ shots: [{ frame: 0, from }] }), 0).up).toEqual({
      x: 0,
      y: 0,
      z: 1,
    });
  });

  test("a shot's anchor carries its points and its up", () => {
    const timeline = timelineOf({ shots: [{ frame: 0, anchor: 'wall', from: framing(2) }] });
    const place = ({ x, y, z }, anchor) => anchor === 'wall' && { x: 10 + y, y: -x, z };
    expect(cameraAt(timeline, 0, place)).toMatchObject({
      position: { x: 10, y: -2, z: 0 },
      target: { x: 10, y: -2, z: 1 },
      up: { x: 1, y: 0, z: 0 },
    });
  });
});
