import { type Command, Option } from 'commander';
import type { Vector } from '../base/math/index.ts';
import {
  drawRivals,
  MOST_SEED,
  planRace,
  type RacePlan,
  type RaceSetup,
  startRace,
  USUAL_RULES,
} from '../game/content/index.ts';
import { allModeOptions, allModes, modeOf, modesFor } from '../game/modes/index.ts';
import {
  BOT_INPUT,
  hashRace,
  MAX_KARTS,
  type OptionContext,
  type Race,
  runBots,
  SKILLS,
  SPEED_CLASSES,
  type SpeedClass,
  type Standing,
  speedMph,
  standingOf,
  standingsOf,
} from '../game/race/index.ts';
import { encodeReplay, Recorder } from '../game/replay/index.ts';
import { buildTrack, type Track } from '../game/track/index.ts';
import { openTrack, readGameFiles, warnOfFaults } from './content.ts';
import { jsonOption, modOption, wholeNumber, writingCommand } from './options.ts';
import { print, printJson, printTable, progressBar } from './output.ts';
import { OutputFile, writeTogether } from './writing/index.ts';

interface RaceFlags extends Pick<RaceSetup, 'bots' | 'skill' | 'drift' | 'items'> {
  /** An id or a file. */
  track: string;
  mode?: string;
  class: SpeedClass;
  mirror?: boolean;
  seed: number;
  mod?: string[];
  record?: string;
  trace?: string;
  force?: boolean;
  json?: boolean;
}

/** The command races three laps whatever the track suggests, and it cannot wait for ever. */
const WITHOUT_PLAYERS: OptionContext = { usualLaps: 3, mustEnd: true };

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

function report(plan: RacePlan, race: Race, track: Track, asJson: boolean): void {
  const standings = standingsOf(race, track);
  const summaryOf = ({ kart, place, seconds, splitSeconds, score }: Standing): object => ({
    name: race.karts[kart].name,
    place,
    finished: seconds !== undefined,
    seconds: seconds === undefined ? null : rounded(seconds),
    lapSeconds: splitSeconds.map(rounded),
    score,
    rescues: race.karts[kart].rescue.count,
  });
  if (asJson) {
    const karts = standings.toSorted((first, second) => first.kart - second.kart).map(summaryOf);
    const { mode, speedClass, mirror, skill } = plan;
    const raced = { track: track.id, mode, class: speedClass, mirror, skill };
    printJson({ ...raced, ticks: race.tick, hash: hashRace(race), karts });
    return;
  }
  const { scoreLabel } = modeOf(race);
  const rows = standings.map(({ kart, place, seconds, splitSeconds, score }) => {
    const bestLap = splitSeconds.length > 0 ? Math.min(...splitSeconds).toFixed(2) : '';
    return [
      String(place),
      race.karts[kart].name,
      seconds?.toFixed(2) ?? 'did not finish',
      scoreLabel ? String(score) : bestLap,
      String(race.karts[kart].rescue.count),
    ];
  });
  printTable([['Place', 'Driver', 'Seconds', scoreLabel ?? 'Best lap', 'Rescues'], ...rows]);
  print(`${race.tick} ticks, hash ${hashRace(race)}`);
}

function runRace(flags: RaceFlags): void {
  const game = readGameFiles(flags.mod);
  const { content } = game;
  const { definition, track: plain, meshes } = openTrack(game, flags.track);
  const outputAt = (path: string | undefined, name: string): OutputFile | undefined =>
    path === undefined ? undefined : new OutputFile(path, { name }, flags);
  const [replay, trace] = [outputAt(flags.record, 'replay'), outputAt(flags.trace, 'trace')];
  if (!flags.json) warnOfFaults(plain);
  const { seed } = flags;
  // Each option of a mode has a flag of its own name.
  const options = Object.fromEntries(
    [...allModeOptions().keys()].map((name) => [name, Reflect.get(flags, name)]),
  );
  const racers = drawRivals(content, flags.bots, seed);
  const mode = flags.mode ?? modesFor(definition)[0].id;
  const setup = { ...USUAL_RULES, ...flags, mode, speedClass: flags.class, options };
  const plan = planRace(content, setup, { track: definition, racers, seed }, WITHOUT_PLAYERS);
  const track = plan.mirror ? buildTrack(plan.track, meshes) : plain;
  const race = startRace(plan, track);
  const showProgress = progressBar('Racing', !flags.json);
  const recorder = replay && new Recorder(plan, race);
  const allBots = { inputs: racers.map(() => BOT_INPUT) };
  const outputs = [replay, trace].filter((output) => output !== undefined);
  writeTogether(outputs, (append) => {
    runBots(race, track, () => {
      recorder?.note(allBots);
      if (trace) append(trace, traceLines(race));
      showProgress(standingOf(race, race.karts[0], track).share ?? 0);
    });
    showProgress(1);
    if (replay && recorder) append(replay, encodeReplay(recorder.finish()));
  });
  report(plan, race, track, flags.json === true);
}

export function addRaceCommand(program: Command): void {
  const command = writingCommand(program.command('race'))
    .description('run a race of bots without a screen')
    .requiredOption('--track <id|file>', 'the track')
    .addOption(
      new Option('--mode <mode>', 'the rules (default: race, or roam in an arena)').choices(
        allModes().map(({ id }) => id),
      ),
    )
    .option('--bots <count>', 'how many karts', wholeNumber(1, MAX_KARTS), 8)
    .option('--seed <number>', 'the same seed gives the same race', wholeNumber(0, MOST_SEED), 1)
    .addOption(
      new Option('--skill <skill>', 'how well they drive')
        .choices(SKILLS)
        .default(USUAL_RULES.skill),
    )
    .addOption(
      new Option('--class <class>', 'how fast the karts are')
        .choices(SPEED_CLASSES)
        .default(USUAL_RULES.speedClass),
    )
    .option('--mirror', 'turn the track over from left to right')
    .option('--no-items', 'race without item boxes')
    .option('--no-drift', 'race without drifting');
  for (const [name, { label, least, most, usual }] of allModeOptions()) {
    const help = `how many ${label.toLowerCase()}`;
    command.option(`--${name} <count>`, help, wholeNumber(least, most), usual(WITHOUT_PLAYERS));
  }
  command
    .option('--record <file>', 'write a replay of the race')
    .option('--trace <file>', 'write each kart at each tick, as JSON Lines')
    .addOption(modOption())
    .addOption(jsonOption())
    .action(runRace);
}
