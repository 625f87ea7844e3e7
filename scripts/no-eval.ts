/**
 * Starts each script of our pages. Their content security policy forbids `eval`, and Firefox shows
 * zod's test for it as an error. It has to be set before any schema is made.
 */
export const NO_EVAL = { intro: 'globalThis.__zod_globalConfig ??= { jitless: true };' };
