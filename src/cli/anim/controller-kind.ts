import { InputError, parseJson } from '../../base/text/index.ts';
import type { OutputKind } from '../writing/index.ts';

/** A controller's `overrides` are carried over, so only an edit to the rest of it would be lost. */
export const CONTROLLER_OUTPUT: OutputKind = {
  name: 'controller',
  replacedPart(bytes): string | Uint8Array {
    try {
      return JSON.stringify({ ...Object(parseJson(bytes).value), overrides: undefined });
    } catch (error) {
      if (error instanceof InputError) return bytes;
      throw error;
    }
  },
};
