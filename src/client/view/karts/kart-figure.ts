import { Group, Matrix4, Mesh, Object3D, type ShaderMaterial, Vector3 } from 'three';
import { clamp, dot, moveTowards } from '../../../base/math/index.ts';
import type { DrawnKart, RaceEvent } from '../../../game/play/index.ts';
import type { ReadonlyPose } from '../../../kit/camera/index.ts';
import type { KartLook, ViewFrame } from '../frame.ts';
import type { MaterialOptions, Materials } from '../render/materials.ts';
import { AnimationParameters, triggerAnimations } from './animation-parameters.ts';
import { balloonGeometry } from './balloons.ts';
import { ease, popIn } from './easing.ts';
import { FlyingDriver } from './flying-driver.ts';
import { KartRig } from './kart-rig.ts';
import type { ModelCache } from './model-cache.ts';
import { StuntPivot } from './stunt-pivot.ts';

const DRIFT = { yawRadians: 0.42, steerYawRadians: 0.12 };
const FLIGHT_CHANGE_SECONDS = { takeOff: 0.5, touchDown: 0.32 };
const SPIN_OUT = { turnsPerSecond: 2, hopMetres: 0.45, rollRadians: 0.16 };
const BODY_UP_METRES = 0.5;

const [left, up, forward] = [new Vector3(), new Vector3(), new Vector3()];
const basis = new Matrix4();

/** Draws one kart and its driver, and adds motion that the simulation lacks, such as spin-outs. */
export class KartFigure extends Group {
  readonly look: KartLook;
  /** This node stays level with the ground, and turns into a drift. */
  readonly axles = new Group();
  /** It is undefined until both models have arrived. */
  rig: KartRig | undefined;
  /** It runs from 0, with the driver seated, to 1, with the driver flying under the rotor. */
  flight = 0;
  /** The kart is hidden in this frame, as it is several times after a rescue. */
  isBlinking = false;
  /** A uniform of the kart's materials: at 1 the kart is solid, and at 0 it has dissolved. */
  readonly presence = { value: 1 };
  /** The names of the animation events of this frame, the kart's and the driver's. */
  readonly cues: string[] = [];
  readonly #cache: ModelCache;
  readonly #makeMaterial: (options: MaterialOptions) => ShaderMaterial;
  readonly #parameters = new AnimationParameters();
  /** The kart and its seated driver, which shrink away for a flight. */
  readonly #vehicle = new Group();
  readonly #stuntPivot = new StuntPivot();
  readonly #middle = new Object3D();
  readonly #flyingDriver = new FlyingDriver();
  readonly #balloons: Mesh;
  #hanging = 0;

