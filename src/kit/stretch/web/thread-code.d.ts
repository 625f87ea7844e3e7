/** `thread.ts` with all that it imports, as one script. `scripts/build.js` writes it. */
export declare const THREAD_CODE: string;
