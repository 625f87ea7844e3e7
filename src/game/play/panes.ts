import type { CameraView } from '../../kit/camera/index.ts';

/** One player's part of a split screen. */
export interface Pane {
  readonly camera: CameraView;
  readonly focus: number;
}

/** A pane's place and size, in shares of the screen from its top left. */
export interface PaneBox {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Two panes divide the screen's longer side between them. Three or four take a quarter each. */
export function paneBox(index: number, count: number, aspect: number): PaneBox {
  const columns = count > 2 || (count === 2 && aspect >= 1) ? 2 : 1;
  const rows = Math.ceil(count / columns);
  const [width, height] = [1 / columns, 1 / rows];
  return {
    left: (index % columns) * width,
    top: Math.floor(index / columns) * height,
    width,
    height,
  };
}
