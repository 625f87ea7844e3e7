import { Box3, Group, Matrix4, Vector3 } from 'three';
import {
  boundsOf,
  type Model,
  type Prop,
  type Shape,
  type Track,
} from '../../../game/track/index.ts';
import { createFrame, KEY_STRIDE, type Mover, poseAt } from '../../../game/world/index.ts';
import type { ViewFrame } from '../frame.ts';
import { buildLevel } from '../meshes/level.ts';
import { MeshMaterials } from '../meshes/mesh-materials.ts';
import type { CulledMesh } from '../render/culled-mesh.ts';
import type { Culler } from '../render/culler.ts';
import { DetailBudget } from '../render/detail.ts';
import { type Copy, groupByCell, InstanceField } from '../render/instance-field.ts';
import type { Materials } from '../render/materials.ts';
import { frameMatrix } from '../render/model.ts';
import type { Terrain } from '../scenery/terrain.ts';
import type { Theme } from '../themes.ts';
import { fieldModelOf } from './field-models.ts';
import { Footprints } from './footprints.ts';
import { Scatter, type Scatterer } from './scatter.ts';

const CELL_METRES = 24;
/** A mover keeps scenery off at most this many places on its way. */
const MOST_SWEEP_STEPS = 500;

interface MovingCopy extends Copy {
  readonly mover: Mover;
  readonly field: InstanceField;
}

const pose = createFrame();
const placement = new Matrix4();

/** The matrix is reused by the next call. */
const matrixAt = ({ mover, matrix }: Omit<MovingCopy, 'field'>, seconds: number): Matrix4 =>
  frameMatrix(poseAt(pose, mover, seconds), placement).multiply(matrix);

/** A built-in prop takes the colours that the theme gives to its own copies. */
function tintsOf(model: Model, { landscape, road }: Theme): readonly string[] {
  if (model === 'flag' || model === 'marquee' || model === 'crystal') return road.flags;
  return landscape?.scatter.find(({ prop }) => prop === model)?.tints ?? ['white'];
}

function standingMatrix({ frame, isOffTrack }: Prop, terrain: Terrain | undefined): Matrix4 {
  const { x, z } = frame.position;
  if (!isOffTrack || !terrain) return frameMatrix(frame);
  const y = Math.max(terrain.heightAt(x, z), terrain.waterLevelMetres);
  return frameMatrix(frame).setPosition(x, y, z);
}

/** The box that karts touch, in the model's own units. */
function touchedBox(model: Model): Box3 {
  const { min, max } = boundsOf({ model, frame: createFrame() });
  return new Box3(new Vector3().copy(min), new Vector3().copy(max));
}

/** All that a track's maker has brought or placed: the level, the props and the movers. */
export class Furnishings extends Group {
  /** The height of the level's lowest point. */
  readonly lowestMetres: number;
  readonly footprints = new Footprints();
  readonly #meshMaterials: MeshMaterials;
  readonly #culled: (CulledMesh | InstanceField)[];
  readonly #moving: MovingCopy[] = [];
  readonly #budget: DetailBudget;
  readonly #scatter: Scatter;

  constructor(track: Track, theme: Theme, materials: Materials, terrain: Terrain | undefined) {
    super();
    const { level, props, movers } = track.look;
    const models = new Set([...props, ...movers].map(({ model }: Shape) => model));
    const meshes = [...models].flatMap((model) => (typeof model === 'string' ? [] : model.mesh));
    this.#meshMaterials = new MeshMaterials(materials, level?.model.mesh, new Set(meshes).size);
    this.#culled = level ? buildLevel(level, this.#meshMaterials) : [];
    this.lowestMetres = this.#culled
      .flatMap(({ cells }) => cells.map(({ bounds }) => bounds.min.y))
      .reduce((lowest, metres) => Math.min(lowest, metres), track.world.start.position.y);

    const scatterers: Scatterer[] = [];
    for (const model of models) {
      const tints = tintsOf(model, theme);
      const standing = props
        .filter((prop) => prop.model === model)
        .map((prop, index) => ({
          matrix: standingMatrix(prop, terrain),
          tint: tints[index % tints.length],
          scatters: prop.contact === 'scatters',
        }));
      const moving = movers.flatMap((shape, index) =>
        shape.model === model
          ? { matrix: frameMatrix(shape.frame), tint: tints[0], mover: track.world.movers[index] }
          : [],
      );
      const fieldModel = fieldModelOf(model, materials, this.#meshMaterials);
      for (const { matrix } of standing) this.footprints.add(fieldModel.extent, matrix);
      for (const copy of moving) this.#addSweep(fieldModel.extent, copy);
      const field = new InstanceField(fieldModel, [
        ...groupByCell(standing, CELL_METRES),
        ...moving.map((copy) => [copy]),
      ]);
      for (const mesh of field.children) mesh.receiveShadow = true;
      this.#culled.push(field);
      for (const copy of moving) this.#moving.push(Object.assign(copy, { field }));
      let extent: Box3 | undefined;
      for (const copy of standing.filter(({ scatters }) => scatters)) {
        extent ??= touchedBox(model);
        scatterers.push({ matrix: copy.matrix, extent, show: (at) => field.move(copy, at) });
      }
    }
    this.#scatter = new Scatter(scatterers, track.world.collision);
    const { settings } = materials;
    const cells = this.#culled.flatMap((part) => [...part.cells]);
    const triangles = level ? settings.levelTriangles : settings.propTriangles;
    this.#budget = new DetailBudget(cells, triangles, settings);
    for (const part of this.#culled) this.add(part);
    this.#placeMovers(0);
  }

  whenReady(): Promise<void> {
    return this.#meshMaterials.whenReady();
  }

  animate(frame: ViewFrame): void {
    this.#placeMovers(frame.drawn.seconds);
    this.#scatter.update(frame, frame.isCut);
  }

  cull(culler: Culler): void {
    this.#budget.fit(culler);
    for (const part of this.#culled) part.cull(culler);
  }

  #addSweep(extent: Box3, copy: Omit<MovingCopy, 'field'>): void {
    const { keys, roundSeconds } = copy.mover;
    const steps = Math.min(MOST_SWEEP_STEPS, keys.length / KEY_STRIDE / 4);
    for (let step = 0; step < steps; step++)
      this.footprints.add(extent, matrixAt(copy, (roundSeconds * step) / steps));
  }

  #placeMovers(seconds: number): void {
    for (const copy of this.#moving) copy.field.move(copy, matrixAt(copy, seconds));
  }
}
