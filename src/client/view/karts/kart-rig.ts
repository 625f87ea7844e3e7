import { Object3D, Vector3 } from 'three';
import type { KartLook } from '../frame.ts';
import { type MakeMaterial, ModelInstance } from './model-instance.ts';
import type { PreparedModel } from './prepare-model.ts';

const TYRES = ['front_left', 'front_right', 'rear_left', 'rear_right'];
/** These places are used when a mod's model has no seat or rotor node. */
const USUAL = { seat: new Vector3(0, 0.5, -0.15), rotorMetres: 1.15 };
/** The rotor tips back against the driver's lean, or the chase camera would see it edge on. */
const ROTOR_TILT_RADIANS = -0.45;

/** A kart's model and a driver's model, joined at the seat. */
export class KartRig {
  readonly kart: ModelInstance;
  readonly driver: ModelInstance;
  /** The node that carries the driver, except in flight. */
  readonly seat: Object3D;
  readonly restingSeat: Vector3;
  readonly rotor = new Object3D();
  /**
   * A point on the ground under each wheel. The caller attaches these to a node with no suspension.
   */
  readonly tyres = new Map<string, Object3D>();

  constructor(
    look: KartLook,
    kart: PreparedModel,
    driver: PreparedModel,
    makeMaterial: MakeMaterial,
  ) {
    this.kart = new ModelInstance(kart, look.kart.colour, makeMaterial);
    this.driver = new ModelInstance(driver, look.driver.colour, makeMaterial);
    this.restingSeat = this.kart.restPosition('seat') ?? USUAL.seat;
    this.seat = this.kart.socket('seat') ?? attachNode(this.kart.root, USUAL.seat);
    this.seat.add(this.driver.root);
    const crown = new Vector3(0, USUAL.rotorMetres, 0);
    (this.driver.socket('rotor') ?? attachNode(this.driver.root, crown)).add(this.rotor);
    this.rotor.rotation.x = ROTOR_TILT_RADIANS;
    for (const corner of TYRES) {
      const tyre = new Object3D();
      tyre.position.copy(this.kart.restPosition(`wheel_${corner}`) ?? tyre.position).setY(0);
      this.tyres.set(`tyre_${corner}`, tyre);
    }
  }

  socket(name: string): Object3D | undefined {
    if (name === 'rotor') return this.rotor;
    return this.tyres.get(name) ?? this.kart.socket(name) ?? this.driver.socket(name);
  }
}

function attachNode(parent: Object3D, at: Vector3): Object3D {
  const node = new Object3D();
  parent.add(node);
  node.position.copy(at);
  return node;
}
