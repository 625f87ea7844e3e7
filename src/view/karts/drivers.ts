import type { BufferGeometry } from 'three';
import type { HeadName, KartLook } from '../frame.ts';
import { type Model, shade, type Triple } from '../render/model.ts';

const [INK, CREAM, PINK, ORANGE] = ['#22222c', '#fff6e6', '#ffa9b8', '#ff9424'];
/** The height of the head's centre above the seat. */
const Y = 0.76;

function skull(model: Model, fur: string, radii: Triple = [0.36, 0.32, 0.33]): void {
  model.ball(fur, [0, Y, 0], radii);
}

function eyes(model: Model, [x, y, z]: Triple = [0.14, Y + 0.07, 0.285]): void {
  model.mirrored(() => {
    model.ball(INK, [x, y, z], [0.05, 0.068, 0.04]);
    if (model.detailed) model.ball('white', [x + 0.012, y + 0.025, z + 0.03], 0.018);
  });
}

function muzzle(model: Model, colour: string, nose = INK): void {
  model.ball(colour, [0, Y - 0.09, 0.27], [0.15, 0.11, 0.14]);
  model.ball(nose, [0, Y - 0.04, 0.4], 0.045);
}

const HEADS: Record<HeadName, (model: Model, fur: string) => void> = {
  fox(model, fur): void {
    skull(model, fur);
    eyes(model);
    muzzle(model, CREAM);
    model.mirrored(() => {
      model.rod(fur, [0.18, Y + 0.18, 0], [0.26, Y + 0.44, 0], 0.15, 0.07);
      model.rod(INK, [0.26, Y + 0.44, 0], [0.31, Y + 0.59, 0], 0.07, 0);
      model.rod(CREAM, [0.24, Y - 0.08, 0.05], [0.5, Y - 0.15, 0.02], 0.13, 0);
    });
    model.ball(fur, [0.3, 0.36, -0.46], [0.13, 0.27, 0.13], [-0.5, 0, -0.5]);
    model.ball(CREAM, [0.42, 0.56, -0.57], [0.09, 0.14, 0.09], [-0.5, 0, -0.5]);
  },
  bear(model, fur): void {
    skull(model, fur, [0.39, 0.34, 0.34]);
    eyes(model);
    muzzle(model, '#e9c9a0');
    model.mirrored(() => {
      model.ball(fur, [0.28, Y + 0.27, 0], [0.14, 0.14, 0.08]);
      model.ball('#e9c9a0', [0.28, Y + 0.27, 0.05], [0.08, 0.08, 0.05]);
    });
  },
  rabbit(model, fur): void {
    skull(model, fur);
    eyes(model);
    muzzle(model, 'white', PINK);
    model.mirrored(() => {
      model.ball(fur, [0.18, Y + 0.52, -0.1], [0.1, 0.33, 0.06], [-0.3, 0, -0.2]);
      model.ball(PINK, [0.18, Y + 0.53, -0.065], [0.055, 0.24, 0.04], [-0.3, 0, -0.2]);
    });
  },
  frog(model, fur): void {
    skull(model, fur, [0.42, 0.27, 0.34]);
    model.ball('#e9f7b8', [0, Y - 0.09, 0.07], [0.35, 0.17, 0.29]);
    eyes(model, [0.21, Y + 0.27, 0.21]);
    model.mirrored(() => {
      model.ball(fur, [0.21, Y + 0.25, 0.05], 0.15);
      model.ball('white', [0.21, Y + 0.26, 0.12], 0.11);
      model.ball(shade(fur, 0.5), [0.14, Y + 0.08, -0.275], [0.07, 0.06, 0.04]);
    });
  },
  robot(model, fur): void {
    model.pillow(fur, [0, Y, 0], [0.66, 0.54, 0.56]);
    model.pillow(INK, [0, Y + 0.02, 0.26], [0.48, 0.26, 0.08]);
    model.rod(INK, [0, Y + 0.25, 0], [0, Y + 0.5, 0], 0.02);
    model.ball('#ff4f45', [0, Y + 0.53, 0], 0.075);
    model.rod('#ffc52e', [-0.4, Y, 0], [0.4, Y, 0], 0.12);
    model.mirrored(() => model.ball('#6ff6ff', [0.12, Y + 0.02, 0.3], [0.06, 0.07, 0.02]));
    for (const y of [-0.08, 0, 0.08]) model.box(INK, [0, Y + y, -0.28], [0.26, 0.03, 0.02]);
  },
  owl(model, fur): void {
    skull(model, fur, [0.39, 0.33, 0.34]);
    eyes(model, [0.15, Y + 0.04, 0.34]);
    model.rod(ORANGE, [0, Y - 0.04, 0.3], [0, Y - 0.14, 0.44], 0.06, 0);
    model.mirrored(() => {
      model.ball(CREAM, [0.15, Y + 0.03, 0.26], [0.15, 0.16, 0.09]);
      model.rod(shade(fur, 0.55), [0.2, Y + 0.2, 0], [0.42, Y + 0.46, -0.04], 0.12, 0);
      model.ball(shade(fur, 0.55), [0.36, 0.36, -0.14], [0.07, 0.2, 0.24], [0.5, 0, -0.5]);
    });
  },
  duck(model, fur): void {
    skull(model, fur, [0.34, 0.33, 0.33]);
    eyes(model);
    model.ball(ORANGE, [0, Y - 0.08, 0.36], [0.19, 0.06, 0.19]);
    model.rod('white', [0, Y + 0.25, -0.04], [0, Y + 0.4, -0.07], 0.2, 0.25);
    model.rod('#2f6fed', [0, Y + 0.24, -0.04], [0, Y + 0.31, -0.05], 0.225);
    model.ball('#ff4f45', [0, Y + 0.43, -0.075], 0.06);
  },
  pig(model, fur): void {
    skull(model, fur, [0.39, 0.33, 0.34]);
    eyes(model);
    const deep = '#f07f98';
    model.rod(deep, [0, Y - 0.07, 0.26], [0, Y - 0.07, 0.42], 0.12);
    model.mirrored(() => {
      model.ball(INK, [0.045, Y - 0.07, 0.42], 0.022);
      model.rod(deep, [0.22, Y + 0.2, 0], [0.42, Y + 0.42, 0.08], 0.14, 0.01);
    });
  },
  dragon(model, fur): void {
    skull(model, fur);
    eyes(model);
    model.ball(fur, [0, Y - 0.1, 0.3], [0.2, 0.13, 0.2]);
    model.mirrored(() => {
      model.rod(CREAM, [0.17, Y + 0.22, -0.04], [0.3, Y + 0.54, -0.2], 0.08, 0);
      model.ball('#ffc52e', [0.42, 0.5, -0.26], [0.25, 0.13, 0.025], [0, 0.5, 0.6]);
    });
    for (const angle of [0.1, 0.75, 1.4]) {
      const out = (metres: number): Triple => [
        0,
        Y + Math.cos(angle) * metres,
        -Math.sin(angle) * metres,
      ];
      model.rod('#ffc52e', out(0.28), out(0.47), 0.085, 0);
    }
  },
  mouse(model, fur): void {
    skull(model, fur, [0.32, 0.29, 0.32]);
    eyes(model, [0.12, Y + 0.06, 0.275]);
    muzzle(model, fur, PINK);
    model.mirrored(() => {
      model.ball(fur, [0.36, Y + 0.22, -0.02], [0.2, 0.22, 0.05], [0, 0.3, -0.5]);
      model.ball(PINK, [0.365, Y + 0.22, 0.015], [0.14, 0.15, 0.035], [0, 0.3, -0.5]);
    });
    model.ring(PINK, [0.3, 0.36, -0.42], 0.12, 0.022);
  },
};

