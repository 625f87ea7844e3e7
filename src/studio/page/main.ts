import { showStudio } from '../editors/index.ts';

await showStudio(document.getElementById('studio') as HTMLElement);
