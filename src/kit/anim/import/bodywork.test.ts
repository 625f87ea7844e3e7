import { expect, test } from 'vitest';
import {
  body,
  box,
  bring,
  modelOf,
  near,
  nodeNamed,
  tyres,
} from '../../../../test/support/cars.ts';

test.each([
  ['to its waist under a long roof', 2.7, 0.97],
  ['to its chin where its feet would come through the windscreen', 0.7, 0.74],
])('a driver sinks %s', (_, cabLength, seatHeight) => {
  const document = modelOf([body(), box([0.9, 0.3, cabLength], [0, 1.05, 0]), ...tyres()]);
  bring(document);
  expect(nodeNamed(document, 'seat').getTranslation()).toEqual(near([0, seatHeight, -0.15]));
});
