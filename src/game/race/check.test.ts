import { expect, test } from 'vitest';
import { buildTrack } from '../track/index.ts';
import { checkTrack } from './check.ts';

const points = Array.from({ length: 16 }, (_, index) => {
  const angle = (Math.PI * index) / 8;
  return { position: [100 * Math.cos(angle), 0, 100 * Math.sin(angle)] };
});
const check = (file) =>
  checkTrack(
    buildTrack({
      format: 'whirlkart-track',
      version: 1,
      id: 'ring',
      name: 'Ring',
      points,
      ...file,
    }),
  );
const leap = (atMetres, metres) => [
  { kind: 'ramp', atMetres, heightMetres: 0.3 },
  { kind: 'gap', fromMetres: atMetres, toMetres: atMetres + metres },
];
const lane = {
  name: 'Lane',
  fromMetres: 80,
  toMetres: 390,
  road: { widthMetres: 10 },
  points: [{ position: [-20, 0, 20] }],
};

test('a sound track with a branch passes', () => {
  expect(check({ branches: [lane] })).toEqual({ ok: true, lengthMetres: 628, problems: [] });
});

test('a jump that is too long is one error, at its place', () => {
  const { ok, problems } = check({ features: leap(200, 90) });
  expect(ok).toBe(false);
  expect(problems).toHaveLength(1);
  expect(problems[0].message).toMatch(/6 of 6 bots did not finish: they fell off/);
  expect(problems[0].atMetres).toBeGreaterThan(200);
  expect(problems[0].atMetres).toBeLessThan(290);
});

test('a fault on a branch alone is found, and the branch is named', () => {
  const { ok, problems } = check({ branches: [{ ...lane, features: leap(70, 80) }] });
  expect(ok).toBe(false);
  expect(problems[0].message).toMatch(/bots that took "Lane"/);
});
