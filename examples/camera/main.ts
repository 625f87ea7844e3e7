import {
  BufferGeometry,
  ConeGeometry,
  Float32BufferAttribute,
  Mesh,
  MeshLambertMaterial,
} from 'three';
import { element } from '../shared/element.ts';
import { Stage } from '../shared/stage.ts';
import { Stepper } from '../shared/stepper.ts';
import { buildRing, Roadside } from './course.ts';
import { createRigs } from './rigs.ts';
import { WobbleMeter } from './wobble.ts';

const GRAPH_FRAMES = 160;
const TARGET_PIXELS = 0.5;

const track = buildRing(130, 4, 6);
const stepper = new Stepper(track, { drift: false });
const roadside = new Roadside(track);
const kartMeter = new WobbleMeter();
const stage = new Stage();

for (const { kind, positions, normals, indices } of track.patches) {
  if (kind === 'wall') continue;
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setIndex(indices);
  stage.scene.add(
    new Mesh(geometry, new MeshLambertMaterial({ color: kind === 'road' ? '#5a5f78' : '#6fbf4a' })),
  );
}
const postMaterial = new MeshLambertMaterial({ color: '#2f6fed' });
for (const { x, y, z } of roadside.posts) {
  stage.scene.add(new Mesh(new ConeGeometry(0.8, 5).translate(x, y + 2.4, z), postMaterial));
}

let rig = createRigs()[0];
let history: { kart: number; roadside: number }[] = [];

createRigs().forEach(({ name }, index, rigs) => {
  const choice = Object.assign(document.createElement('input'), { type: 'radio', name: 'rig' });
  choice.addEventListener('change', () => {
    rig = createRigs()[index];
    history = [];
    kartMeter.reset();
    roadside.reset();
    element('verdict').textContent = rig.verdict;
  });
  element('rigs').appendChild(document.createElement('label')).append(choice, ` ${name}`);
  if (index === rigs.length - 1) choice.click();
});

function drawGraph(): void {
  const graph = element<HTMLCanvasElement>('graph');
  const pen = graph.getContext('2d') as CanvasRenderingContext2D;
  // Logarithmic from 0.01 to 100 pixels, since the rigs differ a thousandfold.
  const toHeight = (pixels: number): number =>
    graph.height * (1 - Math.log10(Math.max(0.011, pixels) / 0.01) / 4);
  pen.clearRect(0, 0, graph.width, graph.height);
  pen.fillStyle = '#ffffff66';
  pen.fillRect(0, toHeight(TARGET_PIXELS), graph.width, 1);
  for (const [key, colour] of [
    ['kart', '#ffd23f'],
    ['roadside', '#6fd3ff'],
  ] as const) {
    pen.strokeStyle = colour;
    pen.beginPath();
    for (const [frame, sample] of history.entries())
      pen.lineTo((frame * graph.width) / GRAPH_FRAMES, toHeight(sample[key]));
    pen.stroke();
    element(`${key}-wobble`).textContent = Math.max(
      ...history.map((sample) => sample[key]),
    ).toFixed(2);
  }
}

let clockSeconds = 0;
stepper.advance(4);
stage.eachFrame((realSeconds) => {
  // On a slow machine the scene slows too, so that the graph shows the rig and not the machine.
  const evenSeconds = Math.min(realSeconds, 1 / 30);
  const seconds =
    evenSeconds * (element<HTMLInputElement>('uneven').checked ? 0.7 + 0.6 * Math.random() : 1);
  clockSeconds += seconds;
  const ticks = stepper.advance(seconds);
  const pose = rig.interpolates ? stepper.pose : stepper.kart;
  const view = rig.update(pose, seconds, ticks);
  stage.draw(pose, view);
  const sample = {
    kart: kartMeter.add(clockSeconds, pose.position, view),
    roadside: roadside.wobble(clockSeconds, stepper.kart, view),
  };
  history = [...history.slice(1 - GRAPH_FRAMES), sample];
  drawGraph();
});
