import { Mesh, MeshNormalMaterial, type Object3D, TorusKnotGeometry } from 'three';
import { ChaseCamera } from 'whirlkart/camera';
import { type KartInput, speedMph } from 'whirlkart/race';
import { buildMeshTrack, createRaycast } from 'whirlkart/track';
import { element } from '../shared/element.ts';
import { Stage } from '../shared/stage.ts';
import { Stepper } from '../shared/stepper.ts';
import { findStart, loadModel, sizeOf, trianglesOf } from './model.ts';

/** A smaller model is a prop, not a place, so it is enlarged to this. */
const MIN_SIZE_METRES = 200;

const stage = new Stage();
const sizeInput = element<HTMLInputElement>('size');
const allTerrainInput = element<HTMLInputElement>('all-terrain');

interface Ride {
  readonly model: Object3D;
  readonly stepper: Stepper;
  readonly camera: ChaseCamera;
}

function startRide(model: Object3D, sizeMetres = Math.max(MIN_SIZE_METRES, sizeOf(model))): Ride {
  model.scale.multiplyScalar(sizeMetres / (sizeOf(model) || 1));
  const positions = trianglesOf(model);
  const track = buildMeshTrack({
    positions,
    start: { position: findStart(positions) },
    allTerrain: allTerrainInput.checked,
  });
  sizeInput.valueAsNumber = Math.round(sizeMetres);
  element('status').textContent = `Driving on ${positions.length / 9} triangles.`;
  return {
    model,
    stepper: new Stepper(track),
    camera: new ChaseCamera({ raycast: createRaycast(track) }),
  };
}

let ride = startRide(
  new Mesh(
    new TorusKnotGeometry(80, 22, 220, 36).rotateX(Math.PI / 2),
    new MeshNormalMaterial({ flatShading: true }),
  ),
);
stage.scene.add(ride.model);

/** A model that cannot be used leaves the ride as it was. */
async function changeRide(next: () => Ride | Promise<Ride>): Promise<void> {
  try {
    const started = await next();
    stage.scene.remove(ride.model).add(started.model);
    ride = started;
  } catch (error) {
    element('status').textContent = `Sorry: ${(error as Error).message}.`;
  }
  (document.activeElement as HTMLElement | null)?.blur();
}

function open(files: FileList | null | undefined): void {
  if (!files?.length) return;
  changeRide(async () => {
    const { model, missing } = await loadModel([...files]);
    const started = startRide(model);
    if (missing.length > 0)
      element('status').append(` For its colours, drop ${missing.join(', ')} with it.`);
    return started;
  });
}

element<HTMLInputElement>('files').addEventListener('change', ({ target }) =>
  open((target as HTMLInputElement).files),
);
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files);
});
for (const input of [sizeInput, allTerrainInput]) {
  input.addEventListener('change', () => {
    if (sizeInput.value && sizeInput.reportValidity())
      changeRide(() => startRide(ride.model, sizeInput.valueAsNumber));
  });
}

const held = new Set<string>();
addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());

function readKeys(): Partial<KartInput> {
  const down = (...codes: string[]): number => Number(codes.some((code) => held.has(code)));
  return {
    throttle: down('ArrowUp', 'KeyW') - down('ArrowDown', 'KeyS'),
    steer: down('ArrowLeft', 'KeyA') - down('ArrowRight', 'KeyD'),
    drift: held.has('Space'),
    rescue: held.has('KeyR'),
  };
}

stage.eachFrame((seconds) => {
  const { stepper, camera } = ride;
  stepper.advance(seconds, [readKeys()]);
  stage.draw(
    stepper.pose,
    camera.update(stepper.pose, seconds, { driftSide: stepper.kart.drift.side }),
  );
  element('speed').textContent = speedMph(stepper.kart).toFixed(0);
});
