// What the studio's page and its server say to each other about installing into Total Annihilation.
import type { Conflict, Difference } from '../../kit/ta/index.ts';

/** What a page learns once, as it opens. A studio on a mod for Whirlkart has none. */
export interface InstallSetting {
  /** A page sends it with each request, so that a studio on another game or mod refuses it. */
  readonly id: string;
  /** The game's folder, if one is known. */
  readonly game: string | null;
  /** Null where the studio is on the game itself. */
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
  /** Only one side of the comparison has it. */
  readonly isChanged: boolean;
  /** Null for silence, and for a file that is missing. */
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

/** It is of the mod with its unsaved changes. */
export interface InstallPlan {
  /** The game alone, beside the game with this mod. */
  readonly groups: readonly ComparedGroup[];
  /** The mod's categories that would play differently from the game's if they replaced them. */
  readonly replaceable: readonly string[];
  readonly outcome: InstallOutcome;
  /** Why it cannot be installed without `force`, if it cannot. */
  readonly lack: string | null;
}

export interface InstalledMods {
  /** The earliest first. */
  readonly mods: readonly { readonly name: string; readonly source: string }[];
  /** The game without them, beside the game as it is. */
  readonly groups: readonly ComparedGroup[];
}
