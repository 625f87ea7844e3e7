export { Viewer } from './viewer.ts';
