import 'driver.js/dist/driver.css';
import '../shared/sheet.css';
import { Guide, LessonGate } from 'whirlkart/tutorial';
import { Spotlight } from 'whirlkart/tutorial/web';
import { element } from '../shared/element.ts';

const LESSONS = [
  { inputs: ['ArrowRight'], holdSeconds: 1, prompt: 'Hold → to roll' },
  { inputs: ['ArrowRight', 'ArrowUp'], holdSeconds: 1, prompt: 'Hold → and ↑ together to float' },
];
const STEPS = [
  { id: 'hat', target: '#hat', title: 'The shop', text: 'Every ball needs a <hat>.' },
  { id: 'play', target: '#play', title: 'Ready?', text: 'This button came late, and was found.' },
];

const [gate, spotlight, held] = [new LessonGate(), new Spotlight(), new Set<string>()];
const guide = new Guide({
  chapters: [{ id: 'menu', kind: 'forced', steps: STEPS }],
  progress: JSON.parse(sessionStorage.getItem('guide') ?? '{}'),
  onStep: (progress): void => sessionStorage.setItem('guide', JSON.stringify(progress)),
});
const ball = { x: 60, lift: 0, hats: 0, bounceSeconds: 0 };
let lesson = LESSONS.length;

function showStep(): void {
  const step = guide.current?.step;
  if (!step) return;
  spotlight.show({ ...step, skipLabel: 'Skip', waitSeconds: 2 }, (outcome) => {
    guide.finishStep(outcome);
    showStep();
  });
}

function draw(): void {
  const pen = element<HTMLCanvasElement>('field').getContext('2d') as CanvasRenderingContext2D;
  const y = 200 - ball.lift - Math.abs(Math.sin(ball.bounceSeconds * 5)) * 30;
  pen.reset();
  pen.fillStyle = '#ff7a2f';
  pen.arc(ball.x, y, 24, 0, Math.PI * 2);
  pen.fill();
  for (let hat = 0; hat < ball.hats; hat++) pen.fillRect(ball.x - 16, y - 36 - hat * 12, 32, 9);
}

function play(frameSeconds: number): void {
  if (!gate.lesson && lesson < LESSONS.length) gate.begin(LESSONS[lesson]);
  const { seconds, phase, share, change } = gate.update(frameSeconds, (key) => held.has(key));
  const isOn = (key: string): boolean => held.has(key) && gate.allows(key);
  ball.bounceSeconds += seconds;
  if (isOn('ArrowRight')) ball.x = (ball.x + seconds * 220) % 800;
  ball.lift = Math.min(130, Math.max(0, ball.lift + seconds * (isOn('ArrowUp') ? 130 : -200)));
  const texts = {
    idle: '',
    prompting: LESSONS[lesson]?.prompt,
    holding: `${Math.round(share * 100)}%`,
  };
  element('prompt').textContent = texts[phase];
  if (change === 'passed') lesson++;
  draw();
}

addEventListener('keydown', ({ code }) => held.add(code));
addEventListener('keyup', ({ code }) => held.delete(code));
addEventListener('blur', () => held.clear());
element('hat').addEventListener('click', () => {
  element('hats').textContent = String(++ball.hats);
  setTimeout(() => element('play').removeAttribute('hidden'), 400);
});
element('play').addEventListener('click', () => {
  lesson = 0;
});
element('again').addEventListener('click', () => {
  guide.replay('menu');
  showStep();
});
showStep();

for (let last = await new Promise(requestAnimationFrame); ; ) {
  const now = await new Promise(requestAnimationFrame);
  play((now - last) / 1000);
  last = now;
}
