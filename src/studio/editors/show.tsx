import '@fontsource/fredoka/latin-400.css';
import '@fontsource/fredoka/latin-500.css';
import '@fontsource/fredoka/latin-700.css';
import './shell/shell.css';
import './parts/parts.css';
import './workspace/editor.css';
import { render } from 'preact';
import type { InstallSetting } from '../../game/content/index.ts';
import { AnimationTab } from './animation/animation-tab.tsx';
import { InterfaceTab } from './bank/interface-tab.tsx';
import { UnitsTab } from './bank/units-tab.tsx';
import { WeaponsTab } from './bank/weapons-tab.tsx';
import { CutscenesTab } from './cutscene/cutscenes-tab.tsx';
import { EffectsTab } from './effects/effects-tab.tsx';
import { FilesTab } from './files/files-tab.tsx';
import { InstallTab } from './install/install-tab.tsx';
import { sentence } from './parts/format.ts';
import { ProblemsTab } from './problems/problems-tab.tsx';
import { SandboxTab } from './sandbox/sandbox-tab.tsx';
import { fetchJson, messageOf } from './shell/requests.ts';
import { Shell, type Tab } from './shell/shell.tsx';
import { SoundsTab } from './sounds/sounds-tab.tsx';
import { TracksTab } from './track/tracks-tab.tsx';
import { openWorkspace } from './workspace/use-workspace.ts';

const EDITORS: readonly Tab[] = [
  { id: 'tracks', title: 'Tracks', View: TracksTab },
  { id: 'animation', title: 'Animation', View: AnimationTab },
  { id: 'effects', title: 'Effects', View: EffectsTab },
  { id: 'cutscenes', title: 'Cutscenes', View: CutscenesTab },
  { id: 'sounds', title: 'Sounds', View: SoundsTab },
];

const BROWSERS: readonly Tab[] = [
  { id: 'units', title: 'Units', View: UnitsTab },
  { id: 'weapons', title: 'Weapons', View: WeaponsTab },
  { id: 'sandbox', title: 'Sandbox', View: SandboxTab },
  { id: 'interface', title: 'Interface', View: InterfaceTab },
  { id: 'files', title: 'Files', View: FilesTab },
  { id: 'problems', title: 'Problems', View: ProblemsTab },
];

const installTab = (setting: InstallSetting): Tab => ({
  id: 'install',
  title: 'Install',
  View: ({ query }) => <InstallTab setting={setting} query={query} />,
});

/** Opens the server's mod, if it has one, and renders the studio into `root`. */
export async function showStudio(root: HTMLElement): Promise<void> {
  const workspace = await openWorkspace().catch(
    (error) => `${sentence(messageOf(error))}. Reload this page to try again.`,
  );
  // A folder for Total Annihilation has units or archives, and none of our JSON.
  const isForRacing =
    typeof workspace !== 'string' && workspace.paths.some((path) => /\.json$/i.test(path));
  const firstTab = isForRacing ? 'tracks' : 'units';
  const setting = await fetchJson<InstallSetting | null>('/api/game').catch(() => null);
  const browsers = setting ? [...BROWSERS, installTab(setting)] : BROWSERS;
  render(<Shell editors={EDITORS} {...{ browsers, firstTab, workspace }} />, root);
}
