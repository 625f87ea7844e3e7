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
import { Door } from './online/door.tsx';
import { Lobby } from './online/lobby.tsx';
import type { DoorModel, RoomModel } from './online/model.ts';
import { RaceNews } from './online/race-news.tsx';
import { Pause } from './pause.tsx';
import { Results } from './results.tsx';
import { Scene } from './scene.tsx';

export function showMenu(
  root: HTMLElement,
  model: MenuModel,
  { door, room }: { door: DoorModel | undefined; room: RoomModel | undefined },
): void {
  render(
    <>
      {room ? <Lobby {...model} room={room} /> : door ? <Door door={door} /> : <Menu {...model} />}
      <Captions {...model} />
    </>,
    root,
  );
}

export function showRace(root: HTMLElement, model: RaceModel): void {
  const { scene, isOver, room, confirmed, player } = model;
  render(
    <>
      {scene ? <Scene {...model} scene={scene} /> : <Hud {...model} />}
      {!scene && room && <RaceNews {...model} room={room} />}
      {!scene && <Captions {...model} />}
      {isOver && <Results {...model} race={confirmed} player={confirmed.karts[player.index]} />}
      {model.isPaused && <Pause {...model} />}
      {model.debug && <DebugOverlay {...model} figures={model.debug} />}
    </>,
    root,
  );
}

export function showNotice(root: HTMLElement, model: NoticeModel): void {
  render(<Notice {...model} />, root);
}
