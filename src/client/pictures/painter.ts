import signFont from '@fontsource/fredoka/files/fredoka-latin-700-normal.woff2?url';
import { buildTrack } from '../../game/track/index.ts';
import { MeshLoader } from '../meshes/index.ts';
import { ModelCache, Obstacles, PortraitView, RaceView, type Role } from '../view/index.ts';
import type { Catalogue } from './messages.ts';
import { drawInSlices } from './pacing.ts';
import { SCENES } from './scenes.ts';
import { figuresIn, type Subject } from './subjects.ts';
import { framesOf, withRoad } from './tableau.ts';

const PIXELS = {
  scene: { width: 640, height: 400 },
  kart: { width: 320, height: 240 },
  driver: { width: 256, height: 256 },
};
const JPEG = { type: 'image/jpeg', quality: 0.9 };

interface Easel<View> {
  readonly canvas: OffscreenCanvas;
  readonly view: View;
}

const isLost = (canvas: OffscreenCanvas): boolean =>
  canvas.getContext('webgl2')?.isContextLost() ?? true;

/** Keeps an easel for as long as its WebGL context lives. */
function easelOf<View>(
  last: Easel<View> | undefined,
  createView: (canvas: OffscreenCanvas) => View,
): Easel<View> {
  if (last && !isLost(last.canvas)) return last;
  const canvas = new OffscreenCanvas(PIXELS.scene.width, PIXELS.scene.height);
  return { canvas, view: createView(canvas) };
}

/** Copies what was just drawn to a canvas that can be painted over. It throws if that is nothing. */
function copyOf(canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D {
  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  pen?.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(pen?.getImageData(0, 0, width, height).data.buffer ?? []);
  if (!pen || isLost(canvas) || pixels.every((pixel) => pixel === pixels[0]))
    throw new Error('it came out blank');
  return pen;
}

/** A worker has none of its page's fonts. Without this one, signs are lettered in another. */
async function loadSignFont(): Promise<void> {
  const face = await new FontFace('Fredoka', `url(${signFont})`, { weight: '700' }).load();
  (self as unknown as { fonts: FontFaceSet }).fonts.add(face);
}

/** Draws one picture at a time, with the views that draw the game. */
export class Painter {
  readonly #themes: Catalogue['themes'];
  readonly #effects: Catalogue['effects'];
  readonly #models: ModelCache;
  readonly #meshes: MeshLoader;
  readonly #font = loadSignFont().catch(console.warn);
  #scenes: Easel<RaceView> | undefined;
  #portraits: Easel<PortraitView> | undefined;

  constructor(catalogue: Catalogue) {
    this.#themes = catalogue.themes;
    this.#effects = catalogue.effects;
    this.#models = new ModelCache(catalogue, new URL(catalogue.host));
    this.#meshes = new MeshLoader(new URL(catalogue.host));
  }

  /** Also gives the ids of the models that were drawn. */
  async paint(subject: Subject): Promise<{ image: Blob; models: string[] }> {
    await Promise.all([this.#models.fetch(subject.looks), this.#font]);
    const models = figuresIn(subject).map(
      ([look, role]) => this.#models.find(look, role)?.controller.id ?? '',
    );
    const image = await (subject.role ? this.#paintPortrait(subject) : this.#paintScene(subject));
    return { image, models };
  }

  #paintPortrait({ looks: [look], role }: Subject & { role: Role }): Promise<Blob> {
    const model = this.#models.find(look, role);
    if (!model) throw new Error('its model did not arrive');
    this.#portraits = easelOf(this.#portraits, (canvas) => new PortraitView(canvas));
    const { canvas, view } = this.#portraits;
    Object.assign(canvas, PIXELS[role]);
    view.draw(model, role, look[role].colour);
    return copyOf(canvas).canvas.convertToBlob();
  }

  async #paintScene(subject: Exclude<Subject, { role: Role }>): Promise<Blob> {
    const built = buildTrack(subject.track, await this.#meshes.load(subject.track));
    const art = { themes: this.#themes, effects: this.#effects, models: this.#models };
    this.#scenes = easelOf(this.#scenes, (canvas) => {
      const view = new RaceView(canvas, 'high', art);
      drawInSlices(canvas.getContext('webgl2') as WebGL2RenderingContext);
      return view;
    });
    const { canvas, view } = this.#scenes;
    const scenery = view.load(built, subject.looks);
    await view.whenReady();
    const track = withRoad(built);
    const { arrange, decorate } = SCENES[subject.scene];
    const tableau = arrange(track, (centre, metres) => new Obstacles(scenery, centre, metres));
    for (const { frame, isLast } of framesOf(tableau, track, subject.looks)) {
      if (isLast) view.draw(frame);
      else view.animate(frame);
    }
    const pen = copyOf(canvas);
    decorate?.(pen);
    return pen.canvas.convertToBlob(JPEG);
  }
}
