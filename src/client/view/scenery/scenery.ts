import { type BufferGeometry, Group, Matrix4, Mesh } from 'three';
import type { Track } from '../../../game/track/index.ts';
import { Furnishings } from '../furniture/furnishings.ts';
import { CulledMesh } from '../render/culled-mesh.ts';
import type { Culler } from '../render/culler.ts';
import type { Materials } from '../render/materials.ts';
import { Model } from '../render/model.ts';
import { Shape } from '../render/shape.ts';
import { grain } from '../render/textures.ts';
import { type Clearance, KeepOut } from '../road/keep-out.ts';
import { sceneryLines } from '../road/lines.ts';
import { ORDER, Road } from '../road/road.ts';
import { RoadsideBuilder } from '../road/roadside-builder.ts';
import { addPiers } from '../road/structure.ts';
import { RANKS } from '../road/surfaces.ts';
import type { Landscape, Theme } from '../themes.ts';
import { City } from './city.ts';
import { Flock } from './flock.ts';
import type { Placed } from './ground-spots.ts';
import { windowsTexture } from './ground-textures.ts';
import type { Landmark } from './landmark.ts';
import { LANDMARKS, type LandmarkName } from './landmarks.ts';
import { addOrbit } from './orbit.ts';
import { placeScenery } from './placement.ts';
import { buildPropField, placementMatrix } from './prop-field.ts';
import { PROPS, type Prop } from './props/index.ts';
import { buildSky } from './sky.ts';
import { Terrain } from './terrain.ts';
import { buildTerrainShapes, buildWater, RIPPLE_METRES } from './terrain-mesh.ts';

const ROTOR_RADIANS_PER_SECOND = 0.6;
const SEA_UNDER_LEVEL_METRES = 0.5;

/** Everything that stays in place during a race: the road and what surrounds it. */
export class Scenery extends Group {
  readonly track: Track;
  readonly theme: Theme;
  /**
   * The parts that lie on the track's own triangles. Everything else stays out of the karts' way.
   */
  readonly road: Group;
  /** The level, props and movers of the track's maker. */
  readonly furnishings: Furnishings;
  readonly #materials: Materials;
  readonly #culled: Pick<CulledMesh, 'cull'>[] = [];
  readonly #rotors: Mesh[] = [];
  #water: Mesh | undefined;
  #flock: Flock | undefined;

