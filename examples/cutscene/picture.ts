// The whole picture follows from the position, so a stall or a seek needs no special care.
import { cameraAt, propertyAt, subtitlesAt } from 'whirlkart/cutscene';
import {
  HITS,
  type Hit,
  LANDING_FRAME,
  METRES_A_FRAME,
  TAKE_OFF_FRAME,
  timeline,
} from './timeline.ts';

type Pen = CanvasRenderingContext2D;

const JUMP_METRES = 3;
const NOSE_METRES = 1.25;
const BURST_FRAMES = 24;
const TURN = 2 * Math.PI;
const INK = '#161a38';

function heightAt(frame: number): number {
  const share = (frame - TAKE_OFF_FRAME) / (LANDING_FRAME - TAKE_OFF_FRAME);
  return Math.max(0, 4 * JUMP_METRES * share * (1 - share));
}

function disc(pen: Pen, colour: string, x: number, y: number, radius: number): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

function shape(pen: Pen, colour: string, path: string): void {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

function drawDistance(pen: Pen, metres: number): void {
  const { width, height } = pen.canvas;
  const sky = pen.createLinearGradient(0, 0, 0, height);
  sky.addColorStop(0, '#3c3f9e');
  sky.addColorStop(0.7, '#ff9f7a');
  pen.fillStyle = sky;
  pen.fillRect(0, 0, width, height);
  disc(pen, '#ffe9b0', 0.76 * width, 0.42 * height, 0.12 * height);
  for (const [layer, colour] of ['#a066a8', '#6c4d9c', '#453a80'].entries()) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.moveTo(0, height);
    for (let x = 0; x <= width; x += 8) {
      const along = (x + metres * 2 * 2.5 ** layer) / 130 + layer * 2;
      pen.lineTo(
        x,
        height * (0.52 + 0.1 * layer + 0.05 * Math.sin(along) + 0.025 * Math.sin(2.3 * along)),
      );
    }
    pen.lineTo(width, height);
    pen.fill();
  }
}

function drawRoad(pen: Pen, metres: number): void {
  pen.fillStyle = '#12142e';
  pen.fillRect(metres - 20, -20, 40, 20);
  for (let kerb = Math.floor(metres) - 20; kerb < metres + 20; kerb++) {
    pen.fillStyle = kerb % 2 ? '#fff' : '#ff5a5f';
    pen.fillRect(kerb, -0.22, 1.02, 0.22);
  }
  shape(pen, '#6fd3ff', `M${TAKE_OFF_FRAME * METRES_A_FRAME} 0 h2.4 v0.5 z`);
}

function drawBall(pen: Pen, { frame, note }: Hit, nowFrame: number): void {
  const isInAir = heightAt(frame) > 0;
  const radius = isInAir ? 0.17 : 0.36;
  const [x, y] = [frame * METRES_A_FRAME + NOSE_METRES + radius, heightAt(frame) + 0.55];
  const colour = `hsl(${45 + note * 27} 95% 66%)`;
  const age = (nowFrame - frame) / BURST_FRAMES;
  if (age < 0) {
    disc(pen, colour, x, y, radius);
    disc(pen, '#fffa', x - radius / 3, y + radius / 3, radius / 4);
  } else if (age < 1) {
    const reach = radius + 2.2 * Math.sqrt(age);
    disc(pen, `rgb(255 255 255 / ${0.7 * (1 - age) ** 12})`, x, y, reach);
    for (let spark = 0; spark < 12; spark++) {
      const angle = (spark * TURN) / 12 + note;
      disc(
        pen,
        colour,
        x + reach * Math.cos(angle),
        y + reach * Math.sin(angle),
        0.3 * radius * (1 - age),
      );
    }
  }
}

function drawKart(pen: Pen, frame: number): void {
  pen.translate(frame * METRES_A_FRAME, heightAt(frame));
  pen.rotate((heightAt(frame + 3) - heightAt(frame - 3)) / (12 * METRES_A_FRAME));
  shape(pen, '#ffd23f', `M-1.1 0.62 L${-1.7 - 0.2 * Math.sin(frame * 2)} 0.5 L-1.1 0.38 z`);
  disc(pen, '#2f6fed', -0.2, 0.8, 0.32);
  disc(pen, '#fff', -0.15, 1.28, 0.32);
  shape(pen, INK, 'M-0.1 1.38 h0.27 q0.05 -0.1 0 -0.2 h-0.27 q-0.1 0.1 0 0.2');
  shape(
    pen,
    '#ff5a5f',
    'M-1.1 0.25 v0.6 l-0.2 0.3 h0.5 l0.2 -0.4 h0.7 l0.2 0.15 Q1.25 0.75 1.25 0.45 v-0.2 z',
  );
  for (const x of [-0.7, 0.75]) {
    disc(pen, INK, x, 0.32, 0.32);
    disc(pen, '#d9defc', x, 0.32, 0.17);
    disc(pen, INK, x + 0.1 * Math.sin(frame * 0.6), 0.32 + 0.1 * Math.cos(frame * 0.6), 0.04);
  }
}

function drawCaptions(pen: Pen, seconds: number): void {
  const { width, height } = pen.canvas;
  const bar = 0.14 * height * (propertyAt(timeline, 'bars', seconds) ?? 0);
  pen.fillStyle = '#000';
  pen.fillRect(0, 0, width, bar);
  pen.fillRect(0, height - bar, width, bar);
  Object.assign(pen, { fillStyle: '#fff', font: '600 26px system-ui', textAlign: 'center' });
  for (const { text } of subtitlesAt(timeline, seconds))
    pen.fillText(text, width / 2, 0.95 * height);
}

export function drawPicture(canvas: HTMLCanvasElement, seconds: number): void {
  const pen = canvas.getContext('2d') as Pen;
  const frame = seconds * timeline.framesPerSecond;
  const camera = cameraAt(timeline, seconds, ({ x, y, z }) => ({
    x: x + frame * METRES_A_FRAME,
    y: y + heightAt(frame),
    z,
  }));
  if (!camera) return;
  const { x, y, z } = camera.position;
  drawDistance(pen, x);
  const scale = canvas.height / z;
  pen.setTransform(
    scale,
    0,
    0,
    -scale,
    canvas.width / 2 - x * scale,
    canvas.height / 2 + y * scale,
  );
  drawRoad(pen, x);
  for (const hit of HITS) drawBall(pen, hit, frame);
  drawKart(pen, frame);
  pen.resetTransform();
  drawCaptions(pen, seconds);
}
