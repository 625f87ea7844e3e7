import RAPIER from '@dimforge/rapier3d-compat';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { along, clamp, length } from '../src/base/math/index.ts';
import { TICK_SECONDS } from '../src/game/race/index.ts';
import type { SplineTrack } from '../src/game/track/index.ts';
import {
  createFrame,
  createLocation,
  frameAt,
  type Location,
  locate,
  stationAt,
} from '../src/game/world/index.ts';

const TOP_METRES_PER_SECOND = 27;
const KILOGRAMS = 160;

interface Vehicle {
  readonly body: RAPIER.RigidBody;
  readonly controller: RAPIER.DynamicRayCastVehicleController;
  readonly location: Location;
}

/** Rapier's ray-cast vehicles, following the centre line of one of our tracks. */
export class RapierKarts {
  readonly #world = new RAPIER.World({ x: 0, y: -22, z: 0 });
  readonly #track: SplineTrack;
  readonly #vehicles: Vehicle[];

  static async create(track: SplineTrack, count: number): Promise<RapierKarts> {
    await RAPIER.init();
    return new RapierKarts(track, count);
  }

  constructor(track: SplineTrack, count: number) {
    this.#track = track;
    this.#world.timestep = TICK_SECONDS;
    const corners = track.patches.flatMap(({ positions, indices }) =>
      indices.flatMap((index) => positions.slice(index * 3, index * 3 + 3)),
    );
    const indices = Uint32Array.from({ length: corners.length / 3 }, (_, index) => index);
    this.#world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(corners), indices));
    this.#vehicles = Array.from({ length: count }, (_, index) => this.#addVehicle(-5 - index * 5));
  }

  #addVehicle(metres: number): Vehicle {
    const body = this.#world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setCanSleep(false).setAngularDamping(2),
    );
    this.#world.createCollider(RAPIER.ColliderDesc.cuboid(0.7, 0.2, 1.1).setMass(KILOGRAMS), body);
    const controller = this.#world.createVehicleController(body);
    controller.setIndexForwardAxis = 2;
    for (let wheel = 0; wheel < 4; wheel++) {
      const mount = { x: wheel % 2 === 0 ? 0.7 : -0.7, y: 0, z: wheel < 2 ? 0.9 : -0.9 };
      controller.addWheel(mount, { x: 0, y: -1, z: 0 }, { x: -1, y: 0, z: 0 }, 0.35, 0.3);
      controller.setWheelSuspensionStiffness(wheel, 70);
      controller.setWheelSuspensionCompression(wheel, 4);
      controller.setWheelSuspensionRelaxation(wheel, 5);
      controller.setWheelFrictionSlip(wheel, 3);
    }
    const vehicle = { body, controller, location: createLocation() };
    this.#putOnRoad(vehicle, metres);
    return vehicle;
  }

  #putOnRoad({ body, location }: Vehicle, metres: number): void {
    const [road] = this.#track.course.routes;
    const frame = frameAt(createFrame(), road, metres, 0);
    const [left, up, forward] = [frame.left, frame.up, frame.forward].map((axis) =>
      new Vector3().copy(axis),
    );
    body.setRotation(
      new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(left, up, forward)),
      true,
    );
    body.setTranslation(up.multiplyScalar(0.7).add(frame.position), true);
    body.setLinvel(forward.multiplyScalar(10), true);
    location.station = stationAt(road, metres).index;
  }

  /** Works the controls, and returns the mean speed. This part is ours, so it is not timed. */
  steer(): number {
    const [road] = this.#track.course.routes;
    let speeds = 0;
    for (const vehicle of this.#vehicles) {
      const { body, controller, location } = vehicle;
      const position = body.translation();
      const rotation = new Quaternion().copy(body.rotation());
      const [left, up] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0)].map((axis) =>
        axis.applyQuaternion(rotation),
      );
      locate(location, road, position);
      if (location.heightMetres < -3 || up.y < 0.3) this.#putOnRoad(vehicle, location.metres + 20);
      const target = frameAt(createFrame(), road, location.metres + 14, 0).position;
      const speed = length(body.linvel());
      for (const wheel of [0, 1]) {
        controller.setWheelSteering(wheel, clamp(along(target, position, left) * 0.03, -0.5, 0.5));
        controller.setWheelEngineForce(
          wheel + 2,
          speed < TOP_METRES_PER_SECOND ? KILOGRAMS * 5 : 0,
        );
      }
      speeds += speed;
    }
    return speeds / this.#vehicles.length;
  }

  step(): void {
    for (const { controller } of this.#vehicles) controller.updateVehicle(TICK_SECONDS);
    this.#world.step();
  }
}
