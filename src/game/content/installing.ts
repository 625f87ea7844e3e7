// What the studio's page and its server say to each other about installing into Total Annihilation.
import type { Conflict, Difference } from '../../kit/ta/index.ts';

/** What a page learns once, as it opens. There is none when the mod is for Whirlkart. */
export interface InstallSetting {
  /**
   * A page sends this id with each request, so that a studio on another game or mod can refuse the
   * request.
   */
  readonly id: string;
  /** The game's folder, if one is known. */
  readonly game: string | null;
  /** The mod's path, or null if the studio was opened on the game itself. */
  readonly mod: string | null;
}

/** The flags of `sounds install`. */
export interface InstallChoices {
  readonly replace: readonly string[] | 'all';
  readonly keepEvents: boolean;
  readonly force: boolean;
}

export interface ComparedLine {
  readonly sound: string;
  readonly caption: string;
  /** True if only one side of the comparison has this line. */
  readonly isChanged: boolean;
  /** The line's sound file. It is null for silence, and for a file that is missing. */
  readonly recording: { readonly tag: string; readonly size: number } | null;
}

export interface ComparedEvent {
  readonly event: string;
  readonly change: string;
  readonly before: readonly ComparedLine[];
  readonly after: readonly ComparedLine[];
}

/** Units that change in the same ways. */
export interface ComparedGroup {
  readonly heading: string;
  readonly units: readonly string[];
  readonly events: readonly ComparedEvent[];
}

/** What installing or uninstalling did, or would do. */
export interface InstallOutcome {
  readonly mods: readonly string[];
  readonly files: readonly {
    readonly path: string;
    readonly action: 'add' | 'replace' | 'update' | 'restore' | 'remove';
  }[];
  readonly differences: readonly Difference[];
  readonly conflicts: readonly Conflict[];
  readonly notes: readonly string[];
}

/** What installing the mod would do, with its unsaved changes included. */
export interface InstallPlan {
  /** Compares the game alone with the game and this mod. */
  readonly groups: readonly ComparedGroup[];
  /** The mod's categories that would play differently from the game's if they replaced them. */
  readonly replaceable: readonly string[];
  readonly outcome: InstallOutcome;
  /** Why the mod cannot be installed without `force`, or null if it can. */
  readonly lack: string | null;
}

export interface InstalledMods {
  /** The installed mods, earliest first. */
  readonly mods: readonly { readonly name: string; readonly source: string }[];
  /** Compares the game without these mods with the game as it is. */
  readonly groups: readonly ComparedGroup[];
}
