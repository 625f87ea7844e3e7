// Every message that the server or shared code can put on a player's page has a translation.
import { readdirSync, readFileSync } from 'node:fs';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import ts from 'typescript';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { playerNameSchema } from '../../src/base/text/index.ts';
import { LANGUAGES, parseProfile } from '../../src/client/profile/index.ts';
import { readAddress } from '../../src/client/screens/index.ts';
import { fetchLeaderboard } from '../../src/client/ui/records/requests.ts';
import { faultText, sentence } from '../../src/client/ui/records/sentence.ts';
import {
  applyTranslations,
  phrase,
  translateFault,
  withDecimalMark,
} from '../../src/client/ui/words.ts';
import { decodeReplay, encodeReplay, verifyReplay } from '../../src/game/replay/index.ts';
import { buildTrack } from '../../src/game/track/index.ts';
import { content, driveRace, RING } from '../support/replays.ts';

/** Any English in these is taken for a refusal, unless one of the lists below excuses it. */
const SOURCES =
  /^(server|game\/(net|replay|modes)|client\/(online|profile|replay-viewer|screens|ui\/records))\/.*(?<!\.test)\.tsx?$/;

const FILES_THAT_PLAYERS_NEVER_READ = [
  // The host's own page, the metrics, and the errors of starting a server.
  /^server\/(admin\/(?!report-routes)|analytics|database\/(?!errors)|http\/listen|rooms\/redis)/,
  /metrics\.ts$/,
  // These give only the causes in "The server dropped you: *.".
  /^(server\/rooms\/socket-connection|game\/net\/wire)\.ts$/,
];

/** Text in these goes to a log, is a fault of the program, or is only a part of another message. */
const CALLS_THAT_REFUSE_NOTHING =
  /(^|\.)(log|console)\.|^(Error|damaged|checkBelow|checkSize|inSection|findFault)$|#warn$/;

/** The game's pages never send what these refuse, or never show the answer. */
const NEVER_ON_A_PAGE = [
  /^send .* as the body|^send the player's key|^send \{/,
  /^The host's copy of 7 is damaged/,
  /^\d{3} [A-Z]|^Method not allowed|^Not found|^Server fault|^the address is malformed/,
  /^(mode|rules|board|class|mirror) must be|^give rules or board/,
  /^this process has no space for the room$|^the seat has gone$/,
  /^Whether it answers\.$|^Rooms with a race under way\.$|^Open (rooms|sockets)\.$/,
  /^the database is down$|^a race was not kept$|^give hexadecimal digits$/,
  /^\w+ as \w+$|^not in$/,
];

/** The text of a literal, or of literals that are joined by `+`. Each value in it becomes 7. */
function textOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)]
      .map(({ text }) => text)
      .join('7');
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.PlusToken)
    return undefined;
  const parts = [node.left, node.right].map(textOf);
  return parts.includes(undefined) ? undefined : parts.join('');
}

function englishIn(node) {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const name = isCall ? node.expression : ts.isFunctionDeclaration(node) ? node.name : undefined;
  if (name && CALLS_THAT_REFUSE_NOTHING.test(name.getText())) return [];
  if (ts.isTaggedTemplateExpression(node) || ts.isJsxAttribute(node)) return [];
  const text = textOf(node);
  if (text === undefined) return node.getChildren().flatMap(englishIn);
  return /[a-z]{2} [a-z]/i.test(text) ? [text] : [];
}

const refusalsIn = (file, code) =>
  englishIn(ts.createSourceFile(file, code, ts.ScriptTarget.Latest, true)).filter(
    (text) => !NEVER_ON_A_PAGE.some((pattern) => pattern.test(text)),
  );

