export { showStudio } from './show.tsx';
