import { Group, type ShaderMaterial, Vector3 } from 'three';
import { createRandom, FULL_TURN, nextRandom, randomBetween } from '../../../base/math/index.ts';
import { type EffectPart, SPRITES } from '../../../game/content/index.ts';
import type { Materials } from '../render/materials.ts';
import type { Anchor } from './anchor.ts';
import type { EffectInstance } from './effect-instance.ts';
import type { EffectTarget } from './effect-target.ts';
import { multiply, pack, writeColours } from './paint.ts';
import { Pool } from './pool.ts';
import { SPRITE_ATTRIBUTES, spriteMaterials } from './sprite-material.ts';

const CAPACITY = { matt: 1280, glowing: 1280, sprites: 256 };
/** Where each attribute starts in a quad's data. */
const [BIRTH, CARRIED, THROWN, FALL, PLANE, PAINT, SIZE, LOOK, GROUND, END] = Array.from(
  { length: SPRITE_ATTRIBUTES.length + 1 },
  (_, index) => index * 4,
);

const [point, thrown, scratch] = [new Vector3(), new Vector3(), new Vector3()];
const chance = [0, 0, 0];

/** Returns the factor by which a part's size pulses. Karts and sockets pulse out of step. */
export function pulseOf(
  part: EffectPart<'sprite' | 'shape'>,
  instance: EffectInstance,
  socket: number,
): number {
  const turns =
    instance.ageSeconds * part.pulsesPerSecond + instance.target.kart * 0.37 + socket * 0.41;
  return 1 + Math.sin(turns * FULL_TURN) * part.pulseShare;
}

/** Draws particles, which fly free once emitted, and sprites, which stay on a socket. */
export class Particles extends Group {
  /** The middle of the kart that smoke must not hide. */
  readonly watched = new Vector3();
  /** Matt and glowing particles have separate pools, so that smoke is never drawn over sparks. */
  readonly #matt: Pool;
  readonly #glowing: Pool;
  readonly #sprites: Pool;
  readonly #anchor: Anchor;
  readonly #clock: { value: number };
  readonly #random = createRandom(1);
  #frameSeconds = 0;
  /** More particles in a frame than the pools hold would only overwrite each other. */
  #particlesLeft = 0;

