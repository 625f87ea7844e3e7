import '@fontsource/fredoka/latin-500.css';
import '@fontsource/fredoka/latin-700.css';
import './base.css';
import { render } from 'preact';
import { finishSeconds, raceSeconds } from '../race/index.ts';
import { Captions } from './captions.tsx';
import { DebugOverlay } from './hud/debug-overlay.tsx';
import { Hud, TitleCard } from './hud/hud.tsx';
import { Menu, type MenuModel } from './menu/menu.tsx';
import type { RaceModel } from './model.ts';
import { Notice, type NoticeModel } from './notice.tsx';
import { Pause } from './pause.tsx';
import { Results } from './results.tsx';

/** Time to enjoy the finish, and to take a finger off the keys before there are buttons. */
const RESULTS_DELAY_SECONDS = 2;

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
  const isOver =
    raceSeconds(model.race) > (finishSeconds(model.player) ?? Infinity) + RESULTS_DELAY_SECONDS;
  render(
    <>
      {model.isInFlyBy ? <TitleCard {...model} /> : <Hud {...model} />}
      <Captions {...model} />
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
