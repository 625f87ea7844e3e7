import { Object3D, Vector3 } from 'three';
import type { KartLook } from '../frame.ts';
import type { Mould } from './mould.ts';
import { type MakeMaterial, Puppet } from './puppet.ts';

const TYRES = ['front_left', 'front_right', 'rear_left', 'rear_right'];
/** For a mod's model that names no such node. */
const USUAL = { seat: new Vector3(0, 0.5, -0.15), rotorMetres: 1.15 };
/** Tipped back against a flier's lean, or the chase camera would see its disc edge on. */
const ROTOR_TILT_RADIANS = -0.45;

/** A driver in a kart. */
export class Crew {
  readonly kart: Puppet;
  readonly driver: Puppet;
  /** The driver's parent, but for in flight. */
  readonly seat: Object3D;
  readonly restingSeat: Vector3;
  readonly rotor = new Object3D();
  /** On the ground under each wheel, so they belong to something that does not spring. */
  readonly tyres = new Map<string, Object3D>();

  constructor(look: KartLook, kart: Mould, driver: Mould, makeMaterial: MakeMaterial) {
    this.kart = new Puppet(kart, look.kart.colour, makeMaterial);
    this.driver = new Puppet(driver, look.driver.colour, makeMaterial);
    this.restingSeat = this.kart.restingPlace('seat') ?? USUAL.seat;
    this.seat = this.kart.socket('seat') ?? hung(this.kart.root, USUAL.seat);
    this.seat.add(this.driver.root);
    const crown = new Vector3(0, USUAL.rotorMetres, 0);
    (this.driver.socket('rotor') ?? hung(this.driver.root, crown)).add(this.rotor);
    this.rotor.rotation.x = ROTOR_TILT_RADIANS;
    for (const corner of TYRES) {
      const tyre = new Object3D();
      tyre.position.copy(this.kart.restingPlace(`wheel_${corner}`) ?? tyre.position).setY(0);
      this.tyres.set(`tyre_${corner}`, tyre);
    }
  }

  socket(name: string): Object3D | undefined {
    if (name === 'rotor') return this.rotor;
    return this.tyres.get(name) ?? this.kart.socket(name) ?? this.driver.socket(name);
  }
}

function hung(parent: Object3D, at: Vector3): Object3D {
  const node = new Object3D();
  parent.add(node);
  node.position.copy(at);
  return node;
}
