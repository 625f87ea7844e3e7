export { ReplayViewer } from './viewer.ts';
