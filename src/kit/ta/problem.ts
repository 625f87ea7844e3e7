import { InputError } from '../../base/text/index.ts';

/** Where a key or a section stands. */
export interface Place {
  /** Its path in the mounted tree. */
  readonly file: string;
  readonly line: number;
  /** The name of the folder or archive that it came from. */
  readonly layer: string;
}

export interface Problem {
  readonly severity: 'error' | 'warning' | 'note';
  /** The kind of problem. It never changes, so scripts can rely on it. */
  readonly code: string;
  readonly file: string;
  /** Null where it concerns the whole file. */
  readonly line: number | null;
  readonly layer: string;
  /** The cause, then the remedy. */
  readonly message: string;
}

/** An error's message without the path that reading a file from an archive puts first. */
export function causeOf({ message }: InputError, path: string): string {
  return message.startsWith(`${path}: `) ? message.slice(path.length + 2) : message;
}

/**
 * Runs `read`, and adds any refusal to `problems`, so that one broken file does not hide the rest.
 */
export function attempt<Result>(
  problems: Problem[],
  where: Pick<Problem, 'code' | 'file' | 'layer'>,
  read: () => Result,
): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push({
      severity: 'error',
      ...where,
      line: error.line ?? null,
      message: causeOf(error, where.file),
    });
    return undefined;
  }
}
