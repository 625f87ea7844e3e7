// Installs the studio's mod in its game, with the code of `sounds install`, `uninstall` and `diff`.
import { HTTPException } from 'hono/http-exception';
import { realPathOf } from '../../base/files/index.ts';
import { InputError } from '../../base/text/index.ts';
import type {
  InstallChoices,
  InstalledMods,
  InstallPlan,
  InstallSetting,
} from '../../game/content/index.ts';
import {
  changesByMod,
  type FileSource,
  foldCase,
  type LoadedBank,
  loadAlone,
  type MountOptions,
  playedTable,
  previewInstall,
  readDocument,
  tablePath,
} from '../../kit/ta/index.ts';
import {
  type InstallOptions,
  type InstallReport,
  installedMods,
  installMod,
  openSource,
  partsOfGame,
  uninstallMod,
  withoutInstalledMods,
} from '../../kit/ta/node/index.ts';
import { Comparisons } from './comparisons.ts';
import type { EditedMod } from './edited-mod.ts';
import { sha1 } from './mod-folder.ts';

/** The command decides these as the studio starts. No page can name another path. */
export interface InstallPaths {
  /** A folder or an archive. There is none where the studio is on the game itself. */
  readonly mod: string | undefined;
  readonly game: string | undefined;
  /** These name the folders and archives that a patched game has renamed. */
  readonly parts: MountOptions;
}

/** The mod's categories that differ from the game's. */
function replaceableIn(mod: LoadedBank, game: LoadedBank): string[] {
  const file = mod.files.find(tablePath(mod.folders));
  const [table, played] = [file && readDocument(file, []), playedTable(game)];
  if (!table || !played) return [];
  const replace = table.sections.map(({ name }) => name).filter((name) => game.bank.category(name));
  const { changes } = changesByMod(table, played.versions, { replace });
  const changed = new Set(changes.map(({ section }) => foldCase(section)));
  return [...new Set(replace)].filter((name) => changed.has(foldCase(name)));
}

/** It reads the game afresh for each request, since the commands may change it at any time. */
export class Installer {
  readonly setting: InstallSetting;
  readonly comparisons = new Comparisons();
  readonly #namedParts: MountOptions;
  readonly #edited: EditedMod | undefined;

  constructor(paths: InstallPaths, edited: EditedMod | undefined) {
    const [mod, game] = [paths.mod, paths.game].map((path) => (path ? realPathOf(path) : null));
    this.setting = { id: sha1(JSON.stringify([mod, game, paths.parts])), mod, game };
    this.#namedParts = paths.parts;
    this.#edited = edited;
  }

  get #game(): string {
    if (this.setting.game !== null) return this.setting.game;
    throw new HTTPException(409, {
      message: "no game is known; start the studio with --base and the game's folder",
    });
  }

  get #parts(): MountOptions {
    return partsOfGame(this.#game, this.#namedParts);
  }

  #openMod(): FileSource {
    if (this.setting.mod === null)
      throw new HTTPException(409, { message: 'the studio is on a game, not on a mod' });
    return this.#edited?.withDrafts() ?? openSource(this.setting.mod);
  }

  /** The game with no mod installed. */
  loadGame(): LoadedBank {
    return loadAlone(withoutInstalledMods(openSource(this.#game)), this.#parts);
  }

  /** A bookmark may name a category that the mod no longer has, and the page has no box for that. */
  #optionsFor(
    mod: FileSource,
    game: LoadedBank,
    choices: InstallChoices,
  ): [InstallOptions, string[]] {
    const names = replaceableIn(loadAlone(mod, { ...this.#parts, gp3: undefined }), game);
    const replace =
      choices.replace === 'all' ? 'all' : choices.replace.filter((name) => names.includes(name));
    return [{ ...choices, replace, parts: this.#parts }, names];
  }

  plan(choices: InstallChoices): InstallPlan {
    const [mod, game] = [this.#openMod(), this.loadGame()];
    const [options, replaceable] = this.#optionsFor(mod, game, choices);
    const dryRun = (force: boolean): InstallReport =>
      installMod(mod, this.#game, { ...options, force, dryRun: true });
    let outcome: InstallReport;
    let lack: string | null = null;
    try {
      outcome = dryRun(false);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      // Any fault that `force` does not override is thrown again here.
      outcome = dryRun(true);
      lack = error.describe().replace(/, or give --force$/, '');
    }
    const folder = withoutInstalledMods(openSource(this.#game));
    const groups = this.comparisons.compare(
      game,
      previewInstall(mod, folder, this.#parts, options),
    );
    return { groups, replaceable, outcome, lack };
  }

  install(choices: InstallChoices): InstallReport {
    const mod = this.#openMod();
    this.#edited?.checkSaved();
    return installMod(mod, this.#game, this.#optionsFor(mod, this.loadGame(), choices)[0]);
  }

  listInstalled(): InstalledMods {
    const folder = openSource(this.#game);
    const mods = installedMods(this.#game);
    if (mods.length === 0) return { mods, groups: [] };
    return {
      mods,
      groups: this.comparisons.compare(this.loadGame(), loadAlone(folder, this.#parts)),
    };
  }

  /** Without a name, takes every mod out. */
  uninstall(name: string | null, dryRun: boolean): InstallReport {
    // A name can be another mod's path too.
    const source = installedMods(this.#game).find((mod) => mod.name === name)?.source;
    if (name !== null && source === undefined)
      throw new HTTPException(409, { message: 'that mod is no longer installed' });
    return uninstallMod(source, this.#game, { parts: this.#parts, dryRun });
  }
}
