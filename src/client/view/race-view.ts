import { type Mesh, Scene, Vector4, WebGLRenderer } from 'three';
import { type Effect, findTheme, type Theme } from '../../game/content/index.ts';
import { paneBox } from '../../game/play/index.ts';
import type { Track } from '../../game/track/index.ts';
import { DebugDrawing } from './debug-drawing.ts';
import { Effects } from './effects/effects.ts';
import type { KartLook, Quality, ViewFrame } from './frame.ts';
import { Items } from './items/items.ts';
import { Ghost } from './karts/ghost.ts';
import { KartGroup } from './karts/kart-group.ts';
import type { ModelCache } from './karts/model-cache.ts';
import { buildPodium } from './podium.ts';
import { QUALITIES } from './quality.ts';
import { disposeTree } from './render/dispose.ts';
import { canSharpenTextures } from './render/graphics-driver.ts';
import { Materials } from './render/materials.ts';
import { Viewpoint } from './render/viewpoint.ts';
import { StartLights } from './road/start-lights.ts';
import { Scenery } from './scenery/scenery.ts';

const area = new Vector4();

/** The objects that are made afresh for each race. */
interface RaceObjects {
  readonly karts: KartGroup;
  readonly effects: Effects;
  readonly items: Items;
  readonly startLights: StartLights;
  readonly debug: DebugDrawing;
}

/** The themes, effects and models that races are drawn with. */
export interface Art {
  readonly themes: readonly Theme[];
  readonly effects: readonly Effect[];
  readonly models: ModelCache;
}

/**
 * Draws a race on a canvas. It keeps all that it uploads, so it can refill a lost WebGL context.
 */
export class RaceView {
  /** What the last frame cost, counting every pass. */
  readonly stats = { drawCalls: 0, triangles: 0 };
  readonly #renderer: WebGLRenderer;
  readonly #canSharpen: boolean;
  readonly #scene = new Scene();
  #art: Art;
  #quality: Quality;
  #materials: Materials;
  #viewpoint: Viewpoint;
  #looks: readonly KartLook[] = [];
  #scenery: Scenery | undefined;
  #raceObjects: RaceObjects | undefined;
  #podium: Mesh | undefined;
  #ghost: Ghost | undefined;

  /** Throws if the browser has no WebGL 2. `viewMetres` is for a camera far above the track. */
  constructor(
    canvas: HTMLCanvasElement | OffscreenCanvas,
    quality: Quality,
    art: Art,
    viewMetres = QUALITIES[quality].viewMetres,
  ) {
    this.#art = art;
    // A context's own multisampling cannot be changed later, so the viewpoint does it.
    this.#renderer = new WebGLRenderer({ canvas, powerPreference: 'high-performance' });
    this.#renderer.shadowMap.enabled = true;
    this.#canSharpen = canSharpenTextures(this.#renderer.getContext());
    this.#quality = quality;
    this.#materials = new Materials({ ...QUALITIES[quality], viewMetres }, this.#canSharpen);
    this.#viewpoint = new Viewpoint(this.#materials);
  }

  get quality(): Quality {
    return this.#quality;
  }

