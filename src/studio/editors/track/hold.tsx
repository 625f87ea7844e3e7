// Dragging a place in the world: across the ground, or up and down by its arrow.
import type { VNode } from 'preact';
import type { ReadonlyVector } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import type { TrackFile } from '../../../game/track/index.ts';
import type { Pixel } from '../parts/gestures.ts';
import { type HandleProps, shifted } from './picking.ts';
import { tenths } from './shaping.ts';
import type { Selection } from './tools.ts';
import type { Grip } from './world/grips.ts';
import { groundAt } from './world/ground.ts';

const STALK_PIXELS = 46;
/** A thing that is further than this above the ground was lifted on purpose, and keeps its height. */
const ON_GROUND_METRES = 2;

export interface Hold {
  readonly pixel: Pixel;
  slide(down: PointerEvent): void;
  /** It is absent in a view from straight above. */
  readonly lift: ((down: PointerEvent) => void) | undefined;
}

/** Returns undefined for a grip that is behind the camera. */
export function holdOf(
  { file, built, projection, select, drag }: HandleProps,
  at: Selection,
  label: string,
  { place, hugsGround, move }: Grip,
): Hold | undefined {
  const pixel = projection.toScreen(place);
  if (!pixel) return undefined;
  const movedTo = (to: ReadonlyVector | undefined): TrackFile => {
    if (!to) throw new InputError('the pointer is above the horizon');
    const moved = structuredClone(file);
    move?.(moved, to);
    return moved;
  };
  const slide = (down: PointerEvent): void => {
    select(at);
    down.stopPropagation();
    if (!move) return;
    const sight = {
      origin: { ...place, y: place.y + ON_GROUND_METRES },
      direction: { x: 0, y: -1, z: 0 },
    };
    const under = hugsGround ? groundAt(built, sight) : undefined;
    const hugs = hugsGround && (!under || place.y - under.y < ON_GROUND_METRES);
    drag(down, label, at.kind, (by) => {
      const to = shifted(pixel, by);
      const ground = hugs ? groundAt(built, projection.rayThrough(to), place.y) : undefined;
      return movedTo(ground ?? projection.toPlane(to, place.y));
    });
  };
  const pixelsPerMetre =
    pixel[1] - (projection.toScreen({ ...place, y: place.y + 1 })?.[1] ?? pixel[1]);
  const lift = (down: PointerEvent): void =>
    drag(down, label, at.kind, ([, pixels]) =>
      movedTo({ ...place, y: tenths(place.y - pixels / pixelsPerMetre) }),
    );
  return { pixel, slide, lift: pixelsPerMetre > 0.05 ? lift : undefined };
}

export function Stalk({ hold: { lift } }: { hold: Hold }): VNode | null {
  if (!lift) return null;
  return (
    <path
      class="stalk"
      data-testid="stalk"
      d={`M-1.5 0v${16 - STALK_PIXELS}h-7l8.5-16 8.5 16h-7V0z`}
      onPointerDown={lift}
    />
  );
}
