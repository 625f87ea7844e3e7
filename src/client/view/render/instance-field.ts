import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  DynamicDrawUsage,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
} from 'three';
import { groupBy } from '../../../base/math/index.ts';
import { type Culler, cellKey, classifyCells, type Nearness } from './culler.ts';
import type { DetailedCell } from './detail.ts';

/** What one draw call shows of a model. */
export interface Piece {
  readonly geometry: BufferGeometry;
  readonly material: Material;
  readonly castsShadow: boolean;
  readonly shadowMaterial?: Material | undefined;
}

export interface FieldModel {
  readonly extent: Box3;
  /** From the finest to the coarsest, which may have no pieces. Errors are in the model's units. */
  readonly levels: readonly { readonly error: number; readonly pieces: readonly Piece[] }[];
}

export interface Copy {
  readonly matrix: Matrix4;
  readonly tint: ColorRepresentation;
}

interface CopyCell extends DetailedCell {
  readonly matrices: Float32Array;
  readonly tints: Float32Array;
}

const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const [box, colour, placement] = [new Box3(), new Color(), new Matrix4()];

/** Groups copies by where they stand. */
export function groupByCell<Member extends Copy>(
  copies: readonly Member[],
  cellMetres: number,
): Member[][] {
  const keyOf = ({ matrix: { elements } }: Copy): number =>
    cellKey(elements[12], elements[14], cellMetres);
  return [...groupBy(copies, keyOf).values()];
}

const trianglesIn = (pieces: readonly Piece[]): number =>
  pieces.reduce((sum, { geometry }) => sum + (geometry.index?.count ?? 0) / 3, 0);

function upload(attribute: BufferAttribute, items: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, items * attribute.itemSize);
  attribute.needsUpdate = true;
}

/** The copies of a piece that are in view. Near ones come first, and only they cast shadows. */
class PieceCopies extends InstancedMesh {
  nearCount = 0;
  #wholeCount = 0;
  readonly tints: InstancedBufferAttribute;

  constructor({ geometry, material, castsShadow, shadowMaterial }: Piece, capacity: number) {
    super(geometry, material, capacity);
    this.tints = new InstancedBufferAttribute(new Float32Array(capacity * 3), 3);
    this.instanceColor = this.tints.setUsage(DynamicDrawUsage);
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    this.castShadow = castsShadow;
    this.customDepthMaterial = shadowMaterial;
    this.frustumCulled = false;
    this.visible = false;
  }

  override onBeforeShadow(): void {
    this.#wholeCount = this.count;
    this.count = this.nearCount;
  }

  override onAfterShadow(): void {
    this.count = this.#wholeCount;
  }
}

/** Draws every copy of one model, with a draw call for each level of detail that is in view. */
export class InstanceField extends Group {
  readonly cells: readonly CopyCell[];
  /** Far cells take the second level. Otherwise a `DetailBudget` chooses the levels. */
  coarsensFar = false;
  readonly #extent: Box3;
  readonly #levels: PieceCopies[][];
  readonly #slots = new Map<Copy, { readonly cell: CopyCell; readonly slot: number }>();

  /** Each group is culled as one. Either all of the copies are mirrored, or none is. */
  constructor({ extent, levels }: FieldModel, groups: readonly (readonly Copy[])[]) {
    super();
    this.#extent = extent;
    // three.js turns triangles round for a mirrored object, but not for a mirrored instance.
    if (groups[0]?.[0].matrix.determinant() < 0) this.scale.x = -1;
    this.cells = groups.map((members) => {
      const scale = Math.max(...members.map(({ matrix }) => matrix.getMaxScaleOnAxis()));
      const cell: CopyCell = {
        bounds: new Box3(),
        matrices: new Float32Array(members.length * 16),
        tints: new Float32Array(members.length * 3),
        levels: levels.map(({ error, pieces }) => ({
          errorMetres: error * scale,
          triangles: trianglesIn(pieces) * members.length,
        })),
        level: 0,
        nearness: 'hidden',
      };
      members.forEach((member, slot) => {
        this.#slots.set(member, { cell, slot });
        this.move(member, member.matrix);
        colour.set(member.tint).toArray(cell.tints, slot * 3);
      });
      return cell;
    });
    this.#levels = levels.map(({ pieces }) =>
      pieces.map((piece) => new PieceCopies(piece, this.#slots.size)),
    );
    for (const mesh of this.#levels.flat()) this.add(mesh);
  }

  /** A cell's bounds follow a copy that has it to itself, and otherwise only grow. */
  move(copy: Copy, matrix: Matrix4): void {
    const { cell, slot } = this.#slots.get(copy) as { cell: CopyCell; slot: number };
    if (cell.tints.length === 3) cell.bounds.makeEmpty();
    cell.bounds.union(box.copy(this.#extent).applyMatrix4(matrix));
    placement.copy(matrix);
    if (this.scale.x < 0) placement.premultiply(MIRROR);
    placement.toArray(cell.matrices, slot * 16);
    cell.isStale = true;
  }

  cull(culler: Culler): void {
    if (!classifyCells(culler, this.cells)) return;
    if (this.coarsensFar)
      for (const cell of this.cells) cell.level = Number(cell.nearness === 'far');
    for (const [level, meshes] of this.#levels.entries()) {
      for (const mesh of meshes) {
        mesh.nearCount = this.#fill(mesh, level, 'near', 0);
        mesh.count = this.#fill(mesh, level, 'far', mesh.nearCount);
        mesh.visible = mesh.count > 0;
        upload(mesh.instanceMatrix, mesh.count);
        upload(mesh.tints, mesh.count);
      }
    }
  }

  #fill(mesh: PieceCopies, level: number, nearness: Nearness, first: number): number {
    let next = first;
    for (const cell of this.cells) {
      if (cell.nearness !== nearness || cell.level !== level) continue;
      mesh.instanceMatrix.array.set(cell.matrices, next * 16);
      mesh.tints.array.set(cell.tints, next * 3);
      next += cell.tints.length / 3;
    }
    return next;
  }
}
