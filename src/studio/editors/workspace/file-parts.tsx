import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { decodeFile } from '../../../base/text/index.ts';
import { Button } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Warning } from '../parts/notice.tsx';
import { DeleteDialog } from './delete-dialog.tsx';
import { type JsonFile, keepParsedAs, withText } from './json-files.ts';
import { useWorkspace } from './use-workspace.ts';

export interface Entry {
  readonly link: string;
  readonly label: string;
  readonly isOwn: boolean;
  /** It is the base game's, in a mod for Total Annihilation. */
  readonly isGames?: boolean;
  readonly isCurrent: boolean;
}

const HEADINGS = ['In your mod', 'In the game', 'Built in'];
const headingOf = ({ isOwn, isGames }: Entry): string => HEADINGS[isOwn ? 0 : isGames ? 1 : 2];

/** Lists what an editor can open, with the mod's own entries first. `children` go on top. */
export function EditorSidebar(props: {
  entries: readonly Entry[];
  children?: ComponentChildren;
}): VNode {
  const group = (title: string): ComponentChildren => {
    const entries = props.entries.filter((entry) => headingOf(entry) === title);
    const links = entries.map(({ link, label, isCurrent }) => (
      <a key={link} href={link} aria-current={isCurrent}>
        {label}
      </a>
    ));
    return entries.length > 0 && [<small key={title}>{title}</small>, links];
  };
  return (
    <aside class="sidebar">
      {props.children}
      <nav aria-label="Contents">{HEADINGS.map(group)}</nav>
    </aside>
  );
}

/** Returns the last value that was defined, so that a preview survives a half-made edit. */
export function useLastGood<Value>(value: Value | undefined): Value | undefined {
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}

/** Says what is wrong with a file, or what editing a built-in one does. */
export function FileNote({ file }: { file: JsonFile<unknown, unknown> }): VNode {
  const [isAsking, setIsAsking] = useState(false);
  if (file.fault) return <Warning>{sentence(file.fault)}</Warning>;
  if (!file.isOwn) return <p class="quiet">Built in. Your first change copies it into your mod.</p>;
  return (
    <div class="file-note">
      <span>
        <code>{file.path}</code>
        {file.losesTo && (
          <span class="warning"> has the same id as {file.losesTo}, which the game uses.</span>
        )}
      </span>
      <Button onClick={() => setIsAsking(true)}>Delete file</Button>
      {isAsking && <DeleteDialog path={file.path} onClose={() => setIsAsking(false)} />}
    </div>
  );
}

/**
 * Edits a file as plain text, for when it has a fault that keeps its own editor from drawing it.
 */
export function TextRepair({ file }: { file: JsonFile<unknown, unknown> }): VNode {
  const workspace = useWorkspace();
  const [releases] = useState<(() => void)[]>([]);
  const { text } = decodeFile(file.bytes);
  // A text area knows only one kind of line end.
  const lineEnd = /\r\n?/.exec(text)?.[0] ?? '\n';
  const write = (typed: string): void => {
    const bytes = withText(file.bytes, typed.replaceAll('\n', lineEnd));
    releases.push(keepParsedAs(file.path, file.bytes, bytes));
    workspace.change('Edit the text', [[file.path, bytes]]);
  };
  const readAgain = (): void => {
    if (releases.length === 0) return;
    for (const release of releases.splice(0)) release();
    workspace.redraw();
  };
  useEffect(() => readAgain, []);
  return (
    <article class="text-repair">
      <Warning>
        {file.path}: {file.fault}
      </Warning>
      <textarea
        aria-label="The file's text"
        spellcheck={false}
        value={text.replace(/\r\n?/g, '\n')}
        onInput={({ currentTarget }) => write(currentTarget.value)}
        onBlur={readAgain}
      />
      <p class="quiet">Mend it here, and click outside the box.</p>
    </article>
  );
}
