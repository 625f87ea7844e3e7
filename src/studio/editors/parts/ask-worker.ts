/**
 * Starts a worker for one request. Resolves to its answer, or to undefined if it is aborted.
 * `onFault` makes the answer for a worker that fails.
 */
export function askWorker<Answer>(
  start: () => Worker,
  request: unknown,
  signal: AbortSignal,
  onFault: (message: string) => Answer,
): Promise<Answer | undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  const worker = start();
  return new Promise<Answer | undefined>((resolve) => {
    signal.addEventListener('abort', () => resolve(undefined));
    worker.onmessage = ({ data }: MessageEvent<Answer>): void => resolve(data);
    worker.onerror = ({ message }): void =>
      resolve(onFault(message || 'the studio does not answer'));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}
