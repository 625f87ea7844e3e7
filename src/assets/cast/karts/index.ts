import type { Document } from '@gltf-transform/core';
import { anvil } from './anvil.ts';
import { bluebottle } from './bluebottle.ts';
import { boiler } from './boiler.ts';
import { coracle } from './coracle.ts';
import { dodgem } from './dodgem.ts';
import { firecracker } from './firecracker.ts';
import { gnat } from './gnat.ts';
import { haywain } from './haywain.ts';
import { longTom } from './long-tom.ts';
import { marigold } from './marigold.ts';
import { marlin } from './marlin.ts';
import { meteor } from './meteor.ts';
import { milkFloat } from './milk-float.ts';
import { mudlark } from './mudlark.ts';
import { pippin } from './pippin.ts';
import { sparkler } from './sparkler.ts';
import { swift } from './swift.ts';
import { teacup } from './teacup.ts';
import { thimble } from './thimble.ts';
import { tumbleweed } from './tumbleweed.ts';

/** By the ids of the roster. */
export const KARTS: Record<string, () => Document> = {
  pippin,
  gnat,
  'long-tom': longTom,
  anvil,
  teacup,
  marigold,
  mudlark,
  sparkler,
  haywain,
  coracle,
  swift,
  firecracker,
  meteor,
  'milk-float': milkFloat,
  dodgem,
  bluebottle,
  tumbleweed,
  marlin,
  boiler,
  thimble,
};
