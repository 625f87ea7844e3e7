// Packs the mod, and says what to do with the archive.
import type { VNode } from 'preact';
import { download } from '../../../base/files/web/index.ts';
import type { PackNews } from '../../../game/content/index.ts';
import { counted, type Problem } from '../../../kit/ta/index.ts';
import { Modal } from '../parts/controls.tsx';
import { formatBytes, quotedForShell } from '../parts/format.ts';
import { ShowMoreList } from '../parts/notice.tsx';
import { fetchJson, post } from '../shell/requests.ts';
import type { Workspace } from './workspace.ts';

export interface Packed extends PackNews {
  readonly name: string;
  readonly bytes: number;
}

/**
 * Packs the mod as a download, since an archive inside the mod's folder would be mounted with it.
 */
export async function pack(workspace: Workspace): Promise<Packed> {
  const blob = await (await post('/api/mod/pack', null)).blob();
  const name = `${workspace.name}.ufo`;
  download(name, blob);
  return { name, bytes: blob.size, ...(await fetchJson<PackNews>('/api/mod/pack-news')) };
}

function Warnings({ title, problems }: { title: string; problems: readonly Problem[] }): VNode {
  return (
    <>
      {problems.length > 0 && <h3>{title}</h3>}
      <ShowMoreList items={problems} first={20}>
        {({ file, line, message }) => (
          <p class="warning">
            {file}
            {line ? `:${line}` : ''}: {message}
          </p>
        )}
      </ShowMoreList>
    </>
  );
}

export function PackedDialog(props: Packed & { onClose(): void }): VNode {
  const { name, bytes, inTa, inWhirlkart, onClose } = props;
  return (
    <Modal title={`Packed ${name}`} onClose={onClose}>
      <p>It is in your downloads, and takes {formatBytes(bytes)}.</p>
      {inTa && (
        <>
          <p>To install it in Total Annihilation, where GAME is the game's folder:</p>
          <pre>whirlkart sounds install {quotedForShell(name)} GAME</pre>
          <Warnings title={`${counted(inTa.length, 'warning')} for TA`} problems={inTa} />
        </>
      )}
      {inWhirlkart && (
        <>
          <p>To race it with friends:</p>
          <pre>whirlkart --lan --mod {quotedForShell(name)}</pre>
          <Warnings
            title={`Whirlkart will warn of ${counted(inWhirlkart.length, 'problem')}, and leave out any file that it cannot use`}
            problems={inWhirlkart}
          />
        </>
      )}
    </Modal>
  );
}
