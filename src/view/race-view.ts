import { type Mesh, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import type { Track } from '../track/index.ts';
import { DebugDrawing } from './debug-drawing.ts';
import { Effects } from './effects/effects.ts';
import type { KartLook, Quality, ViewFrame } from './frame.ts';
import { Items } from './items/items.ts';
import { Fleet } from './karts/fleet.ts';
import { Ghost } from './karts/ghost.ts';
import { buildPodium } from './podium.ts';
import { QUALITIES } from './quality.ts';
import { disposeTree } from './render/dispose.ts';
import { Materials } from './render/materials.ts';
import { Sight } from './render/sight.ts';
import { SunShadow } from './render/sun-shadow.ts';
import { themeNamed } from './themes.ts';
import { World } from './world/world.ts';

const NEAR_PLANE_METRES = 0.2;
const PODIUM_ASPECT = 1.1;

const target = new Vector3();

/** What is made afresh for each race. */
interface Cast {
  readonly fleet: Fleet;
  readonly effects: Effects;
  readonly items: Items;
  readonly debug: DebugDrawing;
}

/** Draws a race on a canvas. */
export class RaceView {
  /** Of the last frame, counting every pass. */
  readonly stats = { drawCalls: 0, triangles: 0 };
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera: PerspectiveCamera;
  readonly #materials: Materials;
  readonly #sight: Sight;
  readonly #sunShadow: SunShadow | undefined;
  #world: World | undefined;
  #cast: Cast | undefined;
  #podium: Mesh | undefined;
  #ghost: Ghost | undefined;

  /** Throws if the browser has no WebGL 2. */
  constructor(canvas: HTMLCanvasElement, quality: Quality) {
    const settings = QUALITIES[quality];
    const { antialias, shadowMap, viewMetres } = settings;
    this.#renderer = new WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
    this.#renderer.shadowMap.enabled = shadowMap;
    this.#camera = new PerspectiveCamera(60, 1, NEAR_PLANE_METRES, viewMetres);
    this.#materials = new Materials(settings);
    this.#sight = new Sight(settings);
    this.#sunShadow = shadowMap ? new SunShadow() : undefined;
    if (this.#sunShadow) this.#scene.add(this.#sunShadow);
  }

  /** Frees the last race, but keeps its world if the track is the same object. */
  load(track: Track, looks: readonly KartLook[]): void {
    const materials = this.#materials;
    this.#freeCast();
    if (this.#world?.track !== track) {
      this.#freeWorld();
      const theme = themeNamed(track.theme);
      materials.setTheme(theme);
      this.#world = new World(track, theme, materials);
      this.#scene.add(this.#world);
    }
    materials.uniforms.seconds.value = 0;
    const fleet = new Fleet(looks, materials);
    const effects = new Effects(track, fleet.figures, materials);
    const items = new Items(track, fleet.figures, materials);
    this.#cast = { fleet, effects, items, debug: new DebugDrawing(looks.length) };
    this.#scene.add(...Object.values(this.#cast));
  }

  draw(frame: ViewFrame): void {
    if (!this.#world || !this.#cast || !this.#fitCanvas()) return;
    const { fleet, effects, items, debug } = this.#cast;
    const { seconds: clock, towardsSun } = this.#materials.uniforms;
    clock.value += frame.seconds;
    this.#aimCamera(frame);
    this.#sight.update(this.#camera);
    this.#sunShadow?.follow(this.#camera, towardsSun.value);
    this.#world.update(this.#sight, clock.value);
    this.#showPodium(frame);
    fleet.update(frame, clock.value);
    effects.update(frame, clock.value);
    items.update(frame, this.#sight, clock.value);
    this.#showGhost(frame, clock.value);
    debug.update(frame, fleet.figures);
    this.#renderer.render(this.#scene, this.#camera);
    this.stats.drawCalls = this.#renderer.info.render.calls;
    this.stats.triangles = this.#renderer.info.render.triangles;
  }

  dispose(): void {
    this.#freeCast();
    this.#freeWorld();
    this.#sunShadow?.free();
    this.#renderer.dispose();
  }

  /** Matches the drawing buffer to the canvas's CSS size. False if there is nothing to draw on. */
  #fitCanvas(): boolean {
    const canvas = this.#renderer.domElement;
    const ratio = Math.min(devicePixelRatio, this.#materials.settings.maxPixelRatio);
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (width === 0 || height === 0) return false;
    if (width !== canvas.width || height !== canvas.height) {
      this.#renderer.setSize(width, height, false);
    }
    this.#camera.aspect = width / height;
    return true;
  }

  #aimCamera({ camera: view, staging }: ViewFrame): void {
    const camera = this.#camera;
    camera.position.copy(view.position);
    camera.up.copy(view.up);
    camera.lookAt(target.copy(view.target));
    camera.fov = view.fieldOfViewDegrees;
    // An upright screen would crop second and third place.
    camera.zoom = staging?.podium ? Math.min(1, camera.aspect / PODIUM_ASPECT) : 1;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  #showPodium({ staging }: Pick<ViewFrame, 'staging'>): void {
    if (staging?.podium && !this.#podium) {
      this.#podium = buildPodium(staging.podium, this.#materials);
      this.#scene.add(this.#podium);
    } else if (!staging?.podium && this.#podium) {
      disposeTree(this.#podium);
      this.#podium = undefined;
    }
  }

  #showGhost(frame: ViewFrame, clockSeconds: number): void {
    const { ghost } = frame;
    if (ghost && ghost.look !== this.#ghost?.look) {
      this.#freeGhost();
      this.#ghost = new Ghost(ghost.look, this.#materials);
      this.#scene.add(this.#ghost);
    }
    if (this.#ghost) this.#ghost.visible = ghost !== undefined;
    if (ghost) this.#ghost?.update(ghost, frame, this.#camera.quaternion, clockSeconds);
  }

  #freeGhost(): void {
    if (this.#ghost) disposeTree(this.#ghost);
    this.#ghost = undefined;
  }

  #freeCast(): void {
    this.#freeGhost();
    this.#showPodium({});
    for (const part of this.#cast ? Object.values(this.#cast) : []) disposeTree(part);
    this.#cast = undefined;
  }

  #freeWorld(): void {
    if (this.#world) disposeTree(this.#world);
    this.#world = undefined;
  }
}
