import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../base/math/index.ts';
import { decodeFile } from '../../../base/text/index.ts';
import { type Finding, type MountedFile, TDF_LIMITS } from '../../../kit/ta/index.ts';
import { sentence } from '../parts/format.ts';
import { EmptyState, Warning } from '../parts/notice.tsx';
import { ClipButton } from '../parts/sound-line.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { useStudio } from '../shell/project.ts';
import { fetchBytes, useLoaded } from '../shell/requests.ts';
import { soundsByLine } from './uses.ts';

const MOST_LINE_CHARACTERS = 2000;

/** Null for a file that is not text, or is too large to be. */
async function fetchLines(file: MountedFile): Promise<string[] | null> {
  if (file.size > TDF_LIMITS.bytes) return null;
  const { text } = decodeFile(await fetchBytes(file));
  // Some editors pad a text's end with zeros.
  const firstZero = text.indexOf('\0');
  if (firstZero >= 0 && /[^\0\s]/.test(text.slice(firstZero))) return null;
  return (firstZero < 0 ? text : text.slice(0, firstZero)).split(/\r\n?|\n/);
}

function Line({ text }: { text: string }): VNode {
  const shown = text.slice(0, MOST_LINE_CHARACTERS);
  const [code] = shown.split('//', 1);
  const valueStart = code.indexOf('=') + 1;
  return (
    <code>
      <span class="key">{code.slice(0, valueStart)}</span>
      <span class={/^\s*\[/.test(code) ? 'section' : ''}>{code.slice(valueStart)}</span>
      <span class="quiet">{shown.slice(code.length)}</span>
      {shown !== text && '…'}
    </code>
  );
}

/** A file's lines, each with the sound that it plays and what is wrong with it. */
export function TextView(props: {
  file: MountedFile;
  /** The line to mark, from 1, or 0. */
  line: number;
  problems: readonly Finding[];
}): VNode | null {
  const { file, line, problems } = props;
  const { project } = useStudio();
  const { value: lines, error } = useLoaded(file, fetchLines);
  const sounds = useMemo(() => soundsByLine(project, file), [file]);
  const byLine = useMemo(() => groupBy(problems, (problem) => problem.line), [problems]);
  if (error) return <Warning>{sentence(error)}</Warning>;
  if (lines === null)
    return <EmptyState title="No preview">Only text and sound are shown.</EmptyState>;
  if (!lines) return null;
  return (
    <VirtualList class="card text" label="Text" items={lines} rowPixels={24} current={line - 1}>
      {(text, index) => {
        const sound = sounds.get(index + 1);
        return (
          <div key={index} aria-current={index + 1 === line}>
            <code class="number">{index + 1}</code>
            <Line text={text} />
            {sound && <ClipButton file={sound} />}
            {byLine.get(index + 1)?.map(({ severity, message }) => (
              <span class={severity}>{message}</span>
            ))}
          </div>
        );
      }}
    </VirtualList>
  );
}
