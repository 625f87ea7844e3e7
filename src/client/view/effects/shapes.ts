import { Color, OctahedronGeometry, SphereGeometry, Vector3 } from 'three';
import { FULL_TURN } from '../../../base/math/index.ts';
import type { EffectPart } from '../../../game/content/index.ts';
import type { Batch } from '../items/batch.ts';
import { BatchGroup } from '../items/batch-group.ts';
import { glassPaint } from '../items/glass.ts';
import { MatrixBuilder } from '../items/matrix-builder.ts';
import { star } from '../items/models.ts';
import { tinted } from '../items/outlined.ts';
import { popIn } from '../karts/easing.ts';
import type { Materials } from '../render/materials.ts';
import type { Model, Triple } from '../render/model.ts';
import type { Anchor } from './anchor.ts';
import type { EffectInstance } from './effect-instance.ts';
import { flame, flameMaterial } from './flame.ts';
import { multiply, pack } from './paint.ts';
import { pulseOf } from './particles.ts';

const PER_KART = { flames: 8, others: 3 };

const at = new MatrixBuilder();
const point = new Vector3();
const colour = new Color();

// Each shape below is one metre wide.
const round = (angle: number, radius: number, up = 0): Triple => [
  Math.sin(angle) * radius,
  up,
  Math.cos(angle) * radius,
];

function bubble(model: Model): void {
  const sides = model.detailed ? 32 : 18;
  model.add(new SphereGeometry(0.5, sides, sides / 2), glassPaint(0.1, 0, 1), [0, 0, 0]);
}

/** A cluster of crystals that stands on the origin. */
function ice(model: Model): void {
  const block = new SphereGeometry(1, 6, 4);
  model.facets(block, glassPaint(0.45, 0.2, 1), [0, 0.3, 0], [0.1, 0.4, 0], [0.48, 0.55, 0.52]);
  for (let spike = 0; spike < 9; spike++) {
    const angle = (spike * FULL_TURN) / 9;
    const crystal = new OctahedronGeometry(1).scale(0.08, 0.2 + (spike % 3) * 0.09, 0.08);
    const paint = glassPaint(0.85, 0.2 + (spike % 2) * 0.4, 1);
    model.facets(crystal.rotateX(0.5).rotateY(angle), paint, round(angle, 0.45, 0.1));
  }
}

/** Three blades like maple seeds. */
function rotor(model: Model): void {
  for (let blade = 0; blade < 3; blade++) {
    const angle = (blade * FULL_TURN) / 3;
    const paddle = new SphereGeometry(1, model.detailed ? 8 : 4, model.detailed ? 4 : 2);
    model.add(
      paddle,
      tinted(),
      round(angle, 0.27, 0.06),
      [0, angle + 0.2, 0],
      [0.085, 0.018, 0.24],
    );
  }
  model.rod('#ffd02e', [0, -0.16, 0], [0, 0.13, 0], 0.025, 0.04);
}

function stars(model: Model): void {
  for (let index = 0; index < 4; index++) {
    const angle = (index * FULL_TURN) / 4;
    star(model, tinted(), round(angle, 0.42, (index % 2) * 0.1), 0.15, angle);
  }
}

/** Draws the models that effects attach to sockets. */
export class Shapes extends BatchGroup {
  readonly #anchor: Anchor;
  readonly #batches: Readonly<Record<EffectPart<'shape'>['shape'], Batch>>;

  constructor(anchor: Anchor, karts: number, materials: Materials) {
    super(materials.settings.detailed);
    const capacity = karts * PER_KART.others;
    this.#anchor = anchor;
    this.#batches = {
      flame: this.batch(flame, flameMaterial(materials), karts * PER_KART.flames),
      bubble: this.batch(bubble, 'glass', capacity),
      ice: this.batch(ice, 'glass', capacity),
      rotor: this.batch(rotor, 'outlined', capacity),
      stars: this.batch(stars, 'outlined', capacity),
    };
  }

  draw(
    part: EffectPart<'shape'>,
    instance: EffectInstance,
    tint: number,
    socket: number,
    presence: number,
  ): void {
    const anchor = this.#anchor;
    const size = popIn(instance.strength);
    const pulse = pulseOf(part, instance, socket);
    const width = part.widthMetres * size;
    const length = (part.lengthMetres ?? part.widthMetres) * size;
    at.copy(anchor.turn).setPosition(anchor.shift(point.copy(anchor.position), part.offsetMetres));
    const splayRadians = (part.splayDegrees * anchor.side * FULL_TURN) / 360;
    at.turn(0, part.turnsPerSecond * instance.ageSeconds * FULL_TURN - splayRadians, 0);
    at.size(width, width / Math.sqrt(pulse), length * pulse);
    colour.setHex(multiply(pack(part.colour), tint));
    this.#batches[part.shape].put(at, colour, part.opacity * presence);
  }
}
