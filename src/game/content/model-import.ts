// What the studio's page asks of `anim import`, and what it is told.
import { z } from 'zod';
import { idSchema } from '../../base/text/index.ts';
import type { FileData } from './editing.ts';

/** This limits a model and the files that it names, together. */
export const MOST_MODEL_BYTES = 200_000_000;
export const MODEL_FILE_NAME = /\.(?:glb|gltf|vrm)$/i;

const axis = z.enum(['+z', '-z', '+x', '-x', '+y', '-y']);
const metres = z.number().min(-10).max(10);
const picks = z.record(z.string(), z.string().nullable());

/** The command's flags, under the same names. `clips` and `bones` are those of its `--map`. */
export const modelChoicesSchema = z
  .object({
    as: z.enum(['kart', 'driver']),
    id: idSchema,
    name: z.string().trim().min(1).max(40),
    facing: axis,
    up: axis,
    scale: z.number().min(1e-6).max(1e6),
    seat: z.tuple([metres, metres, metres]),
    triangles: z.int().min(100).max(2_000_000),
    addedWheels: z.boolean(),
    keep: z.array(z.string()).max(1000),
    force: z.boolean(),
    clips: picks,
    bones: picks,
  })
  .partial();

export type ModelChoices = z.infer<typeof modelChoicesSchema>;

export interface ModelImportRequest extends ModelChoices {
  /** A model, and the files that it names. */
  readonly files: readonly FileData[];
}

/** The import cannot go on until the user has chosen. */
export interface ModelImportQuestion {
  /** Giving any one of these choices answers the question. */
  readonly needs: readonly ('as' | 'id' | 'force')[];
  readonly cause: string;
}

export interface ModelImportOutcome {
  readonly id: string;
  readonly kind: 'kart' | 'driver';
  readonly ok: boolean;
  readonly notes: readonly { kind: string; topic: string; message: string }[];
  readonly findings: readonly { severity: string; message: string; slot?: string; bone?: string }[];
  /** The model's clip for each slot that has one. */
  readonly clips: Readonly<Record<string, string>>;
  readonly clipNames: readonly string[];
  readonly nodeNames: readonly string[];
  /** The slots and bones that a clip or a node of the model can be picked for. */
  readonly slots: readonly string[];
  readonly bones: readonly string[];
  /** The files that the import adds to the mod. */
  readonly files: readonly FileData[];
}

export type ModelImportAnswer = ModelImportOutcome | ModelImportQuestion;

/** A level or a prop has been made into a mesh, which the server now has. */
export interface BakeAnswer {
  readonly hash: string;
  /** What to cut from it, if it is heavy. */
  readonly advice: readonly string[];
}
