import '@fontsource/fredoka/latin-400.css';
import '@fontsource/fredoka/latin-500.css';
import './shell/shell.css';
import './parts/parts.css';
import { render } from 'preact';
import { InterfaceTab } from './bank/interface-tab.tsx';
import { UnitsTab } from './bank/units-tab.tsx';
import { WeaponsTab } from './bank/weapons-tab.tsx';
import { FilesTab } from './files/files-tab.tsx';
import { ProblemsTab } from './problems/problems-tab.tsx';
import { SandboxTab } from './sandbox/sandbox-tab.tsx';
import { Shell, type Tab } from './shell/shell.tsx';

/** A new editor is one more line here. The first is where the page opens. */
const TABS: readonly Tab[] = [
  { id: 'units', title: 'Units', View: UnitsTab },
  { id: 'weapons', title: 'Weapons', View: WeaponsTab },
  { id: 'sandbox', title: 'Sandbox', View: SandboxTab },
  { id: 'interface', title: 'Interface', View: InterfaceTab },
  { id: 'files', title: 'Files', View: FilesTab },
  { id: 'problems', title: 'Problems', View: ProblemsTab },
];

export function showStudio(root: HTMLElement): void {
  render(<Shell tabs={TABS} />, root);
}