  constructor(anchor: Anchor, materials: Materials) {
    super();
    const [matt, glowing] = spriteMaterials(materials, this.watched);
    const share = materials.settings.particleShare ** 2;
    const pool = (material: ShaderMaterial, capacity: number, renderOrder: number): Pool =>
      new Pool(SPRITE_ATTRIBUTES, material, Math.round(capacity), renderOrder);
    this.#anchor = anchor;
    this.#clock = materials.uniforms.seconds;
    this.#matt = pool(matt, CAPACITY.matt * share, 3);
    this.#glowing = pool(glowing, CAPACITY.glowing * share, 6);
    this.#sprites = pool(matt, CAPACITY.sprites, 5);
    this.add(this.#matt, this.#glowing, this.#sprites);
  }

  beginFrame(seconds: number, isCut: boolean): void {
    this.#frameSeconds = seconds;
    this.#particlesLeft = this.#matt.capacity + this.#glowing.capacity;
    this.#sprites.empty();
    if (!isCut) return;
    this.#matt.empty();
    this.#glowing.empty();
  }

  /** `density` thins the particles out, but never loses a whole burst. */
  emit(
    part: EffectPart<'particles'>,
    instance: EffectInstance,
    tint: number,
    density: number,
  ): void {
    const random = this.#random;
    const count = instance.begins ? Math.ceil(part.count * density) : 0;
    for (let index = 0; index < count && this.#particlesLeft > 0; index++)
      this.#emitOne(part, instance, tint, 0, (index + nextRandom(random) * 0.6) / count);
    // Of a long frame's particles, only those that are still alive are worth making.
    const spanSeconds = Math.min(this.#frameSeconds, part.lifeSeconds);
    let due = part.perSecond * spanSeconds * instance.flow * density;
    if (due === 0) return;
    for (due += nextRandom(random); due >= 1 && this.#particlesLeft > 0; due--)
      this.#emitOne(part, instance, tint, nextRandom(random) * spanSeconds, nextRandom(random));
  }

  /** A sprite is a particle that stands still, written afresh in each frame. */
  drawSprite(
    part: EffectPart<'sprite'>,
    instance: EffectInstance,
    tint: number,
    socket: number,
    presence: number,
  ): void {
    const { data, capacity, geometry } = this.#sprites;
    if (geometry.instanceCount === capacity || (instance.seconds && instance.flow === 0)) return;
    const { target } = instance;
    const at = this.#sprites.take();
    const strength = instance.seconds ? 1 : instance.strength;
    this.#describe(data, at, part, target, tint, strength * pulseOf(part, instance, socket));
    this.#anchor.shift(point.copy(this.#anchor.position), part.offsetMetres).toArray(data, at);
    data[at + BIRTH + 3] =
      this.#clock.value - (instance.seconds ? instance.ageSeconds / instance.seconds : 0);
    data[at + FALL + 3] = 1;
    data[at + PAINT + 3] *= strength * presence;
    data[at + SIZE + 2] = part.turnsPerSecond * (instance.ageSeconds + socket * 0.3) * FULL_TURN;
  }

  /**
   * Emits a particle as if it left `ageSeconds` ago, which spreads a frame's particles along the
   * target's path.
   */
  #emitOne(
    part: EffectPart<'particles'>,
    { target }: EffectInstance,
    tint: number,
    ageSeconds: number,
    ringTurns: number,
  ): void {
    const random = this.#random;
    const anchor = this.#anchor;
    const pool = part.glow > 0 ? this.#glowing : this.#matt;
    const { data } = pool;
    const at = pool.take();
    this.#particlesLeft--;
    const own = part.tints?.[Math.floor(nextRandom(random) * part.tints.length)];
    const size = 1 - nextRandom(random) * part.variety;
    this.#describe(data, at, part, target, own ? multiply(tint, pack(own)) : tint, size);

    anchor.shift(point.copy(anchor.position), part.offsetMetres);
    anchor.shift(point, this.#within(part.scatterMetres));
    scratch.copy(target.velocity).toArray(data, at + CARRIED);
    point.addScaledVector(scratch, -ageSeconds).toArray(data, at + BIRTH);
    anchor.shift(thrown.set(0, 0, 0), part.metresPerSecond);
    anchor.shift(thrown, this.#within(part.spreadMetresPerSecond));
    thrown
      .addScaledVector(anchor.outward, Math.cos(ringTurns * FULL_TURN) * part.ringMetresPerSecond)
      .addScaledVector(anchor.forward, Math.sin(ringTurns * FULL_TURN) * part.ringMetresPerSecond)
      .toArray(data, at + THROWN);
    scratch.copy(target.gravity).multiplyScalar(part.gravityMetresPerSecondSquared);
    scratch.toArray(data, at + FALL);
    data[at + BIRTH + 3] = this.#clock.value - ageSeconds;
    data[at + CARRIED + 3] = part.carriedShare;
    data[at + THROWN + 3] = part.dragPerSecond;
    data[at + FALL + 3] = part.lifeSeconds * Math.max(0.05, 1 - nextRandom(random) * part.variety);
    data[at + PLANE + 3] = part.stretchSeconds;
    data[at + SIZE + 2] = part.turnsPerSecond === 0 ? 0 : nextRandom(random) * FULL_TURN;
    data[at + SIZE + 3] = part.turnsPerSecond * randomBetween(random, -FULL_TURN, FULL_TURN);
    data[at + LOOK + 3] = Number(part.tumbles);
  }

  /** Writes how a particle looks, and clears its motion. */
  #describe(
    data: Float32Array,
    at: number,
    part: EffectPart<'particles' | 'sprite'>,
    target: EffectTarget,
    tint: number,
    size: number,
  ): void {
    data.fill(0, at, at + END);
    if (part.facing !== 'camera') {
      scratch.setFromMatrixColumn(this.#anchor.turn, part.facing === 'up' ? 1 : 2);
      scratch.toArray(data, at + PLANE);
    }
    // A particle with no ground, or one that lies on it, counts as always a metre above the ground.
    data[at + GROUND + 3] = 1;
    if (target.states.grounded && part.facing !== 'up') {
      scratch.copy(target.up).toArray(data, at + GROUND);
      data[at + GROUND + 3] = -scratch.dot(target.position);
    }
    writeColours(data, at + PAINT, part.colours, tint);
    data[at + PAINT + 3] = part.opacity;
    data[at + SIZE] = (part.sizeMetres[0] * size) / 2;
    data[at + SIZE + 1] = (part.sizeMetres[part.sizeMetres.length - 1] * size) / 2;
    data[at + LOOK] = SPRITES.indexOf(part.sprite);
    data[at + LOOK + 1] = part.glow;
    data[at + LOOK + 2] = Number(part.ending === 'shrink');
  }

  #within(reach: readonly number[]): readonly number[] {
    for (let axis = 0; axis < 3; axis++)
      chance[axis] = randomBetween(this.#random, -1, 1) * reach[axis];
    return chance;
  }
}
