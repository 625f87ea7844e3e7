import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Finding, foldPath, type MountedFile } from '../../../kit/ta/index.ts';
import { baseName, formatBytes, sentence } from '../parts/format.ts';
import { ShowMoreList, Warning } from '../parts/notice.tsx';
import { ClipButton } from '../parts/sound-line.tsx';
import { useReport } from '../problems/report.ts';
import { type Address, linkTo } from '../shell/address.ts';
import { isSound } from '../shell/clip.ts';
import { useStudio } from '../shell/project.ts';
import { fileAddress } from '../shell/requests.ts';
import { SoundView } from './sound-view.tsx';
import { TextView } from './text-view.tsx';

/** One for each place in this copy of the file. */
function problemsIn({ path, layer }: MountedFile, problems: readonly Finding[]): Finding[] {
  const wanted = foldPath(path);
  return problems.flatMap((problem) =>
    (problem.places ?? [problem])
      .filter((place) => place.layer === layer.name && foldPath(place.file) === wanted)
      .map(({ line }) => ({ ...problem, line })),
  );
}

/** Every layer's copy, so that a hidden one can be read or heard beside the winner. */
function Copies({ file, address }: { file: MountedFile; address: Address }): VNode {
  const copies = useStudio().project.files.copies(file.path);
  const { q, hiding } = address.query;
  return (
    <ol class="card layers copies" aria-label="Copies">
      {copies.map((copy, index) => {
        const layer = index > 0 ? copy.layer.name : undefined;
        return (
          <li aria-current={copies.length > 1 && copy === file}>
            <small class={layer ? 'warning' : 'wins'}>{layer ? 'hidden' : 'wins'}</small>
            <a href={linkTo('files', copy.path, { q, hiding, layer })} title={copy.layer.name}>
              {baseName(copy.layer.name)}
            </a>
            <span class="quiet">
              {copy.layer.kind}, {formatBytes(copy.size)}
            </span>
            {copies.length > 1 && isSound(copy.path) && <ClipButton file={copy} />}
          </li>
        );
      })}
    </ol>
  );
}

export function FileView({ file, address }: { file: MountedFile; address: Address }): VNode {
  // The check reads every sound, which is too slow to do unasked where each must be made first.
  const report = useReport(!useStudio().project.isSynthesised).value;
  const problems = useMemo(() => problemsIn(file, report?.problems ?? []), [file, report]);
  // The sound's own view tells of damage.
  const ofWholeFile = problems.filter(
    ({ line, code }) => line === null && code !== 'damaged-sound',
  );
  return (
    <article class="file">
      <header class="heading">
        <h1>{baseName(file.path)}</h1>
        <p>
          <code>{file.path}</code>
        </p>
        <a class="button" href={fileAddress(file)} download={baseName(file.path)}>
          Download
        </a>
      </header>
      <Copies file={file} address={address} />
      <ShowMoreList items={ofWholeFile} first={3}>
        {({ message }) => <Warning>{sentence(message)}</Warning>}
      </ShowMoreList>
      {isSound(file.path) ? (
        <SoundView file={file} />
      ) : (
        <TextView file={file} line={Number(address.query.line) || 0} problems={problems} />
      )}
    </article>
  );
}
