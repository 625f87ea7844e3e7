// `whirlkart/tutorial/web`. Every name here is promised for good.
export { Spotlight, type SpotlightStep } from '../../kit/tutorial/web/index.ts';