  /** Takes effect in the next frame. It rebuilds the scenery, so it costs as much as `load`. */
  setQuality(quality: Quality): void {
    if (quality === this.#quality) return;
    const track = this.#scenery?.track;
    const clockSeconds = this.#materials.uniforms.seconds.value;
    this.#freeAll();
    this.#quality = quality;
    this.#materials = new Materials(QUALITIES[quality], this.#canSharpen);
    this.#viewpoint = new Viewpoint(this.#materials);
    if (track) this.load(track, this.#looks);
    this.#materials.uniforms.seconds.value = clockSeconds;
  }

  /** Settles when the loaded track's textures are decoded. Frames before that show them grey. */
  async whenReady(): Promise<void> {
    await this.#scenery?.furnishings.whenReady();
  }

  /** Applies to the running race and to later ones. */
  setEffects(effects: readonly Effect[]): void {
    this.#art = { ...this.#art, effects };
    this.#raceObjects?.effects.replace(effects);
  }

  /** Takes effect in the next frame, and costs as much as `load`. */
  setThemes(themes: readonly Theme[]): void {
    this.#art = { ...this.#art, themes };
    if (this.#scenery) this.load(this.#scenery.track, this.#looks);
  }

  /** Frees the last race, but keeps its scenery if the track and its theme are the same objects. */
  load(track: Track, looks: readonly KartLook[]): Scenery {
    const materials = this.#materials;
    this.#freeRaceObjects();
    const theme = findTheme(this.#art.themes, track.look.theme);
    if (this.#scenery?.track !== track || this.#scenery.theme !== theme) {
      this.#freeScenery();
      materials.setTheme(theme);
      this.#scenery = new Scenery(track, theme, materials);
      this.#scene.add(this.#scenery);
    }
    materials.uniforms.seconds.value = 0;
    const karts = new KartGroup(looks, materials, this.#art.models);
    const effects = new Effects(track, theme, karts.figures, materials, this.#art.effects);
    const items = new Items(track, karts.figures, materials);
    const startLights = new StartLights(track, materials);
    this.#looks = looks;
    this.#raceObjects = {
      karts,
      effects,
      items,
      startLights,
      debug: new DebugDrawing(looks.length),
    };
    this.#scene.add(...Object.values(this.#raceObjects));
    return this.#scenery;
  }

  draw(frame: ViewFrame): void {
    if (!this.#scenery || !this.#raceObjects || !this.#fitCanvas()) return;
    const { info } = this.#renderer;
    info.autoReset = false;
    info.reset();
    this.animate(frame);
    for (let index = 0; index < (frame.panes?.length ?? 1); index++)
      this.#drawPane(this.#raceObjects, frame, index);
    this.stats.drawCalls = info.render.calls;
    this.stats.triangles = info.render.triangles;
  }

  dispose(): void {
    this.#freeAll();
    this.#renderer.dispose();
  }

  /** Moves everything on by a frame without drawing it. `draw` does this once for all its panes. */
  animate(frame: ViewFrame): void {
    if (!this.#raceObjects) return;
    const { karts, effects, startLights, debug } = this.#raceObjects;
    const clock = this.#materials.uniforms.seconds;
    clock.value += frame.seconds;
    this.#showPodium(frame);
    this.#scenery?.furnishings.animate(frame);
    karts.update(frame, clock.value);
    if (!frame.panes) karts.adaptToCamera(frame.camera, frame.focus);
    effects.update(frame);
    startLights.update(frame.drawn);
    debug.update(frame, karts.figures);
  }

  /** Panes take turns with one viewpoint, so they share its shadow map and its targets. */
  #drawPane({ karts, items }: RaceObjects, whole: ViewFrame, index: number): void {
    const { panes, staging, reducedMotion } = whole;
    const [renderer, viewpoint] = [this.#renderer, this.#viewpoint];
    const clockSeconds = this.#materials.uniforms.seconds.value;
    const seconds = index === 0 ? whole.seconds : 0;
    const frame = panes ? { ...whole, ...panes[index], seconds, isCut: true } : whole;
    const { width, height } = renderer.domElement;
    const box = paneBox(index, panes?.length ?? 1, width / height);
    area.set(
      box.left * width,
      (1 - box.top - box.height) * height,
      box.width * width,
      box.height * height,
    );
    renderer.setViewport(area.ceil());
    renderer.setScissor(area);
    renderer.setScissorTest(panes !== undefined);
    viewpoint.aim(frame, area.width / area.height);
    if (panes) karts.adaptToCamera(frame.camera, frame.focus);
    items.update(frame, viewpoint.culler, clockSeconds);
    this.#showGhost(frame, clockSeconds);
    this.#scenery?.update(viewpoint.culler, clockSeconds);
    const boost = karts.figures[frame.focus]?.boost ?? 0;
    viewpoint.render(renderer, this.#scene, reducedMotion || staging?.podium ? 0 : boost);
  }

  /** Matches the drawing buffer to the canvas's CSS size. Returns false if that size is zero. */
  #fitCanvas(): boolean {
    const canvas = this.#renderer.domElement;
    // A canvas that is on no page keeps the size that it was given.
    if (!canvas.style) return true;
    const ratio = Math.min(devicePixelRatio, this.#materials.settings.maxPixelRatio);
    const width = Math.round(canvas.clientWidth * ratio);
    const height = Math.round(canvas.clientHeight * ratio);
    if (width === 0 || height === 0) return false;
    if (width !== canvas.width || height !== canvas.height) {
      this.#renderer.setSize(width, height, false);
    }
    return true;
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
      this.#ghost = new Ghost(ghost.look, this.#materials, this.#art.models);
      this.#scene.add(this.#ghost);
    }
    if (this.#ghost) this.#ghost.visible = ghost !== undefined;
    if (ghost) this.#ghost?.update(ghost, frame, this.#viewpoint.camera.quaternion, clockSeconds);
  }

  #freeGhost(): void {
    if (this.#ghost) disposeTree(this.#ghost);
    this.#ghost = undefined;
  }

  #freeRaceObjects(): void {
    this.#freeGhost();
    this.#showPodium({});
    for (const part of this.#raceObjects ? Object.values(this.#raceObjects) : []) disposeTree(part);
    this.#raceObjects = undefined;
  }

  #freeScenery(): void {
    if (this.#scenery) disposeTree(this.#scenery);
    this.#scenery = undefined;
  }

  #freeAll(): void {
    this.#freeRaceObjects();
    this.#freeScenery();
    this.#viewpoint.free();
    this.#materials.free();
  }
}
