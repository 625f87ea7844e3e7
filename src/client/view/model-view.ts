import { Group, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import type { Controller, LayerStatus, ModelDescription } from '../../kit/anim/index.ts';
import { describeScene } from '../../kit/anim/three/index.ts';
import type { CameraView } from '../../kit/camera/index.ts';
import { ModelInstance } from './karts/model-instance.ts';
import { type PreparedModel, prepareModel } from './karts/prepare-model.ts';
import { QUALITIES } from './quality.ts';
import { disposeTree } from './render/dispose.ts';
import { Materials } from './render/materials.ts';
import { SHOWROOM } from './themes.ts';

const SETTINGS = { ...QUALITIES.medium, shadowMap: false };

/** This controller plays nothing, so it fits any model. */
const AT_REST: Controller = {
  format: 'whirlkart-controller',
  version: 1,
  id: 'rest',
  template: 'rest',
  model: '',
  overrides: { clips: {}, bones: {} },
  clips: {},
  fallbacks: {},
  bones: {},
  parameters: {},
  masks: {},
  layers: [
    { name: 'base', mode: 'override', weight: 1, states: [{ name: 'rest', loop: true, speed: 1 }] },
  ],
};

export interface LoadedModel {
  readonly prepared: PreparedModel;
  readonly description: ModelDescription;
}

export async function loadModel(glb: Uint8Array): Promise<LoadedModel> {
  const prepared = await prepareModel(new Uint8Array(glb).buffer, AT_REST);
  return { prepared, description: describeScene(prepared.scene, prepared.clips) };
}

/** Makes a controller that plays one clip once, and nothing else. */
export function controllerForClip(name: string, seconds: number): Controller {
  const states = [{ name: 'clip', clip: 'clip', loop: false, speed: 1 }];
  return {
    ...AT_REST,
    clips: { clip: { name, seconds } },
    layers: [{ ...AT_REST.layers[0], states }],
  };
}

/** Draws one kart or driver by itself, animated as it is in a race. */
export class ModelView {
  instance: ModelInstance | undefined;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera();
  readonly #materials = new Materials(SETTINGS);
  #figure = new Group();

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.setClearColor('#3b4478');
    this.#materials.setTheme(SHOWROOM);
  }

  get layers(): readonly LayerStatus[] {
    return this.instance?.animator.layers ?? [];
  }

  /** Throws if the controller names what the model lacks. */
  show({ prepared }: LoadedModel, controller: Controller, colour: string): void {
    const instance = new ModelInstance({ ...prepared, controller }, colour, (options) =>
      this.#materials.create({ finished: true, ...options }),
    );
    disposeTree(this.#figure);
    this.instance = instance;
    this.#figure = new Group().add(instance.root, ...instance.meshes);
    this.#scene.add(this.#figure);
  }

  draw({ position, target, fieldOfViewDegrees }: CameraView): void {
    const [camera, canvas] = [this.#camera, this.#renderer.domElement];
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.max(1, Math.round(size * devicePixelRatio)),
    );
    if (width !== canvas.width || height !== canvas.height)
      this.#renderer.setSize(width, height, false);
    camera.position.copy(position);
    camera.lookAt(target.x, target.y, target.z);
    Object.assign(camera, {
      fov: fieldOfViewDegrees,
      aspect: width / height,
    }).updateProjectionMatrix();
    this.#renderer.render(this.#scene, camera);
  }

  dispose(): void {
    disposeTree(this.#figure);
    this.#materials.free();
    this.#renderer.dispose();
  }
}