/** A seated driver, with the origin on the seat. The scarf matches the kart. */
export function driverGeometry(model: Model, { driver, kart }: KartLook): BufferGeometry {
  model.ball(driver.colour, [0, 0.22, 0], [0.27, 0.32, 0.23]);
  model.ring(kart.colour, [0, 0.46, 0], 0.19, 0.07, [Math.PI / 2, 0, 0]);
  model.mirrored(() => {
    model.rod(driver.colour, [0.24, 0.36, 0.02], [0.17, 0.33, 0.42], 0.08, 0.06);
    model.ball(CREAM, [0.16, 0.34, 0.44], 0.08);
  });
  HEADS[driver.head](model, driver.colour);
  return model.toGeometry();
}

/** How far above a driver's origin the rotor turns, clear of ears and horns. */
export function mastHeightMetres(head: HeadName): number {
  return Y + (head === 'rabbit' ? 0.92 : 0.68);
}

/** The same driver in flight, with a mast strapped to the head, and without legs, which move. */
export function flierGeometry(model: Model, { driver, kart }: KartLook): BufferGeometry {
  model.ball(driver.colour, [0, 0.26, -0.16], [0.27, 0.35, 0.24], [0.65, 0, 0]);
  model.ring(kart.colour, [0, 0.47, -0.02], 0.2, 0.075, [Math.PI / 2 + 0.3, 0, 0]);
  model.box(kart.colour, [0.1, 0.56, -0.46], [0.15, 0.03, 0.56], [0.2, -0.3, 0]);
  model.mirrored(() => {
    model.rod(driver.colour, [0.2, 0.38, -0.06], [0.62, 0.44, -0.1], 0.085, 0.065);
    model.ball(CREAM, [0.66, 0.445, -0.1], 0.09);
  });
  HEADS[driver.head](model, driver.colour);
  model.ball(kart.colour, [0, Y + 0.24, 0], [0.22, 0.15, 0.22]);
  model.box(
    '#cdd4e0',
    [0, (Y + mastHeightMetres(driver.head)) / 2, 0],
    [0.06, mastHeightMetres(driver.head) - Y, 0.06],
  );
  return model.toGeometry();
}
