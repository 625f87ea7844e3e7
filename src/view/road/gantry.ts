import { CanvasTexture, Color, Group, Matrix4, Mesh, PlaneGeometry } from 'three';
import { reachMetres, type Track } from '../../track/index.ts';
import type { Materials } from '../render/materials.ts';
import { frameMatrix, Model } from '../render/model.ts';
import { Shape } from '../render/shape.ts';
import type { Theme } from '../themes.ts';

const BEAM = { heightMetres: 8.6, depthMetres: 2.6 };
const BANNER = { widthMetres: 14, widthPixels: 1024, heightPixels: 176 };

function bannerTexture(name: string, theme: Theme): CanvasTexture {
  const canvas = document.createElement('canvas');
  const { widthPixels, heightPixels } = BANNER;
  [canvas.width, canvas.height] = [widthPixels, heightPixels];
  const pen = canvas.getContext('2d');
  if (pen) {
    pen.fillStyle = theme.road.accent;
    pen.fillRect(0, 0, widthPixels, heightPixels);
    pen.fillStyle = theme.road.line;
    pen.font = '600 124px Fredoka, sans-serif';
    pen.textAlign = 'center';
    pen.textBaseline = 'middle';
    pen.fillText(name.toUpperCase(), widthPixels / 2, heightPixels * 0.54, widthPixels * 0.92);
  }
  return new CanvasTexture(canvas);
}

function frameModel(left: number, right: number, bannerMetres: number, { road }: Theme): Model {
  const model = new Model(false);
  const { heightMetres, depthMetres } = BEAM;
  for (const x of [left, right]) {
    model.pillow(road.line, [x, 4, 0], [1.5, 13, 1.5]);
    model.pillow(road.accent, [x, 0.4, 0], [2.1, 3.4, 2.1]);
    model.pillow(road.accent, [x, 10.4, 0], [2.1, 0.7, 2.1]);
    model.ball('#ffc928', [x, 11.4, 0], 0.8);
  }
  model.box(road.accent, [0, heightMetres, 0], [bannerMetres, depthMetres + 0.3, 1.1]);
  const squares = Math.round((left - right) / (depthMetres / 3));
  const width = (left - right) / squares;
  for (let column = 0; column < squares; column++) {
    const x = right + (column + 0.5) * width;
    // Under multisampling, the seams between squares would show through the banner.
    const isCovered = Math.abs(x) + width / 2 < bannerMetres / 2;
    for (const row of isCovered ? [] : [-1, 0, 1]) {
      const colour = (column + row) % 2 === 0 ? road.line : '#23252e';
      const y = heightMetres + (row * depthMetres) / 3;
      model.box(colour, [x, y, 0], [width, depthMetres / 3, 0.8]);
    }
    const tip = [x, heightMetres - depthMetres / 2 - 0.9, 0] as const;
    const pennant = road.flags[column % road.flags.length];
    model.rod(pennant, [x, heightMetres - depthMetres / 2, 0], tip, 0.28, 0);
  }
  return model;
}

/** The arch over the start line, which bears the track's name. */
export function buildGantry(track: Track, theme: Theme, materials: Materials): Group {
  const [station] = track.routes[0].stations;
  const [left, right] = [reachMetres(station, 1) + 1.7, -reachMetres(station, -1) - 1.7];
  const width = Math.min(BANNER.widthMetres, (left - right) * 0.7);
  const arch = new Mesh(frameModel(left, right, width, theme).toGeometry(), materials.create());
  arch.castShadow = true;

  const height = BEAM.depthMetres + 0.3;
  const banner = new Shape();
  const plane = new PlaneGeometry(width, height).translate(0, BEAM.heightMetres, 0.6);
  for (const radians of [0, Math.PI]) {
    banner.append(plane, new Matrix4().makeRotationY(radians), new Color('white'));
  }
  const geometry = banner.toGeometry();
  const { uv } = geometry.attributes;
  for (let corner = 0; corner < uv.count; corner++)
    uv.setXY(corner, corner % 2, corner & 2 ? 0 : 1);
  const map = bannerTexture(track.name, theme);

  const gantry = new Group().add(
    arch,
    new Mesh(geometry, materials.create({ map, unlit: true, rank: -2 })),
  );
  gantry.applyMatrix4(frameMatrix(track.start));
  return gantry;
}
