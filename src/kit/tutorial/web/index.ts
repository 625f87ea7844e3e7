export { Spotlight, type SpotlightStep } from './spotlight.ts';
