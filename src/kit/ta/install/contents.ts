import type { SourceFile } from '../source.ts';
import type { TableChanges } from '../table/index.ts';

/** A new value for a sound key in one of the game's units or weapons. */
export interface KeyEdit {
  readonly kind: 'unit' | 'weapon';
  readonly name: string;
  readonly key: string;
  /** Null where the game has no such key. */
  readonly from: string | null;
  readonly to: string;
  readonly line: number;
}

/** All that a mod does to a game. It is worked out once, so the mod itself is not needed again. */
export interface ModContents<File = SourceFile> {
  readonly name: string;
  /** For sound.tdf. */
  readonly voices: TableChanges;
  /** For allsound.tdf. */
  readonly interfaceSounds: TableChanges;
  readonly keyEdits: readonly KeyEdit[];
  /** Under the names that they have in the game. */
  readonly sounds: readonly File[];
  /** Units and weapons that the game lacks, with their models and scripts. */
  readonly additions: readonly File[];
}