  constructor(track: Track, theme: Theme, materials: Materials) {
    super();
    this.track = track;
    this.theme = theme;
    this.#materials = materials;
    const solids = new Shape();
    const keepOut = new KeepOut(track);
    const roadside = new RoadsideBuilder(solids, keepOut);
    const road = new Road(track, theme, materials, roadside);
    this.road = road.surfaces;
    this.#culled.push(road);
    this.add(buildSky(theme, materials), road);
    const { landscape } = theme;
    const [line] = sceneryLines(track);
    const hasLand = landscape && line;
    const terrain = hasLand ? new Terrain(track, landscape.relief) : undefined;
    this.furnishings = new Furnishings(track, theme, materials, terrain);
    this.#culled.push(this.furnishings);
    this.add(this.furnishings);
    if (landscape) {
      const underLevelMetres = this.furnishings.lowestMetres - SEA_UNDER_LEVEL_METRES;
      if (terrain || track.look.level)
        this.#addSea(landscape, terrain?.waterLevelMetres ?? underLevelMetres);
      if (terrain) this.#addLand(roadside, theme, landscape, terrain);
    }
    if (line) {
      this.#flock = theme.flyers && new Flock(line, theme.flyers, keepOut, materials);
      if (this.#flock) this.add(this.#flock);
      if (theme.setting === 'orbit') {
        // These bodies cast no shadows, because the moon's would be far too large for the shadow
        // map.
        const bodies = new Shape();
        addOrbit(new RoadsideBuilder(bodies, keepOut), track, materials.settings.detailed);
        this.#addLayer(new CulledMesh(bodies, materials.create()), ORDER.terrain).receiveShadow =
          false;
      }
    }
    this.#addLayer(new CulledMesh(solids, materials.create()), ORDER.solids).castShadow =
      theme.setting !== 'city';
  }

  update(culler: Culler, clockSeconds: number): void {
    const { position } = culler;
    for (const part of this.#culled) part.cull(culler);
    for (const rotor of this.#rotors) rotor.rotation.z = clockSeconds * ROTOR_RADIANS_PER_SECOND;
    this.#flock?.fly(clockSeconds);
    if (!this.#water) return;
    this.#water.position.x = Math.round(position.x / RIPPLE_METRES) * RIPPLE_METRES;
    this.#water.position.z = Math.round(position.z / RIPPLE_METRES) * RIPPLE_METRES;
  }

  #addLayer(mesh: CulledMesh, order: number, parent: Group = this): CulledMesh {
    mesh.renderOrder = order;
    mesh.receiveShadow = true;
    this.#culled.push(mesh);
    parent.add(mesh);
    return mesh;
  }

  #addSea(landscape: Landscape, heightMetres: number): void {
    this.#water = buildWater(landscape, this.#materials);
    this.#water.position.y = heightMetres;
    this.#water.renderOrder = ORDER.water;
    this.add(this.#water);
  }

  #addLand(roadside: RoadsideBuilder, theme: Theme, landscape: Landscape, terrain: Terrain): void {
    const materials = this.#materials;
    if (!terrain.isFlat) {
      const { turf, cliffs } = buildTerrainShapes(terrain, landscape);
      const cover =
        landscape.relief.form === 'hills' || landscape.sea.kind === 'lava' ? 'grass' : 'sand';
      for (const [shape, name] of [
        [turf, cover],
        [cliffs, 'strata'],
      ] as const) {
        const material = materials.create({ ...grain(name), rank: RANKS.terrain });
        this.#addLayer(new CulledMesh(shape, material), ORDER.terrain);
      }
    }
    addPiers(roadside, this.track, theme, terrain);

    const { footprints } = this.furnishings;
    const room: Clearance = {
      isClear: (box, matrix) =>
        footprints.isClear(box, matrix) && roadside.keepOut.isClear(box, matrix),
    };
    const { landmarks, props } = placeScenery(this.track, theme, landscape, terrain, room);
    if (theme.setting === 'city') {
      const builder = new RoadsideBuilder(roadside.shape, room);
      const { facades } = new City(this.track, theme, terrain, builder, landmarks);
      const windows = materials.create({ map: windowsTexture(), unlit: true });
      this.#addLayer(new CulledMesh(facades, windows), ORDER.terrain);
    }
    for (const name of new Set(landmarks.map((placed) => placed.name))) {
      const copies = landmarks.filter((placed) => placed.name === name);
      this.#addLandmark(roadside.shape, LANDMARKS[name], copies);
    }
    for (const name of new Set(props.map((placed) => placed.name))) {
      if (!materials.settings.detailed && (PROPS[name] as Prop).isDecoration) continue;
      const copies = props.filter((placed) => placed.name === name);
      const field = buildPropField(name, copies, materials);
      this.#culled.push(field);
      this.add(field);
    }
  }

  #addLandmark(solids: Shape, landmark: Landmark, copies: Placed<LandmarkName>[]): void {
    const geometryOf = (part: Pick<Landmark, 'build'>): BufferGeometry => {
      const model = new Model(this.#materials.settings.detailed);
      part.build(model);
      return model.toGeometry();
    };
    const body = geometryOf(landmark);
    for (const copy of copies) solids.append(body, placementMatrix(copy));
    if (!landmark.rotor) return;
    const [geometry, material] = [geometryOf(landmark.rotor), this.#materials.create()];
    const offset = new Matrix4().makeTranslation(...landmark.rotor.at);
    for (const copy of copies) {
      const rotor = new Mesh(geometry, material);
      const hub = new Group().add(rotor);
      hub.applyMatrix4(placementMatrix(copy).multiply(offset));
      this.#rotors.push(rotor);
      this.add(hub);
    }
  }
}
