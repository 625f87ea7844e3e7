import { type Command, Option } from 'commander';
import type { Vector } from '../base/math/index.ts';
import { drawRivals, entrantOf } from '../game/content/index.ts';
import {
  BOT_INPUT,
  createRace,
  finishSeconds,
  hashRace,
  lapSeconds,
  MAX_KARTS,
  MAX_LAPS,
  type Race,
  runBots,
  SKILLS,
  type Skill,
  speedMph,
} from '../game/race/index.ts';
import { encodeReplay, Recorder } from '../game/replay/index.ts';
import { openTrack, readContent, warnOfFaults } from './content.ts';
import { jsonOption, modOption, wholeNumber, writingCommand } from './options.ts';
import { print, printJson, printTable, progressBar } from './output.ts';
import { OutputFile, writeTogether } from './writing/index.ts';

interface RaceFlags {
  track: string;
  bots: number;
  laps: number;
  seed: number;
  skill: Skill;
  drift: boolean;
  items: boolean;
  mod?: string[];
  record?: string;
  trace?: string;
  force?: boolean;
  json?: boolean;
}

const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;
const toList = ({ x, y, z }: Vector): number[] => [x, y, z].map(rounded);

function traceLines({ tick, karts }: Race): string {
  const lines = karts.map((kart) =>
    JSON.stringify({
      tick,
      kart: kart.index,
      position: toList(kart.position),
      up: toList(kart.up),
      mph: rounded(speedMph(kart)),
      mode: kart.mode,
      drifting: kart.drift.side !== 0,
    }),
  );
  return `${lines.join('\n')}\n`;
}

function report(race: Race, asJson: boolean): void {
  const karts = race.karts.map((kart) => ({
    name: kart.name,
    place: kart.progress.place,
    finished: kart.progress.finished,
    seconds: kart.progress.finished ? rounded(finishSeconds(kart) ?? 0) : null,
    lapSeconds: lapSeconds(kart).map(rounded),
    rescues: kart.rescue.count,
  }));
  if (asJson) {
    printJson({ ticks: race.tick, hash: hashRace(race), karts });
    return;
  }
  const rows = karts
    .toSorted((first, second) => first.place - second.place)
    .map((kart) => [
      String(kart.place),
      kart.name,
      kart.seconds?.toFixed(2) ?? 'did not finish',
      kart.lapSeconds.length > 0 ? Math.min(...kart.lapSeconds).toFixed(2) : '',
      String(kart.rescues),
    ]);
  printTable([['Place', 'Driver', 'Seconds', 'Best lap', 'Rescues'], ...rows]);
  print(`${race.tick} ticks, hash ${hashRace(race)}`);
}

function runRace(flags: RaceFlags): void {
  const content = readContent(flags.mod);
  const { definition, track } = openTrack(content, flags.track);
  const outputAt = (path: string | undefined, name: string): OutputFile | undefined =>
    path === undefined ? undefined : new OutputFile(path, { name }, flags);
  const [replay, trace] = [outputAt(flags.record, 'replay'), outputAt(flags.trace, 'trace')];
  if (!flags.json) warnOfFaults(track);
  const { laps, seed, skill, drift } = flags;
  const racers = drawRivals(content, flags.bots, seed);
  const items = flags.items ? content.items : [];
  const entrants = racers.map((racer) => entrantOf(racer, skill));
  const race = createRace(track, { entrants, laps, seed, drift, items });
  const showProgress = progressBar('Racing', !flags.json);
  const setup = { track: definition, racers, items, laps, seed, skill, drift };
  const recorder = replay && new Recorder(setup, race);
  const allBots = { inputs: racers.map(() => BOT_INPUT) };
  const outputs = [replay, trace].filter((output) => output !== undefined);
  writeTogether(outputs, (append) => {
    runBots(race, track, () => {
      recorder?.note(allBots);
      if (trace) append(trace, traceLines(race));
      showProgress(race.karts[0].progress.metres / (track.lengthMetres * laps));
    });
    showProgress(1);
    if (replay && recorder) append(replay, encodeReplay(recorder.finish()));
  });
  report(race, flags.json === true);
}

export function addRaceCommand(program: Command): void {
  writingCommand(program.command('race'))
    .description('run a race of bots without a screen')
    .requiredOption('--track <id|file>', 'the track')
    .option('--bots <count>', 'how many karts', wholeNumber(1, MAX_KARTS), 8)
    .option('--laps <count>', 'how many laps', wholeNumber(1, MAX_LAPS), 3)
    .option('--seed <number>', 'the same seed gives the same race', wholeNumber(0, 2 ** 32 - 1), 1)
    .addOption(
      new Option('--skill <skill>', 'how well they drive').choices(SKILLS).default('normal'),
    )
    .option('--no-items', 'race without item boxes')
    .option('--no-drift', 'race without drifting')
    .option('--record <file>', 'write a replay of the race')
    .option('--trace <file>', 'write each kart at each tick, as JSON Lines')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(runRace);
}
