import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { filesIn } from './dropped-folders.ts';

export function Button({
  isMain,
  ...props
}: {
  children: ComponentChildren;
  isMain?: boolean;
  disabled?: boolean;
  title?: string | undefined;
  'aria-label'?: string;
  'aria-pressed'?: boolean;
  'aria-busy'?: boolean;
  onClick(): unknown;
}): VNode {
  return <button type="button" class={isMain ? 'button main' : 'button'} {...props} />;
}

export function Modal(props: {
  title: string;
  look?: string;
  children: ComponentChildren;
  onClose(): void;
}): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={props.look} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <Button onClick={props.onClose}>Close</Button>
      </header>
      {props.children}
    </dialog>
  );
}

export function Checkbox(props: {
  isOn: boolean;
  disabled?: boolean;
  onChange(isOn: boolean): void;
  children: string;
}): VNode {
  const { isOn, disabled, onChange, children } = props;
  return (
    <label>
      <input type="checkbox" checked={isOn} disabled={disabled} onChange={() => onChange(!isOn)} />{' '}
      {children}
    </label>
  );
}

/** Each option is a value, or a value and its label. */
export function Select(props: {
  label: string;
  value: string;
  options: readonly (string | readonly [string, string])[];
  onPick(value: string): void;
}): VNode {
  const options = props.options.map((it) => (typeof it === 'string' ? [it, it] : it));
  if (!options.some(([value]) => value === props.value)) options.push([props.value, props.value]);
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={({ currentTarget }) => props.onPick(currentTarget.value)}
    >
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Row({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <div class="form-row">
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}

type DropEvents = Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void>;

/** Whether something is being held over an element, and the handlers that make it take files. */
export function useDropTarget(
  onFiles: (files: File[], event: DragEvent) => void,
  opensFolders = false,
): [isOver: boolean, DropEvents] {
  const [isOver, setIsOver] = useState(false);
  const events: DropEvents = {
    onDragOver(event): void {
      event.preventDefault();
      setIsOver(true);
    },
    onDragLeave: () => setIsOver(false),
    onDrop(event): void {
      event.preventDefault();
      setIsOver(false);
      const files = [...(event.dataTransfer?.files ?? [])];
      const entries = [...(event.dataTransfer?.items ?? [])].flatMap(
        (item) => item.webkitGetAsEntry() ?? [],
      );
      if (opensFolders && entries.some(({ isDirectory }) => isDirectory))
        void filesIn(entries).then((found) => found.length > 0 && onFiles(found, event));
      else if (files.length > 0) onFiles(files, event);
    },
  };
  return [isOver, events];
}

/** Takes files that are dropped on it, or chosen after a click. */
export function FileDrop(props: {
  children: ComponentChildren;
  label: string;
  accept?: string;
  opensFolders?: boolean;
  onFiles(files: File[]): void;
}): VNode {
  const [isOver, dropEvents] = useDropTarget((files) => props.onFiles(files), props.opensFolders);
  return (
    <label class={isOver ? 'drop over' : 'drop'} {...dropEvents}>
      {props.children}
      <input
        type="file"
        multiple
        aria-label={props.label}
        accept={props.accept}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) props.onFiles([...currentTarget.files]);
          // The input is cleared, so that the same file can be chosen again.
          currentTarget.value = '';
        }}
      />
    </label>
  );
}
