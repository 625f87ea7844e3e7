import type { BankDocument, LoadedBank, SoundBank } from '../bank/index.ts';
import type { FileSystem, MountedFile } from '../mount/index.ts';
import type { Place, Problem } from '../problem.ts';
import type { TdfField, TdfSection } from '../tdf/index.ts';
import type { ProblemCode } from './codes.ts';

export type Spot = Pick<Problem, 'file' | 'line' | 'layer'>;

export interface Finding extends Problem {
  /** What it is about, such as `[arm_com] select=gone`. Moving a line or the mod does not change it. */
  readonly about: string;
  /** The message in fewer words, for a list under the title of its kind. */
  readonly brief?: string | undefined;
  /** Where one finding stands for many, all of their places. */
  readonly places?: readonly Spot[] | undefined;
  /** The base game may well supply what is lacking, so this is only a note. */
  readonly needsBase?: true | undefined;
  /** The project knows of it, and it does not fail the check. */
  readonly accepted?: true | undefined;
}

/** What a finding is about. Two findings of one code and subject are one fault, wherever they stand. */
export interface Subject {
  /** A category, a unit, a weapon or a file. */
  readonly owner: string;
  /** Such as a key and its value. */
  readonly detail?: string;
  /** What comes of it. Where a mod changes this, the fault is no longer the base game's. */
  readonly effect?: string;
  /** The text at fault, for a repair. */
  readonly field?: TdfField;
}

type Particulars = Pick<Finding, 'brief' | 'places' | 'needsBase'>;

/** A finding as one check reports it, before it is merged into the report. */
export interface Found extends Problem, Subject, Particulars {}

/** A loaded bank, with ways to load the base game or the built-in bank that lies beneath it. */
export interface BankInSetting extends LoadedBank {
  /** Loads the base game alone, where one is mounted beneath the mod. */
  readonly loadBase?: (() => LoadedBank) | undefined;
  /** Loads Whirlkart's own bank, which lies beneath every mod for Whirlkart. */
  readonly loadBuiltIn?: (() => SoundBank) | undefined;
}

/** What each check is given. Over a base game, it is the bank as it would be once installed. */
export interface Audit extends LoadedBank {
  /** The layers as they lie, with the base game's copies that hide the mod's. */
  readonly mounted: FileSystem;
  /** The base game alone, where one was named. */
  readonly base: LoadedBank | undefined;
  /** Whirlkart's own bank, for a mod that is meant for it. */
  readonly beneath: SoundBank | undefined;
  /** The names of the layers that are the base game's. */
  readonly baseLayers: ReadonlySet<string>;
  /** Why the bank cannot be a whole game, where no game lies beneath it. */
  readonly lacksBase: string | undefined;
  /** The tables that only add to the game's, each with the game's own if that is known. */
  readonly additions: ReadonlyMap<BankDocument['role'], TdfSection | undefined>;
  /** Repeats are grouped by their message, so it leaves out what the spot already says. */
  report(
    severity: Problem['severity'],
    code: ProblemCode,
    spot: Spot,
    message: string,
    subject: Subject & Particulars,
  ): void;
}

export function spotIn({ path, layer }: MountedFile, part?: { readonly line: number }): Spot {
  return { file: path, line: part?.line ?? null, layer: layer.name };
}

/** A layer as people know it: the last part of its path. */
export const layerLabel = (layer: string): string => /([^\\/]+)[\\/]*$/.exec(layer)?.[1] ?? layer;

/** The place of one thing, as told in a message about another. */
export function describePlace({ file, line, layer }: Place, seenFrom: Spot): string {
  if (layer !== seenFrom.layer) return `${file}:${line} in ${layerLabel(layer)}`;
  return file === seenFrom.file ? `line ${line}` : `${file}:${line}`;
}

/** A mod's text on one short line. After a syntax trap, a key or value can span half a file. */
export function excerpt(text: string): string {
  const line = text.slice(0, 400).replace(/\s+/g, ' ');
  return line.length > 70 ? `${line.slice(0, 67)}...` : line;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? one : many}`;
}

/** The first few of a list, and how many more there are. */
export function someOf(names: readonly string[], most: number): string {
  if (names.length <= most + 1) return names.join(', ');
  return `${names.slice(0, most).join(', ')} and ${names.length - most} more`;
}
