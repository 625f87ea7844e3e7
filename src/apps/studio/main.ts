import { showStudio } from '../../editors/index.ts';

showStudio(document.getElementById('studio') as HTMLElement);
