import { expect, test } from 'vitest';
import { parseTimeline } from '../../kit/cutscene/index.ts';
import { Scene } from './scene.tsx';

function textOf(node) {
  if (Array.isArray(node)) return node.map(textOf).join('');
  return node?.props ? textOf(node.props.children) : node || '';
}

test('a spoken subtitle has its names filled in', () => {
  const timeline = parseTimeline({
    format: 'whirlkart-cutscene',
    version: 1,
    id: 'podium',
    frames: 60,
    subtitles: [{ frame: 0, frames: 60, speaker: '{first}', text: 'I love {track}!' }],
  });
  const shown = Scene({
    scene: { kind: 'podium', timeline, seconds: 0, cast: { first: 0 } },
    track: { name: 'Dune Drop' },
    classChoice: { speedClass: 'normal', mirror: false },
    racers: [{ name: 'Pixel' }],
    player: { progress: { place: 1, finished: false } },
    device: { kind: 'touch' },
    settings: { captions: true },
  });
  expect(textOf(shown)).toContain('Pixel I love Dune Drop!');
});