  constructor(look: KartLook, materials: Materials, models: ModelCache, isGhostly = false) {
    super();
    this.look = look;
    this.#cache = models;
    this.#makeMaterial = (options): ShaderMaterial => {
      const kind = isGhostly ? { ghostly: true } : { dissolves: true, finished: true };
      const material = materials.create({ ...kind, ...options });
      material.uniforms.presence = this.presence;
      return material;
    };
    const rubber = this.#makeMaterial({ finished: false, glossy: true });
    this.#balloons = new Mesh(balloonGeometry(materials.settings.detailed), rubber);
    this.#middle.position.y = BODY_UP_METRES;
    this.#stuntPivot.mount.add(this.#vehicle);
    this.add(this.axles.add(this.#stuntPivot, this.#flyingDriver, this.#balloons, this.#middle));
    void models.fetch([look]);
    this.#findRig();
  }

  /** Eases from 0 to 1 as a boost begins. */
  get boost(): number {
    return this.#parameters.boost;
  }

  /**
   * Finds a named place on the kart or its driver. Ask in each frame, since a model may arrive
   * late.
   */
  socket(name: string): Object3D | undefined {
    if (name === 'root') return this.axles;
    return name === 'body' ? this.#middle : this.rig?.socket(name);
  }

  react(event: RaceEvent): void {
    if (this.rig) triggerAnimations(event, this.rig.kart, this.rig.driver);
  }

  update(
    kart: DrawnKart,
    pose: ReadonlyPose,
    gaze: number,
    frame: ViewFrame,
    clockSeconds: number,
  ): void {
    const { seconds } = frame;
    this.position.copy(pose.position);
    left.crossVectors(up.copy(pose.up), forward.copy(pose.forward));
    this.quaternion.setFromRotationMatrix(basis.makeBasis(left, up, forward));
    this.isBlinking = kart.isBlinking;
    this.visible = !this.isBlinking;

    this.#parameters.update(kart, pose, gaze, frame.isCut ? Infinity : seconds);
    const { steer, drift } = this.#parameters;
    const yaw = drift * DRIFT.yawRadians + Math.abs(drift) * steer * DRIFT.steerYawRadians;
    this.#hanging = ease(this.#hanging, Number(kart.isBeingRescued), 12, seconds);
    this.axles.rotation.set(0, yaw, Math.sin(clockSeconds * 5) * 0.1 * this.#hanging);
    this.#spinOut(kart);
    this.#stuntPivot.update(kart, frame.isCut ? Infinity : seconds);
    this.#balloons.visible = this.#hanging > 0.05;
    this.#balloons.scale.setScalar(Math.max(0.05, this.#hanging));
    const rig = this.rig ?? this.#findRig();
    this.cues.length = 0;
    if (rig) {
      this.#animateFlight(rig, kart, pose, seconds);
      this.#parameters.applyTo(kart, rig.kart, rig.driver);
      for (const cue of rig.kart.animator.update(seconds)) this.cues.push(cue);
      for (const cue of rig.driver.animator.update(seconds)) this.cues.push(cue);
    }
    super.updateMatrixWorld();
  }

  /**
   * `update` has already updated the matrices, so the renderer need not walk a hundred nodes again.
   */
  override updateMatrixWorld(): void {}

  #findRig(): KartRig | undefined {
    const [kart, driver] = [
      this.#cache.find(this.look, 'kart'),
      this.#cache.find(this.look, 'driver'),
    ];
    if (!kart || !driver) return undefined;
    const rig = new KartRig(this.look, kart, driver, this.#makeMaterial);
    this.#vehicle.add(rig.kart.root);
    this.axles.add(...rig.tyres.values());
    this.add(...rig.kart.meshes, ...rig.driver.meshes);
    this.rig = rig;
    return rig;
  }

  /**
   * Spins the kart by whole turns that slow down, so that it ends up facing as it does in the race.
   */
  #spinOut({ spinSeconds, spinShare }: DrawnKart): void {
    this.axles.position.y = this.#vehicle.rotation.z = 0;
    if (spinSeconds === 0) return;
    const shareLeft = 1 - spinShare;
    const turns = Math.max(1, Math.round(spinSeconds * SPIN_OUT.turnsPerSecond));
    this.axles.rotation.y += turns * Math.PI * 2 * (1 - shareLeft ** 1.6);
    this.axles.position.y = Math.max(0, Math.sin(spinShare * Math.PI * 2)) * SPIN_OUT.hopMetres;
    this.#vehicle.rotation.z = Math.sin(shareLeft * Math.PI) * SPIN_OUT.rollRadians;
  }

  #animateFlight(rig: KartRig, kart: DrawnKart, pose: ReadonlyPose, seconds: number): void {
    const { isFlying } = kart;
    const step =
      seconds / (isFlying ? FLIGHT_CHANGE_SECONDS.takeOff : FLIGHT_CHANGE_SECONDS.touchDown);
    this.flight = moveTowards(this.flight, Number(isFlying), step);
    this.#vehicle.scale.setScalar(popIn(1 - this.flight * 1.4));
    for (const mesh of rig.kart.meshes) mesh.visible = this.flight * 1.4 < 1;
    rig.rotor.scale.setScalar(this.flight > 0 ? popIn(this.flight) * 0.9 : 0);
    const carrier = this.flight > 0 ? this.#flyingDriver.mount : rig.seat;
    if (rig.driver.root.parent !== carrier) carrier.add(rig.driver.root);
    // A flying kart turns part of the way into its slide, so its pose shows only a third of the
    // slide.
    const leftSpeed = clamp(dot(pose.velocity, left) * 3, -12, 12);
    const boost = kart.isFrozen ? 0 : this.boost;
    this.#flyingDriver.update(this.flight, rig.restingSeat, leftSpeed, boost, seconds);
  }
}
