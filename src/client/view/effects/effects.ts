import { Group, Vector3 } from 'three';
import { distance, smoothstep } from '../../../base/math/index.ts';
import type { Effect, EffectPart } from '../../../game/content/index.ts';
import { type DrawnRace, HAZARDS_PER_KART, type Pane } from '../../../game/play/index.ts';
import type { Track } from '../../../game/track/index.ts';
import type { Zone } from '../../../game/world/index.ts';
import type { ViewFrame } from '../frame.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Materials } from '../render/materials.ts';
import type { Theme } from '../themes.ts';
import { Anchor } from './anchor.ts';
import { BlobShadows } from './blob-shadows.ts';
import { type EffectInstance, instancesFor } from './effect-instance.ts';
import { EffectTarget, readHazard, readKart, readPickup } from './effect-target.ts';
import { Marks, Trail } from './marks.ts';
import { pack, WHITE } from './paint.ts';
import { Particles } from './particles.ts';
import { Shapes } from './shapes.ts';
import { SpeedLines } from './speed-lines.ts';

/** Distances from the camera. Particles thin out from `dense` on, and end at `particles`. */
const RANGE_METRES = { dense: 12, particles: 75, fading: 110, all: 140, chase: 12 };
const HAZARDS = ['shot', 'seeker', 'trap', 'blast'] as const;

const NO_PANES: readonly Pane[] = [];

const gaze = new Vector3();

/** Plays the effects of one race, on all of its karts, hazards and pickups. */
export class Effects extends Group {
  readonly #track: Track;
  readonly #theme: Theme;
  readonly #figures: readonly KartFigure[];
  readonly #particleShare: number;
  readonly #karts: readonly EffectTarget[];
  readonly #hazards: readonly EffectTarget[];
  readonly #pickups: readonly { readonly target: EffectTarget; readonly zone: Zone }[];
  readonly #anchor: Anchor;
  readonly #particles: Particles;
  readonly #marks: Marks;
  readonly #shapes: Shapes;
  readonly #speedLines: SpeedLines;
  readonly #shadows: BlobShadows;
  readonly #trails = new Map<EffectInstance, Trail[]>();
  #instances: readonly EffectInstance[] = [];
  #isNewList = true;
  #race: DrawnRace | undefined;

