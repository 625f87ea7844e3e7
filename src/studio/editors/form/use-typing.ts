import { useRef, useState } from 'preact/hooks';
import { useWorkspace } from '../workspace/use-workspace.ts';

export interface Typing<Value> {
  /** What has been typed since the box was entered. An undo or an outside change ends it. */
  readonly text: string | undefined;
  /** The value from before the first key. */
  readonly firstValue: Value;
  show(text: string): void;
  give(value: Value): void;
  leave(): void;
}

/**
 * A box shows what is typed until it is left, whatever becomes of the value. As with a drag, each
 * key edits the file as it was before the first. So "120" ends the same at any speed of typing,
 * and the 1 and the 12 on the way leave no trace.
 */
export function useTyping<Value>(value: Value, onChange: (value: Value) => void): Typing<Value> {
  const workspace = useWorkspace();
  const [typed, setTyped] = useState<{ text: string; rewrites: number }>();
  const started = useRef<{ value: Value; onChange: typeof onChange; version: number }>(undefined);
  // After any other edit, going back to the file as it was would undo that edit.
  const start = (): Omit<NonNullable<typeof started.current>, 'version'> =>
    started.current?.version === workspace.version ? started.current : { value, onChange };
  return {
    text: typed?.rewrites === workspace.rewrites ? typed.text : undefined,
    firstValue: start().value,
    show: (text) => setTyped({ text, rewrites: workspace.rewrites }),
    give(next): void {
      const from = start();
      from.onChange(next);
      started.current = { ...from, version: workspace.version };
    },
    leave(): void {
      started.current = undefined;
      setTyped(undefined);
    },
  };
}
