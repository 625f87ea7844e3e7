import '../shared/page.css';
import {
  CircleGeometry,
  Color,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  PerspectiveCamera,
  Scene,
  Timer,
  WebGLRenderer,
} from 'three';
import { generateController, type LayerStatus, parseTemplate } from 'whirlkart/anim';
import { describeScene, ModelAnimator } from 'whirlkart/anim/three';
import { element } from '../shared/element.ts';
import { CLIPS, createRobot } from './robot.ts';
import template from './template.json' with { type: 'json' };

const robot = createRobot();
// A game would run `whirlkart anim generate` as it builds, and fetch the controller.
const { controller } = generateController(parseTemplate(template), describeScene(robot, CLIPS));
const animator = new ModelAnimator(controller, robot, CLIPS);

const floor = new Mesh(
  new CircleGeometry(1.3, 64).rotateX(-Math.PI / 2),
  new MeshStandardMaterial({ color: '#7fd66b' }),
);
floor.receiveShadow = true;
const sun = new DirectionalLight('#fff3dc', 2.2);
sun.position.set(1, 4, 3);
sun.castShadow = true;
const scene = new Scene().add(robot, floor, sun, new HemisphereLight('#ffffff', '#7d8aa8', 1.5));
scene.background = new Color('#a9d8ff');
const camera = new PerspectiveCamera(35);
camera.position.set(-2.8, 1.9, 4);
camera.lookAt(-0.3, 0.8, -0.2);
const canvas = element<HTMLCanvasElement>('scene');
const renderer = new WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;

const slider = (id: string): number => element<HTMLInputElement>(id).valueAsNumber;
element('wave').addEventListener('click', () => animator.trigger('wave'));

function describeLayer(layer: LayerStatus): string {
  const states = layer.activeStates().map(({ name, weight }) => `${name} ${weight.toFixed(2)}`);
  return `${layer.name}: ${states.slice(-2).join(' → ')}`;
}

const timer = new Timer();
timer.connect(document);
let steps = 0;
renderer.setAnimationLoop((milliseconds) => {
  animator.set('pace', slider('pace'));
  animator.set('look', slider('look'));
  for (const event of animator.update(timer.update(milliseconds).getDelta() * slider('time'))) {
    if (event === 'step') element('steps').textContent = String(++steps);
  }
  element('states').textContent = animator.layers.map(describeLayer).join('\n');

  if (canvas.width !== innerWidth || canvas.height !== innerHeight) {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  renderer.render(scene, camera);
});
