import './page.css';
import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { CameraView, ReadonlyPose } from 'whirlkart/camera';
import { element } from './element.ts';

const SKY = new Color('#a9d8ff');
const MAX_FRAME_SECONDS = 0.25;

function createKart(): Group {
  const paint = (color: string): MeshLambertMaterial => new MeshLambertMaterial({ color });
  const wheel = new CylinderGeometry(0.32, 0.32, 0.3).rotateZ(Math.PI / 2);
  const wheels = [-0.7, 0.7].flatMap((x) =>
    [-0.75, 0.75].map((z) => new Mesh(wheel.clone().translate(x, 0.32, z), paint('#23263a'))),
  );
  return new Group().add(
    new Mesh(new BoxGeometry(1.1, 0.4, 2.2).translate(0, 0.45, 0), paint('#e8453c')),
    new Mesh(new SphereGeometry(0.38).translate(0, 1.05, -0.2), paint('#ffd23f')),
    ...wheels,
  );
}

/** A lit scene with one kart in it. */
export class Stage {
  readonly scene = new Scene();
  readonly #kart = createKart();
  readonly #camera = new PerspectiveCamera(60, 1, 0.2, 3000);
  readonly #renderer = new WebGLRenderer({
    canvas: element<HTMLCanvasElement>('scene'),
    antialias: true,
  });

  constructor() {
    const sun = new DirectionalLight('#fff3dc', 1.8);
    sun.position.set(2, 3, 1);
    this.scene.add(this.#kart, sun, new HemisphereLight('#ffffff', '#7d8aa8', 1.6));
    this.scene.background = SKY;
    this.scene.fog = new Fog(SKY, 120, 900);
  }

  eachFrame(frame: (seconds: number) => void): void {
    let lastMilliseconds: number | undefined;
    this.#renderer.setAnimationLoop((milliseconds) => {
      const seconds = (milliseconds - (lastMilliseconds ?? milliseconds)) / 1000;
      lastMilliseconds = milliseconds;
      if (seconds > 0) frame(Math.min(MAX_FRAME_SECONDS, seconds));
    });
  }

  draw(pose: ReadonlyPose, view: CameraView): void {
    this.#kart.position.copy(pose.position);
    this.#kart.up.copy(pose.up);
    this.#kart.lookAt(new Vector3().copy(pose.position).add(pose.forward));

    const camera = this.#camera;
    const canvas = this.#renderer.domElement;
    if (canvas.width !== innerWidth || canvas.height !== innerHeight)
      this.#renderer.setSize(innerWidth, innerHeight);
    camera.position.copy(view.position);
    camera.up.copy(view.up);
    camera.lookAt(new Vector3().copy(view.target));
    camera.fov = view.fieldOfViewDegrees;
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    this.#renderer.render(this.scene, camera);
  }
}
