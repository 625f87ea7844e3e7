import type {
  BakeAnswer,
  FileData,
  GameFiles,
  ModelImportAnswer,
  ModelImportRequest,
} from '../../game/content/index.ts';
import type {
  BankInSetting,
  FileSource,
  MountOptions,
  Problem,
  SourceFile,
  WhirlkartGame,
} from '../../kit/ta/index.ts';
import type { EditedMod } from './edited-mod.ts';
import type { Installer } from './installer.ts';
import type { Preview } from './preview.ts';

/** What the editors need of the game, which the command supplies. */
export interface EditorSupport {
  readonly folder: string;
  readonly gameFolder: string;
  /** The built-in files, each under the path that it would have in a mod. */
  readonly builtIn: readonly SourceFile[];
  readonly mountOptions: MountOptions;
  whirlkartVoices(mod: FileSource): WhirlkartGame;
  layer(mod: FileSource): GameFiles;
  builtInSound(stem: string): Uint8Array | undefined;
  packWarnings(packed: FileSource): Problem[];
  importModel(
    request: ModelImportRequest,
    scratch: string,
    mod: FileSource,
  ): Promise<ModelImportAnswer>;
  /** Makes a mesh's file from a model and the files that it names. */
  bakeModel(
    files: readonly FileData[],
    scratch: string,
  ): Promise<BakeAnswer & { bytes: Uint8Array }>;
}

/** What a request about the mod works with. */
export interface ModContext {
  readonly support: EditorSupport;
  readonly mod: EditedMod;
  readonly preview: Preview;
  readonly loaded: BankInSetting;
  /** A mod for Whirlkart has no installer. */
  readonly installer: Installer | undefined;
  /** Reads the mod from disk again, for the requests that follow too. */
  remount(): BankInSetting;
}
