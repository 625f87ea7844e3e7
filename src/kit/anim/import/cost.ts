import type { Document, Material } from '@gltf-transform/core';
import { trianglesOf } from './parts.ts';
import type { ModelKind, Note } from './report.ts';

/** The most that a built-in model has. Twelve such pairs fit the frame's budget. */
export const BUDGET_TRIANGLES = { kart: 4500, driver: 4000 };
const ROOMY_TEXTURE_PIXELS = 2048 * 2048;
const PLAIN_COLOUR = '#d9643a';

export interface Cost {
  readonly triangles: number;
  readonly budgetTriangles: number;
  readonly materials: number;
  readonly textures: number;
  readonly texturePixels: number;
}

function trianglesByMaterial(document: Document): Map<Material | null, number> {
  const counts = new Map<Material | null, number>();
  for (const node of document.getRoot().listNodes()) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const material = primitive.getMaterial();
      counts.set(material, (counts.get(material) ?? 0) + trianglesOf(primitive).length);
    }
  }
  return counts;
}

export const countTriangles = (document: Document): number =>
  [...trianglesByMaterial(document).values()].reduce((sum, count) => sum + count, 0);

export function costOf(document: Document, kind: ModelKind): Cost {
  const counts = [...trianglesByMaterial(document).values()];
  const sizes = document
    .getRoot()
    .listTextures()
    .map((texture) => texture.getSize() ?? [0, 0]);
  return {
    triangles: counts.reduce((sum, count) => sum + count, 0),
    budgetTriangles: BUDGET_TRIANGLES[kind],
    materials: counts.length,
    textures: sizes.length,
    texturePixels: sizes.reduce((sum, [width, height]) => sum + width * height, 0),
  };
}

export function costWarnings({ triangles, budgetTriangles, texturePixels }: Cost): Note[] {
  const messages: string[] = [];
  if (triangles > budgetTriangles * 2)
    messages.push(
      'it has over twice its share of triangles, so the game draws a rougher copy of it',
    );
  if (texturePixels > ROOMY_TEXTURE_PIXELS)
    messages.push('its textures are slow to load; 1024 pixels across is plenty');
  return messages.map((message) => ({ kind: 'warning', topic: 'cost', message }));
}

/** For the map and the menus. The game repaints `paint` and `fur` in it, so theirs comes first. */
export function mainColour(document: Document): string {
  const materials = [...trianglesByMaterial(document)]
    .sort((a, b) => b[1] - a[1])
    .flatMap(([material]) => material ?? []);
  const rgbOf = (material: Material): number[] => material.getBaseColorFactor().slice(0, 3);
  const main =
    materials.find((material) => ['paint', 'fur'].includes(material.getName())) ??
    materials.find((material) => Math.max(...rgbOf(material)) - Math.min(...rgbOf(material)) > 0.1);
  if (!main) return PLAIN_COLOUR;
  const bytes = rgbOf(main).map((linear) => {
    const display = linear < 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
    return Math.round(Math.max(0, Math.min(1, display)) * 255) || 0;
  });
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
