// What the studio's page and its server say to each other. Bytes go as base64.

export interface FileData {
  readonly path: string;
  readonly data: string;
}

export interface SavedFile extends FileData {
  /** Stands for the bytes. */
  readonly tag: string;
}

/** A change that is not saved yet. */
export interface Draft {
  readonly path: string;
  /** The tag of the file that it was made from, or null if there was none. */
  readonly base: string | null;
  /** Null removes the file. */
  readonly data: string | null;
}

export interface OpenMod {
  readonly name: string;
  /** Of every file in the folder. */
  readonly paths: readonly string[];
  /** The text files that the editors know. Models and sounds are fetched when they are needed. */
  readonly files: readonly SavedFile[];
  readonly drafts: readonly Draft[];
  readonly builtIn: readonly FileData[];
  /** Sound tables from archives in the folder, or from the base game. A loose copy hides one whole. */
  readonly archived: readonly FileData[];
}

export interface SaveAnswer {
  /** Files that have changed on disk. If there are any, nothing was saved. */
  readonly conflicts: readonly string[];
  readonly tags: Readonly<Record<string, string | null>>;
}

export interface ModelImportRequest {
  /** A .glb, or a .gltf and the files that it names. */
  readonly files: readonly FileData[];
  readonly as?: 'kart' | 'driver';
  readonly id?: string;
  readonly facing?: '+x' | '-x' | '+y' | '-y' | '+z' | '-z';
  readonly scale?: number;
  readonly seat?: [number, number, number];
  readonly clips?: Readonly<Record<string, string | null>>;
  readonly bones?: Readonly<Record<string, string | null>>;
}

export interface ModelImportAnswer {
  readonly id: string;
  readonly kind: 'kart' | 'driver';
  readonly ok: boolean;
  readonly notes: readonly { kind: string; topic: string; message: string }[];
  readonly findings: readonly { severity: string; message: string; slot?: string; bone?: string }[];
  /** The model's clip for each slot that has one. */
  readonly clips: Readonly<Record<string, string>>;
  readonly clipNames: readonly string[];
  readonly nodeNames: readonly string[];
  /** What it adds to the mod. */
  readonly files: readonly FileData[];
}

export const SOUND_TABLE = /^(gamedata\/(all)?sound|weapon[^/]*\/[^/]+)\.tdf$/i;
