// Imports a test's model as a driver, and reads the result.
import { expect } from 'vitest';
import { importModel } from '../../src/kit/anim/import/index.ts';
import { readTemplate } from '../../src/kit/anim/node/index.ts';

export const template = readTemplate('driver');
export const bring = (document, choices = {}) =>
  importModel(document, { id: 'test', kind: 'driver', template, ...choices });
export const near = (point) => point.map((value) => expect.closeTo(value, 2));
export const said = ({ notes }, topic) =>
  notes.flatMap((note) => (note.topic === topic ? note.message : [])).join('\n');
