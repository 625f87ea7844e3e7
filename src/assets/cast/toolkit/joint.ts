import { type BufferGeometry, Matrix4 } from 'three';
import { type Facet, facetsOf, mirrored, recoat } from './facets.ts';
import type { Look, Region } from './looks.ts';
import { matrixOf, type Placement, type Triple } from './space.ts';

export interface Fitting extends Placement {
  /** Stripes and patches, each over the last. Regions are in the joint's space. */
  readonly coats?: readonly (readonly [Region, Look])[];
  /** What to leave out. */
  readonly cut?: Region;
}

export interface Rest extends Placement {
  /** For what spins: it neither takes nor casts baked shade, except its own. */
  readonly spins?: boolean;
}

/** A named node of a model, with the parts that move with it. */
export class Joint {
  readonly name: string;
  readonly rest: Rest;
  /** From this joint's space to the model's, at rest. */
  readonly matrix: Matrix4;
  readonly children: Joint[] = [];
  readonly facets: Facet[] = [];

  constructor(name: string, rest: Rest = {}, parent = new Matrix4()) {
    this.name = name;
    this.rest = rest;
    this.matrix = matrixOf(rest).premultiply(parent);
  }

  child(name: string, rest: Rest = {}): Joint {
    const child = new Joint(name, rest, this.matrix);
    this.children.push(child);
    return child;
  }

  add(shape: BufferGeometry, look: Look, fitting: Fitting = {}): this {
    this.facets.push(...fit(shape, look, fitting));
    return this;
  }

  /** Adds a part and its mirror image on the other side. */
  pair(shape: BufferGeometry, look: Look, fitting: Fitting = {}): this {
    const facets = fit(shape, look, fitting);
    this.facets.push(...facets, ...facets.map(mirrored));
    return this;
  }

  /** Takes the mirror image of another joint's parts, as a right arm does from a left. */
  mirror(other: Joint): this {
    this.facets.push(...other.facets.map(mirrored));
    return this;
  }

  /** Removes a region from all the parts added so far. */
  carve(region: Region): this {
    const kept = this.facets.flatMap((facet) => recoat(facet, region));
    this.facets.splice(0, this.facets.length, ...kept);
    return this;
  }

  /** Stretches all the parts added so far. */
  stretch([x, y, z]: Triple): this {
    const stretched = this.facets.map(
      ({ corners, look }): Facet => ({
        look,
        corners: corners.map(({ position, normal }) => ({
          position: [position[0] * x, position[1] * y, position[2] * z],
          normal: [normal[0] / x, normal[1] / y, normal[2] / z],
        })),
      }),
    );
    this.facets.splice(0, stretched.length, ...stretched);
    return this;
  }

  /** This joint and all below it. */
  family(): Joint[] {
    return [this, ...this.children.flatMap((child) => child.family())];
  }
}

function fit(shape: BufferGeometry, look: Look, fitting: Fitting): Facet[] {
  const { cut, coats = [] } = fitting;
  let facets = facetsOf(shape, matrixOf(fitting), look);
  if (cut !== undefined) facets = facets.flatMap((facet) => recoat(facet, cut));
  for (const [region, coat] of coats) facets = facets.flatMap((each) => recoat(each, region, coat));
  return facets;
}
