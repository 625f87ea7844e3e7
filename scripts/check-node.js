// Importing this stops a script on a Node that the build's tools do not run on. npm only warns of
// that, and the tools then fail with errors that do not name the cause.
import { readJson } from './run.js';

/**
 * Nothing is installed yet, so this reads the two forms that our `engines` uses.
 * @param {string} range Such as `^20.19.0` or `>=24.0.0`.
 * @returns {boolean}
 */
function admitsThisNode(range) {
  const [major, minor] = process.versions.node.split('.').map(Number);
  const [leastMajor, leastMinor] = range.replace(/^\D+/, '').split('.').map(Number);
  return major === leastMajor ? minor >= leastMinor : major > leastMajor && range.startsWith('>=');
}

/** @type {string} */
const wanted = readJson('package.json').engines.node;
if (!wanted.split(' || ').some(admitsThisNode)) {
  console.error(
    `Whirlkart needs Node ${wanted}, and this is ${process.versions.node}. ` +
      'Install the current long-term release from https://nodejs.org, and try again.',
  );
  process.exit(1);
}