const refusals = readdirSync('src', { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => SOURCES.test(file))
  .filter((file) => !FILES_THAT_PLAYERS_NEVER_READ.some((pattern) => pattern.test(file)))
  .flatMap((file) =>
    refusalsIn(file, readFileSync(`src/${file}`, 'utf8')).map((text) => ({ file, text })),
  );

const read = (language, area) =>
  JSON.parse(readFileSync(`content/translations/${language}/${area}.json`, 'utf8'));

function speak(language) {
  const phrases = language === 'en' ? undefined : read(language, 'phrases');
  applyTranslations(language, { records: read(language, 'records'), phrases });
  return phrases;
}

function thrownBy(act) {
  try {
    act();
  } catch (error) {
    return error;
  }
  throw new Error('it was not refused');
}

const htmlOf = (error) => renderToString(h('p', null, faultText(error)));

afterEach(() => vi.unstubAllGlobals());

test('the scan sees a refusal however it is written', () => {
  const code = `
    const message = 'the room is shut';
    refuse(404, isOld ? \`wait \${seconds} more seconds\` : 'it is ' + 'far too late');
    log.info('the room was shut');`;
  expect(refusalsIn('new.ts', code)).toEqual([
    'the room is shut',
    'wait 7 more seconds',
    'it is far too late',
  ]);
  expect(refusals.length).toBeGreaterThan(60);
});

describe.each(LANGUAGES.filter((language) => language !== 'en'))('in %s', (language) => {
  test("every refusal in the source is among phrases.json's faults", () => {
    const { content: names } = speak(language);
    const missing = refusals.filter(({ text }) => !names[text] && !translateFault(text));
    expect(missing).toEqual([]);
  });

  test('each key gives its own translation, which has no English', () => {
    const { faults } = speak(language);
    expect(Object.keys(faults)).toEqual(Object.keys(read('ru', 'phrases').faults));
    for (const [key, text] of Object.entries(faults)) {
      expect(phrase(key, 'faults')).toBe(text);
      expect(text).not.toMatch(/[a-z*]/i);
    }
  });

  test('refusals that are put together as the game runs are translated too', () => {
    speak(language);
    const { replay } = driveRace();
    const file = encodeReplay(replay);
    const newer = file.with(8, 99);
    const unknownMode = encodeReplay({ ...replay, plan: { ...replay.plan, mode: 'tag' } });
    const badFiles = [new Uint8Array(), new Uint8Array(40), file.slice(0, 200), newer, unknownMode];
    const limits = { bytes: 1500, unpackedBytes: 1500, ticks: 1 };
    const altered = [{ hash: 'abc' }, { finishSeconds: [1] }, { handling: 0 }];
    const messages = [
      ...badFiles.map((bytes) => thrownBy(() => decodeReplay(bytes)).message),
      thrownBy(() => decodeReplay(file, limits)).message,
      ...altered.map((change) => verifyReplay({ ...replay, ...change }, buildTrack(RING)).reason),
      ...['', 'hello', '{"format":"whirlkart-profile","version":99}'].map(
        (text) => thrownBy(() => parseProfile(text)).message,
      ),
      ...['?bots=много', '?track=a%0Ab'].map(
        (search) => thrownBy(() => readAddress(search, content, [])).message,
      ),
      ...['', 'x'.repeat(21)].map(
        (name) => playerNameSchema.safeParse(name).error.issues[0].message,
      ),
    ];
    for (const message of messages)
      expect(translateFault(message)?.text, message).toMatch(/^[^a-z#]+$/i);
  });
});

test('an unforeseen message becomes a general sentence, and a translated one stays', () => {
  speak('ru');
  expect(sentence('the teapot is empty')).toBe('Что-то пошло не так.');
  expect(sentence('Сначала введите имя.')).toBe('Сначала введите имя.');
  expect(htmlOf(new TypeError('<b> is not a function'))).toBe(
    '<p>Что-то пошло не так.<br/><small lang="en">TypeError: &lt;b> is not a function</small></p>',
  );
  speak('en');
  expect(sentence('the teapot is empty')).toBe('The teapot is empty.');
});

test('a wrong address is explained in the language, and names its mistake in English', () => {
  const error = thrownBy(() => readAddress('?bots=99', content, []));
  const english = 'bots is &quot;99&quot;; give a whole number from 0 to 12';
  speak('ru');
  expect(htmlOf(error)).toBe(
    `<p>Нужно целое число от 0 до 12.<br/><small lang="en">${english}</small></p>`,
  );
  speak('en');
  expect(htmlOf(error)).toBe(`<p>${english}</p>`);
});

test.each([
  [502, '<h1>Bad Gateway</h1>', 'Сервер ответил ошибкой 502; попробуйте позже.'],
  [403, '{"error":{"code":1020}}', 'Сервер ответил ошибкой 403; попробуйте позже.'],
  [200, '<h1>Sign in to the network</h1>', 'Нет связи с сервером.'],
])("a proxy's own answer %i %s is put into words", async (status, body, words) => {
  speak('ru');
  vi.stubGlobal('fetch', async () => new Response(body, { status }));
  const error = await fetchLeaderboard('ring', { speedClass: 'normal', mirror: false }).catch(
    (thrown) => thrown,
  );
  expect(htmlOf(error)).toBe(`<p>${words}</p>`);
});

test("numbers have the language's decimal mark", () => {
  const gaps = LANGUAGES.map((language) => {
    speak(language);
    return withDecimalMark('+1.25');
  });
  expect(gaps).toEqual(['+1.25', '+1.25', '+1,25']);
  expect(sentence('the replay is over the limit of 0.5 MB; record a shorter race')).toMatch('0,5');
});
