import { Group } from 'three';
import type { Track } from '../../../game/track/index.ts';
import { CulledMesh } from '../render/culled-mesh.ts';
import type { Culler } from '../render/culler.ts';
import type { Materials } from '../render/materials.ts';
import { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';
import { addBarriers } from './barriers.ts';
import { buildGantries } from './gantry.ts';
import { addGates } from './gates.ts';
import { addGravityZones } from './gravity-zones.ts';
import { buildMarkings } from './markings.ts';
import { buildPads } from './pads.ts';
import type { RoadsideBuilder } from './roadside-builder.ts';
import { addChevrons } from './signs.ts';
import { addSlabs } from './structure.ts';
import { launchTexture, padTexture, wearTexture } from './surface-maps.ts';
import { ARROW_SCROLL, buildSurfaces, RANKS } from './surfaces.ts';
import { trimSheet } from './trim.ts';

/** What covers most is drawn first, so that fewer pixels are shaded twice. */
export const ORDER = { solids: 1, paint: 2, road: 3, terrain: 4, water: 5, sky: 6 };

/** The road with its paint, barriers and gantry. Gates, signs and tunnels are added to `roadside`. */
export class Road extends Group {
  /**
   * The parts that lie on the track's own triangles. Everything else stays out of the karts' way.
   */
  readonly surfaces = new Group();
  readonly #culled: CulledMesh[] = [];

  constructor(track: Track, theme: Theme, materials: Materials, roadside: RoadsideBuilder) {
    super();
    const { detailed } = materials.settings;
    this.add(this.surfaces);
    this.#addGround(track, theme, materials);

    const trim = materials.create({ map: trimSheet(track.name, theme, detailed), sheen: 0.45 });
    const [walls, details, slabs] = [new Shape(), new Shape(), new Shape()];
    addBarriers(walls, detailed ? details : undefined, track, theme);
    this.#addLayer(new CulledMesh(walls, trim), ORDER.solids).castShadow = true;
    this.#addLayer(new CulledMesh(details, trim), ORDER.solids).showsFar = false;
    for (const gantry of buildGantries(track, theme, trim)) this.add(gantry);

    addSlabs(slabs, track, theme);
    const underneath = new CulledMesh(slabs, materials.create({ rank: RANKS.terrain }));
    this.add(this.#addLayer(underneath, ORDER.terrain));
    underneath.castShadow = true;
    addChevrons(roadside, track);
    addGates(roadside, track, theme);
  }

  cull(culler: Culler): void {
    for (const part of this.#culled) part.cull(culler);
  }

  #addGround(track: Track, theme: Theme, materials: Materials): void {
    const pads = buildPads(track, 'pad');
    for (const mesh of buildSurfaces(track, theme, materials, pads)) {
      this.#addLayer(mesh, ORDER.road);
    }
    const markings = buildMarkings(track, theme, materials.settings.detailed);
    // With the paint, their struts cast no shadows.
    addGravityZones(markings, track);
    const paint = materials.create({ map: wearTexture(), sheen: 0.3, rank: RANKS.paint });
    this.#addLayer(new CulledMesh(markings, paint), ORDER.paint);
    for (const [shape, map] of [
      [pads, padTexture()],
      [buildPads(track, 'launch'), launchTexture()],
    ] as const) {
      const arrows = materials.create({ map, scroll: ARROW_SCROLL, unlit: true, rank: RANKS.pad });
      this.#addLayer(new CulledMesh(shape, arrows), ORDER.paint);
    }
  }

  #addLayer(mesh: CulledMesh, order: number): CulledMesh {
    mesh.renderOrder = order;
    mesh.receiveShadow = true;
    this.#culled.push(mesh);
    this.surfaces.add(mesh);
    return mesh;
  }
}
