// Enforces the layout in docs/architecture.md.
import { cruise } from 'dependency-cruiser';

const FOR_ANYONE = ['math', 'text', 'files', 'telemetry'];

/**
 * What each folder of src/ may import. Arrows are transitive.
 * @type {Record<string, string[]>}
 */
const ARROWS = {
  math: [],
  text: [],
  files: [],
  track: [],
  race: ['track'],
  camera: [],
  stretch: [],
  cutscene: ['stretch'],
  ta: [],
  synth: [],
  anim: [],
  cast: ['anim'],
  mods: ['race', 'ta', 'cutscene', 'anim'],
  net: ['mods', 'camera'],
  replay: ['mods', 'camera'],
  play: ['net', 'replay'],
  online: ['net'],
  input: ['race'],
  profile: ['input'],
  tutorial: [],
  telemetry: [],
  audio: ['play', 'synth'],
  view: ['play'],
  ui: ['play', 'profile', 'tutorial'],
  editors: ['view', 'audio'],
  server: ['net', 'replay'],
  exports: ['race', 'camera', 'ta', 'cutscene', 'anim', 'tutorial'],
  apps: ['view', 'ui', 'audio', 'editors', 'online', 'server'],
};

const ENTRY = '^src/[^/]+/(import/|node/|three/|web/)?index\\.ts$';

/**
 * @param {string} folder
 * @returns {string[]}
 */
function reachableFrom(folder) {
  return [folder, ...ARROWS[folder].flatMap(reachableFrom)];
}

const rules = [
  {
    name: 'no-cycles',
    from: {},
    to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
  },
  // What the build writes is not there in a fresh clone.
  { name: 'resolvable', from: {}, to: { couldNotResolve: true, pathNot: '^#' } },
  {
    name: 'folder-is-in-the-layout',
    from: { path: `^src/(?!(${Object.keys(ARROWS).join('|')})/)` },
    to: {},
  },
  {
    name: 'enter-by-index',
    from: { path: '^src/([^/]+)/' },
    to: { path: '^src/', pathNot: ['^src/$1/', ENTRY] },
  },
  {
    name: 'apps-stay-apart',
    from: { path: '^src/apps/([^/]+)/' },
    to: { path: '^src/apps/(?!$1/)' },
  },
  {
    name: 'installed-code-needs-no-development-package',
    from: {
      path: '^src/',
      pathNot: '^src/(cast|view|ui|input|audio|editors|online|apps/(game|studio|replay))/',
    },
    to: { dependencyTypes: ['npm-dev'] },
  },
  ...Object.keys(ARROWS).map((folder) => ({
    name: `arrows-from-${folder}`,
    from: { path: `^src/${folder}/` },
    to: { path: `^src/(?!(${[...FOR_ANYONE, ...reachableFrom(folder)].join('|')})/)` },
  })),
];

const { output } = await cruise(
  ['src'],
  {
    validate: true,
    ruleSet: {
      forbidden: /** @type {any} */ (rules.map((rule) => ({ ...rule, severity: 'error' }))),
    },
    exclude: '\\.test\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
  },
  { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
);
if (typeof output === 'string') throw new Error(output);

const sources = output.modules.filter(({ source }) => /^src\/.*\.tsx?$/.test(source));
for (const { rule, from, to } of output.summary.violations)
  console.error(`${rule.name}: ${from} -> ${to}`);
// With a TypeScript that it does not know, the tool reads nothing and so finds nothing wrong.
if (sources.length === 0) console.error('No source files were read.');
console.log(`${sources.length} files, ${output.summary.violations.length} violations`);
process.exitCode = sources.length === 0 || output.summary.violations.length > 0 ? 1 : 0;
