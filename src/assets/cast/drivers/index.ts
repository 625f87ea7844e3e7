import type { Document } from '@gltf-transform/core';
import { bramble } from './bramble.ts';
import { cinder } from './cinder.ts';
import { dabble } from './dabble.ts';
import { fennel } from './fennel.ts';
import { juniper } from './juniper.ts';
import { pixel } from './pixel.ts';
import { puddle } from './puddle.ts';
import { sprocket } from './sprocket.ts';
import { truffle } from './truffle.ts';
import { vesper } from './vesper.ts';

/** By their ids in the roster. */
export const DRIVERS: Readonly<Record<string, () => Document>> = {
  juniper,
  bramble,
  fennel,
  puddle,
  sprocket,
  vesper,
  dabble,
  truffle,
  cinder,
  pixel,
};
