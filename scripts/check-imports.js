// Enforces the layout in docs/architecture.md.
import { cruise } from 'dependency-cruiser';

/**
 * The groups of src/, in order, and the earlier ones that each may import.
 * @type {Record<string, string[]>}
 */
const GROUPS = {
  base: [],
  kit: ['base'],
  game: ['base', 'kit'],
  assets: ['base', 'kit'],
  client: ['base', 'kit', 'game', 'assets'],
  server: ['base', 'kit', 'game'],
  studio: ['base', 'kit', 'game', 'client', 'server'],
  cli: ['base', 'kit', 'game', 'assets', 'server', 'studio'],
  exports: ['base', 'kit', 'game'],
};

/**
 * Each folder of a group, and the folders of the same group that it may import. What those may
 * import, it may too.
 * @type {Record<string, Record<string, string[]>>}
 */
const FOLDERS = {
  base: { math: [], decibels: [], text: ['math'], files: ['text'], telemetry: ['text'] },
  kit: { anim: [], camera: [], cutscene: ['stretch'], stretch: [], ta: [], tutorial: [] },
  game: {
    world: [],
    track: ['world'],
    simulation: ['track'],
    modes: ['simulation'],
    race: ['modes'],
    level: ['race'],
    content: ['race'],
    replay: ['content'],
    net: ['content'],
    play: ['net', 'replay'],
  },
  assets: { cast: [], synth: [] },
  client: {
    input: [],
    profile: ['input'],
    online: [],
    audio: [],
    meshes: [],
    view: [],
    ui: ['profile'],
    pictures: ['meshes', 'ui', 'view'],
    reporting: ['ui'],
    screens: ['audio', 'meshes', 'reporting', 'view'],
    browser: ['online', 'pictures', 'screens'],
    'replay-viewer': ['audio', 'meshes', 'ui', 'view'],
    pages: ['browser', 'replay-viewer'],
  },
  server: {
    http: [],
    rooms: ['http'],
    database: ['http'],
    moderation: ['database'],
    records: ['moderation'],
    analytics: ['database'],
    admin: ['analytics', 'records', 'rooms'],
  },
  studio: { editors: [], page: ['editors'], server: [] },
};

const IN_BROWSER = '^src/(client|studio/(editors|page))/';
const IN_NODE = '^src/(server|studio/server|cli)/';
/** A folder's own index, or that of a part which needs a platform or is too heavy for the game. */
const ENTRIES = [
  '^src/server/index\\.ts$',
  '^src/[^/]+/[^/]+/index\\.ts$',
  '^src/[^/]+/[^/]+/(import|node|three|web)/index\\.ts$',
];

/**
 * @param {string} group
 * @param {string} folder
 * @returns {string[]}
 */
function reachableFrom(group, folder) {
  return [folder, ...FOLDERS[group][folder].flatMap((next) => reachableFrom(group, next))];
}

/** @param {string[]} names */
const anyOf = (names) => `(${names.join('|')})`;

const groupRules = Object.entries(GROUPS).map(([group, allowed]) => ({
  name: `${group}-imports-only-${allowed.join('-') || 'itself'}`,
  from: { path: `^src/${group}/` },
  to: { path: `^src/(?!${anyOf([group, ...allowed])}/)` },
}));

const folderRules = Object.entries(FOLDERS).flatMap(([group, folders]) => [
  {
    name: 'folder-is-in-the-layout',
    from: { path: `^src/${group}/(?!${anyOf(Object.keys(folders))}/)[^/]+/` },
    to: {},
  },
  ...Object.keys(folders).map((folder) => ({
    name: `order-within-${group}`,
    from: { path: `^src/${group}/${folder}/` },
    to: { path: `^src/${group}/(?!${anyOf(reachableFrom(group, folder))}/)` },
  })),
]);

const rules = [
  ...groupRules,
  ...folderRules,
  {
    name: 'no-cycles',
    from: {},
    to: { circular: true },
  },
  // What the build writes is not there in a fresh clone.
  { name: 'resolvable', from: {}, to: { couldNotResolve: true, pathNot: '^#' } },
  {
    name: 'group-is-in-the-layout',
    from: { path: `^src/(?!${anyOf(Object.keys(GROUPS))}/)` },
    to: {},
  },
  {
    name: 'enter-a-folder-by-its-index',
    // The commands are one folder, and so are the public subpaths.
    from: { path: '^src/(cli/|exports/|[^/]+/[^/]+/|server/)' },
    to: { path: '^src/', pathNot: ['^src/$1', ...ENTRIES] },
  },
  { name: 'node-code-imports-no-browser-code', from: { path: IN_NODE }, to: { path: IN_BROWSER } },
  { name: 'browser-code-imports-no-node-code', from: { path: IN_BROWSER }, to: { path: IN_NODE } },
  {
    name: 'installed-code-needs-no-development-package',
    from: { path: '^src/', pathNot: [IN_BROWSER, '^src/assets/cast/'] },
    to: { dependencyTypes: ['npm-dev'] },
  },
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
