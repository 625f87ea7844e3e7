/** Something wrong with a user's input. The message gives the cause and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly file: string | undefined;
  readonly line: number | undefined;

  constructor(
    message: string,
    where: { file?: string | undefined; line?: number | undefined } = {},
  ) {
    super(message);
    this.file = where.file;
    this.line = where.line;
  }

  /** `file:line: message`, with whichever parts are known. */
  describe(): string {
    if (this.file === undefined) {
      return this.line === undefined ? this.message : `line ${this.line}: ${this.message}`;
    }
    return `${this.file}${this.line === undefined ? '' : `:${this.line}`}: ${this.message}`;
  }
}

/** Runs `read`, and adds the file's name to any `InputError` that it throws. */
export function inFile<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError) || error.file !== undefined) throw error;
    throw new InputError(error.message, { file, line: error.line });
  }
}

/** Runs `read`, and returns undefined if it throws an `InputError`. */
export function unlessRefused<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
