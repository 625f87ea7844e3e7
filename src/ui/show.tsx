import '@fontsource/fredoka/latin-500.css';
import '@fontsource/fredoka/latin-700.css';
import './base.css';
import { render } from 'preact';
import { Captions } from './captions.tsx';
import { DebugOverlay } from './hud/debug-overlay.tsx';
import { Hud } from './hud/hud.tsx';
import { Menu, type MenuModel } from './menu/menu.tsx';
import type { RaceModel } from './model.ts';
import { Notice, type NoticeModel } from './notice.tsx';
import { Pause } from './pause.tsx';
import { Results } from './results.tsx';
import { Scene } from './scene.tsx';

export function showMenu(root: HTMLElement, model: MenuModel): void {
  render(
    <>
      <Menu {...model} />
      <Captions {...model} />
    </>,
    root,
  );
}

export function showRace(root: HTMLElement, model: RaceModel): void {
  const { scene, isOver } = model;
  render(
    <>
      {scene ? <Scene {...model} scene={scene} /> : <Hud {...model} />}
      {!scene && <Captions {...model} />}
      {isOver && <Results {...model} />}
      {model.isPaused && <Pause {...model} />}
      {model.debug && <DebugOverlay {...model} figures={model.debug} />}
    </>,
    root,
  );
}

export function showNotice(root: HTMLElement, model: NoticeModel): void {
  render(<Notice {...model} />, root);
}