  constructor(
    track: Track,
    theme: Theme,
    figures: readonly KartFigure[],
    materials: Materials,
    effects: readonly Effect[],
  ) {
    super();
    const { settings } = materials;
    const clock = materials.uniforms.seconds;
    this.#track = track;
    this.#theme = theme;
    this.#figures = figures;
    this.#particleShare = settings.particleShare;
    this.#karts = figures.map(({ look }, kart) =>
      Object.assign(new EffectTarget(), { kart, kartId: look.kart.id, driverId: look.driver.id }),
    );
    this.#hazards = Array.from(
      { length: figures.length * HAZARDS_PER_KART },
      () => new EffectTarget(),
    );
    this.#pickups = track.world.zones
      .filter(({ kind }) => kind === 'box' || kind === 'find')
      .map((zone) => ({ target: new EffectTarget(), zone }));
    this.#anchor = new Anchor(track, figures);
    this.#particles = new Particles(this.#anchor, materials);
    this.#marks = new Marks(track, this.#anchor, clock, settings.particleShare);
    this.#shapes = new Shapes(this.#anchor, figures.length, materials);
    this.#speedLines = new SpeedLines(clock);
    this.#shadows = new BlobShadows(figures.length, settings.shadowMap ? 0.35 : 0.55);
    this.add(this.#particles, this.#marks, this.#shapes, this.#speedLines, this.#shadows);
    this.replace(effects);
  }

  /**
   * Plays another list of effects from the next frame on. Particles that are in the air carry on.
   */
  replace(effects: readonly Effect[]): void {
    this.#instances = [
      ...this.#karts.flatMap((target) => instancesFor(effects, target, ['kart'])),
      ...this.#hazards.flatMap((target) => instancesFor(effects, target, HAZARDS)),
      ...this.#pickups.flatMap(({ target, zone }) =>
        instancesFor(effects, target, [zone.kind === 'box' ? 'box' : 'find']),
      ),
    ];
    this.#trails.clear();
    this.#isNewList = true;
  }

  update(frame: ViewFrame): void {
    const isCut = frame.isCut === true || frame.drawn !== this.#race;
    const { position, up } = frame.poses[frame.focus];
    const { body } = frame.drawn.karts[frame.focus];
    this.#race = frame.drawn;
    this.#read(frame);
    this.#shadows.update(this.#figures, this.#track);
    this.#particles.watched.copy(up).multiplyScalar(body.centre.y).add(position);
    this.#particles.beginFrame(frame.seconds, isCut);
    this.#marks.beginFrame(isCut);
    this.#speedLines.beginFrame();
    this.#shapes.empty();
    for (const instance of this.#instances) {
      instance.step(frame, isCut || this.#isNewList);
      if (instance.flow > 0 || instance.strength > 0) this.#draw(instance, frame);
    }
    this.#isNewList = false;
  }

  #read(frame: ViewFrame): void {
    for (const target of this.#karts) {
      readKart(target, frame, this.#theme.road.snowy === true);
      target.cues = this.#figures[target.kart].cues;
    }
    for (let slot = 0; slot < this.#hazards.length; slot++) {
      const hazard = frame.drawn.hazards[slot];
      if (hazard) readHazard(this.#hazards[slot], hazard);
    }
    for (const { target, zone } of this.#pickups) readPickup(target, zone, frame);
  }

  #draw(instance: EffectInstance, frame: ViewFrame): void {
    const { target } = instance;
    const { sockets, parts } = instance.effect;
    let metres = distance(target.position, frame.camera.position);
    for (const { camera } of frame.panes ?? NO_PANES)
      metres = Math.min(metres, distance(target.position, camera.position));
    if (metres > RANGE_METRES.all) return;
    const figure = target.kart < 0 ? undefined : this.#figures[target.kart];
    const shown = figure ? figure.presence.value * Number(figure.visible) : 1;
    const presence = shown * (1 - smoothstep(RANGE_METRES.fading, RANGE_METRES.all, metres));
    const isNear = metres < RANGE_METRES.particles;
    const density = this.#particleShare * shown * Math.min(1, RANGE_METRES.dense / metres);
    for (let socket = 0; socket < sockets.length; socket++) {
      if (!this.#anchor.moveTo(sockets[socket], instance)) continue;
      for (let index = 0; index < parts.length; index++) {
        const part = parts[index];
        if (part.kind === 'speedLines') {
          if (this.#showsSpeedLines(target, frame, metres))
            this.#speedLines.show(pack(part.colour), part.opacity * instance.strength);
          continue;
        }
        const tint = this.#tintOf(part.tintFrom, instance);
        if (part.kind === 'particles' && isNear)
          this.#particles.emit(part, instance, tint, density);
        if (part.kind === 'mark' && isNear && instance.flow > 0)
          this.#marks.extend(part, this.#trailOf(instance, socket * parts.length + index), tint);
        if (presence === 0) continue;
        if (part.kind === 'sprite')
          this.#particles.drawSprite(part, instance, tint, socket, presence);
        if (part.kind === 'shape') this.#shapes.draw(part, instance, tint, socket, presence);
      }
    }
  }

  /** Speed lines show only to a camera that follows close behind the kart. */
  #showsSpeedLines({ kart, forward }: EffectTarget, frame: ViewFrame, metres: number): boolean {
    // The lines are drawn over the whole picture, so every pane would show them.
    if (frame.panes) return false;
    if (frame.reducedMotion || kart !== frame.focus || metres > RANGE_METRES.chase) return false;
    return gaze.copy(frame.camera.target).sub(frame.camera.position).normalize().dot(forward) > 0.7;
  }

  #tintOf(from: EffectPart<'shape'>['tintFrom'], { target, item }: EffectInstance): number {
    const { kart, surface } = target;
    if (from === 'item') return item ? pack(item.colour) : WHITE;
    if (from === undefined || kart < 0) return WHITE;
    if (from !== 'surface') return pack(this.#figures[kart].look[from].colour);
    if (surface === undefined || surface === 'ramp') return WHITE;
    return pack(this.#theme.surfaces[surface === 'snow' ? 'grass' : surface]);
  }

  #trailOf(instance: EffectInstance, index: number): Trail {
    const trails = this.#trails.get(instance) ?? [];
    this.#trails.set(instance, trails);
    trails[index] ??= new Trail();
    return trails[index];
  }
}
